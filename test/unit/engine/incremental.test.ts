// Checks the shortcuts on a rating's path against the full computation, on the real starter.
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { Session } from '../../../src/engine/session.ts';
import { BlockSumCache, BLOCK_ROW_COUNT } from '../../../src/math/block-sum-cache.ts';
import { PrefixCache } from '../../../src/math/prefix-cache.ts';
import { Random } from '../../../src/math/random.ts';
import { rankItems } from '../../../src/recommender/ranking/rank-items.ts';
import { recommendBriefly } from '../../../src/recommender/ranking/recommend-items.ts';
import { loadTestKernels } from '../../support/kernels.ts';

runStep('starter');
const catalog = await openCatalog();
const session = new Session(catalog, loadTestKernels());
const popularItems = session.recommender.itemStats.getPopularItems();
const createEntry = (rank: number, rating: number) => ({
  id: String(rank),
  profileId: 'profile',
  editedAt: rank,
  work: getItemMetadata(catalog, popularItems[rank]),
  state: 'rated' as const,
  rating,
  date: `202${rank % 6}-03-04`,
});
function createLibrary(entryCount: number, seed: number) {
  const random = new Random(seed);
  const ranks = random.createPermutation(popularItems.length).subarray(0, entryCount);
  return Array.from(ranks, (rank) => createEntry(rank, 2 + random.nextInt(7) / 2));
}

test('an appended or changed row recomputes only its block and the incomplete one', () => {
  let summedRowCount = 0;
  const cache = new BlockSumCache((values: Float32Array) => {
    summedRowCount += values.length;
    return Float32Array.of(values.reduce((sum, value) => sum + value, 0));
  });
  const createOnes = (extraCount: number) => new Float32Array(3 * BLOCK_ROW_COUNT + extraCount).fill(1);
  cache.getSum(createOnes(0));
  summedRowCount = 0;
  expect(cache.getSum(createOnes(1))[0]).toBe(3 * BLOCK_ROW_COUNT + 1);
  expect(summedRowCount).toBe(1);
  expect(cache.getSum(createOnes(1).with(600, 5))[0]).toBe(3 * BLOCK_ROW_COUNT + 5);
  expect(summedRowCount).toBe(BLOCK_ROW_COUNT + 2);
});

test('a prefix is recomputed only if one of its rows changes, or a block is completed or removed', () => {
  const computeSum = vi.fn((values: Float32Array) => values.reduce((sum, value) => sum + value, 0));
  const cache = new PrefixCache(computeSum);
  const createOnes = (rowCount: number) => new Float32Array(rowCount).fill(1);
  const expectPrefix = (values: Float32Array, value: number, blockCount: number, callCount: number) => {
    expect(cache.getPrefix(values)).toEqual({ value, rowCount: blockCount * BLOCK_ROW_COUNT });
    expect(computeSum).toHaveBeenCalledTimes(callCount);
  };
  expectPrefix(createOnes(BLOCK_ROW_COUNT), BLOCK_ROW_COUNT, 1, 1);
  expectPrefix(createOnes(2 * BLOCK_ROW_COUNT - 1).with(-1, 5), BLOCK_ROW_COUNT, 1, 1);
  expectPrefix(createOnes(2 * BLOCK_ROW_COUNT), 2 * BLOCK_ROW_COUNT, 2, 2);
  expectPrefix(createOnes(BLOCK_ROW_COUNT), BLOCK_ROW_COUNT, 1, 3);
  expectPrefix(createOnes(BLOCK_ROW_COUNT).with(3, 5), BLOCK_ROW_COUNT + 4, 1, 4);
});

test('after any edits, a session gives exactly the list of a new session with the same entries', async () => {
  const edit = fc.record({ rank: fc.nat(popularItems.length - 1), rating: fc.integer({ min: 0, max: 5 }) });
  await fc.assert(
    fc.property(fc.array(edit, { minLength: 4, maxLength: 8 }), (edits) => {
      session.setEntries(createLibrary(1200, 1));
      for (const { rank, rating } of edits) {
        recommendBriefly(session.userContext, { topN: 12 });
        session.updateEntries([{ ...createEntry(rank, rating), deleted: rating === 0 || undefined }]);
      }
      const newSession = new Session(catalog, loadTestKernels(), session.matcher);
      newSession.setEntries(session.resolvedEntries.map(({ feedback }) => feedback));
      expect(session.recommend({ topN: 12 })).toEqual(newSession.recommend({ topN: 12 }));
    }),
    { seed: 1, numRuns: 4 },
  );
});

test('a preview gives the list that follows the update, and leaves the session unchanged', async () => {
  const library = createLibrary(1200, 2);
  const rank = fc.oneof(fc.nat(popularItems.length - 1), fc.constantFrom(...library.map(({ id }) => Number(id))));
  const edit = fc.record({ rank, rating: fc.integer({ min: 1, max: 5 }), isNamesake: fc.boolean() });
  await fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      // An entry with another id and year contests the match of the item's existing entry.
      const entries = edits.map(({ rank, rating, isNamesake }) => {
        const entry = createEntry(rank, rating);
        const work = { ...entry.work, ids: {}, year: entry.work.year! + 1 };
        return isNamesake ? { ...entry, id: `namesake ${rank}`, work } : entry;
      });
      session.setEntries(library.map((entry) => ({ ...entry, work: { ...entry.work, ids: {} } })));
      const resolutionsBefore = session.resolvedEntries;
      const previewList = recommendBriefly(session.previewUserContext(entries), { topN: 12 });
      expect(session.resolvedEntries).toEqual(resolutionsBefore);
      session.updateEntries(entries);
      expect(previewList).toEqual(recommendBriefly(session.userContext, { topN: 12 }));
    }),
    { seed: 1, numRuns: 12 },
  );
});

test.each([5, 80, 1500])(
  'with %i entries, the brief list has the items and first reasons of the full one',
  (entryCount) => {
    session.setEntries(createLibrary(entryCount, entryCount));
    const summarize = ({ id, reasons }) => [id, reasons[0].text];
    expect(recommendBriefly(session.userContext, { topN: 24 }).map(summarize)).toEqual(
      session.recommend({ topN: 24 }).items.map(summarize),
    );
  },
);

test.each([5, 80, 1500])(
  'with %i entries, scoring only the best-known items gives the list of scoring all',
  (entryCount) => {
    session.setEntries(createLibrary(entryCount, entryCount));
    const { userContext } = session;
    expect(userContext.getScorer('hybrid')!.retrievalOrder).toBeDefined();
    const getScorer = (name) => ({ ...userContext.getScorer(name)!, retrievalOrder: undefined });
    for (const novelty of [0, undefined, 1])
      expect(rankItems(userContext, { topN: 12, novelty })).toEqual(
        rankItems({ ...userContext, getScorer }, { topN: 12, novelty }),
      );
  },
);
