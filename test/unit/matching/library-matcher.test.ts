import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { LibraryMatcher, resolveMatches } from '../../../src/matching/library-matcher.ts';
import { Matcher, type MatchInput } from '../../../src/matching/matcher.ts';
import { buildResolvedHistory } from '../../../src/recommender/resolved-feedback.ts';
import { createCatalogFromItems, createFilm } from './catalogs.ts';

const catalog = createCatalogFromItems([
  { title: 'Whiplash', year: 2014 },
  { title: 'Heat', year: 1986 },
  { title: 'Heat', year: 1995 },
]);
const matcher = new Matcher(catalog);
const createEntry = (year: number, ids = {}): MatchInput => ({ work: createFilm('Whiplash', year, { ids }) });
const getItems = (...entries: MatchInput[]) => resolveMatches(matcher, entries).map(({ item }) => item);

test('a short does not match its feature if the feature is in the library', () => {
  const [feature, short] = [createEntry(2014, { letterboxd: 'a' }), createEntry(2013, { letterboxd: 'b' })];
  expect(resolveMatches(matcher, [short, feature])).toMatchObject([{ item: undefined, candidates: [0] }, { item: 0 }]);
  expect(getItems(createEntry(2013), createEntry(2014))).toEqual([undefined, 0]);
});

test('one work from two services matches one item, even if the years differ', () => {
  expect(getItems(createEntry(2014, { letterboxd: 'a' }), createEntry(2015, { imdb: 'tt0000001' }))).toEqual([0, 0]);
});

test('two works with equal evidence are both questions, until the user answers one', () => {
  const [first, second] = ['a', 'b'].map((letterboxd) => createEntry(2014, { letterboxd }));
  expect(getItems(first, second)).toEqual([undefined, undefined]);
  expect(getItems(first, { ...second, correction: getItemMetadata(catalog, 0) })).toEqual([undefined, 0]);
  expect(getItems(first, { ...second, correction: 'none', rejected: [getItemMetadata(catalog, 0)] })).toEqual([
    0,
    undefined,
  ]);
});

test('incremental updates give the matches of a full match, and report each change', async () => {
  const entry = fc
    .tuple(
      fc.integer({ min: 2012, max: 2015 }),
      fc.constantFrom({}, { letterboxd: 'a' }, { letterboxd: 'b' }, { imdb: 'tt0000001' }),
    )
    .map(([year, ids]) => createEntry(year, ids));
  const updates = fc.array(fc.tuple(fc.nat(3), fc.option(entry, { nil: undefined })), { maxLength: 12 });
  const property = fc.property(updates, (sequence) => {
    const libraryMatcher = new LibraryMatcher<number, MatchInput>(matcher);
    const reportedItems = new Map<number, number | undefined>();
    for (const update of sequence) {
      for (const key of libraryMatcher.updateEntries([update]))
        reportedItems.set(key, libraryMatcher.resolutions.get(key)?.item);
    }
    const resolutions = [...libraryMatcher.resolutions].reverse();
    expect(resolutions.map(([key]) => reportedItems.get(key))).toEqual(
      getItems(...resolutions.map(([, { feedback }]) => feedback)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the candidates of a question are excluded from recommendations until they are rejected', () => {
  const getExcludedItems = (overrides: Partial<MatchInput>): number[] =>
    buildResolvedHistory(
      resolveMatches(matcher, [{ work: createFilm('Heat'), state: 'seen' as const, ...overrides }]),
      'film',
    ).excludedItems;
  expect(getExcludedItems({})).toEqual([1, 2]);
  expect(getExcludedItems({ correction: 'none', rejected: [getItemMetadata(catalog, 1)] })).toEqual([2]);
  expect(getExcludedItems({ correction: getItemMetadata(catalog, 2) })).toEqual([]);
});
