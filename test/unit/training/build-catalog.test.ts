import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { decodeCatalog, encodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { buildHistoryFromRatings } from '../../../src/recommender/models/user-history.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { buildCatalog } from '../../../src/training/build-catalog.ts';
import { StageTracker } from '../../../src/training/stage-tracker.ts';
import { createClusteredDataset } from '../../support/clustered-dataset.ts';
import { createTestPool, loadTestKernels } from '../../support/kernels.ts';
import { createMinimalSource, createRange } from '../../support/synthetic-source.ts';

async function runBuild(source, { threadCount = 1, seed = 1, ...options } = {}) {
  const fractions = [];
  const stages = new StageTracker(Date.now, ({ fraction }) => fractions.push(fraction));
  const pool = await createTestPool(threadCount);
  const heapOffset = pool.mark();
  const catalog = await buildCatalog(source, { ...options, pool, seed, stages });
  expect(pool.mark()).toBe(heapOffset);
  return { catalog, fractions, stages: Object.keys(stages.seconds) };
}

async function computeCatalogHash({ catalog }) {
  const bytes = await (await encodeCatalog(catalog)).arrayBuffer();
  return createHash('sha256').update(new Uint8Array(bytes)).digest('hex');
}

describe('a build', async () => {
  // Has enough users and items to run every kernel in several chunks, and to train a ranker.
  const source = createClusteredDataset(700, 600);
  const fullBuild = await runBuild(source);

  it('gives the same bytes for the same seed on any number of threads', async () => {
    expect(fullBuild.catalog.sections).toHaveProperty('hybrid');
    expect(await computeCatalogHash(await runBuild(source, { threadCount: 3 }))).toBe(
      await computeCatalogHash(fullBuild),
    );
  });

  it('gives different weights for a different seed', async () => {
    const [firstBuild, secondBuild] = await Promise.all(
      [1, 2].map((seed) => runBuild(source, { seed, models: ['rating-mf'] })),
    );
    expect(firstBuild.catalog.sections['rating-mf']).toEqual(fullBuild.catalog.sections['rating-mf']);
    expect(secondBuild.catalog.sections['rating-mf']).not.toEqual(firstBuild.catalog.sections['rating-mf']);
  });

  it('reports monotonic progress from 0 to 1 in small steps', () => {
    const { fractions } = fullBuild;
    const steps = fractions.slice(1).map((fraction, previousIndex) => fraction - fractions[previousIndex]);
    expect(fractions[0]).toBe(0);
    expect(fractions.at(-1)).toBeCloseTo(1, 9);
    expect(Math.min(...steps)).toBeGreaterThan(-1e-9);
    expect(Math.max(...steps)).toBeLessThan(0.15);
  });

  it.each([
    ['popularity', []],
    ['baseline', ['arrange', 'baseline']],
    ['rating-mf', ['arrange', 'rating-mf']],
    ['item-knn', ['arrange', 'co-ratings', 'item-knn']],
  ])('for %s alone runs only the required stages', async (model, expectedStages) => {
    const { stages, fractions } = await runBuild(source, { models: [model], detectShilling: false });
    expect(stages).toEqual(['count', ...expectedStages]);
    expect(fractions.at(-1)).toBeCloseTo(1, 9);
  });
});

const createRatingRow = (items, getRating) => items.map((item) => [item, getRating(item)]);

it.each([
  ['one rating', 1, [[[0, 4]]]],
  ['one user', 30, [createRatingRow(createRange(20), (item) => 1 + (item % 5))]],
  ['one item', 1, createRange(300).map((user) => [[0, 1 + (user % 5)]])],
  ['one rating from each user', 50, createRange(300).map((user) => [[user % 50, 1 + (user % 3)]])],
  [
    'only 5-star ratings',
    40,
    createRange(300).map((user) =>
      createRatingRow(
        createRange(10).map((index) => 4 * index + (user % 4)),
        () => 5,
      ),
    ),
  ],
  ['no likes', 12, createRange(300).map((user) => createRatingRow(createRange(8), (item) => 1 + ((item + user) % 2)))],
  ['nothing but zeros', 12, createRange(300).map(() => createRatingRow(createRange(8), () => 0))],
  [
    'identical users who rated everything',
    10,
    createRange(300).map(() => createRatingRow(createRange(10), (item) => 1 + (item % 5))),
  ],
  [
    'users without ratings',
    10,
    createRange(60).map((user) => createRatingRow(createRange(user % 3 ? 0 : 7), (item) => 1 + ((item * user) % 5))),
  ],
  [
    'no item rated twice',
    600,
    createRange(100).map((user) =>
      createRatingRow(
        createRange(6).map((index) => 6 * user + index),
        (item) => 1 + (item % 5),
      ),
    ),
  ],
])('builds a valid catalog from %s', async (_, itemCount, rows) => {
  const { catalog } = await runBuild(createMinimalSource(itemCount, rows));
  // Loading a catalog validates every section, and rejects non-finite numbers.
  const recommender = new Recommender(await decodeCatalog(await encodeCatalog(catalog)), loadTestKernels());
  const { getScorer } = recommender.fit(buildHistoryFromRatings([0], [4]));
  for (const model of ['hybrid', 'implicit-mf', 'rating-mf', 'baseline']) {
    expect(getScorer(model).scoreAll().every(Number.isFinite), model).toBe(true);
  }
  for (const model of ['rating-mf', 'baseline', 'item-knn']) {
    const { low, rating, high } = getScorer(model).predict(itemCount - 1);
    expect(0 <= low && low <= rating && rating <= high && high <= 5, `${model}: ${[low, rating, high]}`).toBe(true);
  }
});
