import { mean } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeContentSimilarity } from '../../../../src/math/content-features.ts';
import {
  computeMeanDissimilarity,
  computePopularityPercentiles,
} from '../../../../src/recommender/taste/history-stats.ts';
import { getInteractions } from '../../../../src/recommender/taste/interactions.ts';
import { createTasteSummarizer } from '../../../../src/recommender/taste/taste-summary.ts';
import { createFilm } from '../../matching/catalogs.ts';
import { buildTwoClusterRecommender, USERS } from './dataset.ts';

const recommender = await buildTwoClusterRecommender();
const getTasteProfile = createTasteSummarizer(recommender);
const createSeenHistory = (items: number[], date?: string) => items.map((item) => ({ item, date }));
const getFacetPreferences = (history, role: string) =>
  getTasteProfile(history).facets.find((facet) => facet.role === role)!.affinities;

test('a history has each rated or seen item once, oldest first, and nothing that was set aside', () => {
  const createMatchedEntry = (item: number | undefined, feedback) => ({
    item,
    feedback: { work: createFilm('Any'), ...feedback },
  });
  const history = getInteractions([
    createMatchedEntry(1, { state: 'seen', date: '2024-01-01' }),
    createMatchedEntry(2, { state: 'rated', rating: 2, date: '2022-01-01' }),
    createMatchedEntry(1, { state: 'rated', rating: 5, date: '2020-01-01' }),
    createMatchedEntry(3, { state: 'saved' }),
    createMatchedEntry(4, { state: 'dismissed' }),
    createMatchedEntry(5, { state: 'rated', rating: 1, setAside: true }),
    createMatchedEntry(undefined, { state: 'rated', rating: 1 }),
  ]);
  expect(history).toEqual([
    { item: 2, rating: 2, date: '2022-01-01' },
    { item: 1, rating: 5, date: '2024-01-01' },
  ]);
});

test('genres, decades and creators are compared with the population', () => {
  const history = [{ item: 0, rating: 1 }, { item: 1, rating: 2 }, { item: 23, rating: 5 }, { item: 20 }, { item: 21 }];
  const ratedItems = USERS.flatMap(({ items }) => items);
  const horrorShare = ratedItems.filter((item) => item < 20).length / ratedItems.length;
  expect(getFacetPreferences(history, 'genre')).toEqual([
    {
      label: 'Romance',
      count: 3,
      proportion: 0.6,
      globalProportion: expect.closeTo(1 - horrorShare, 1.5),
      rating: 5,
      globalRating: 3,
    },
    {
      label: 'Horror',
      count: 2,
      proportion: 0.4,
      globalProportion: expect.closeTo(horrorShare, 1.5),
      rating: 1.5,
      globalRating: 4,
    },
  ]);
  expect(getFacetPreferences(history.slice(1), 'year').map(({ label }) => label)).toEqual(['1970s', '1980s', '2000s']);
  expect(getFacetPreferences(history, 'creator').map(({ label }) => label)).toEqual(['Director of two']);
});

test('disagreements are sorted by magnitude, and exclude items with too few ratings', () => {
  const ratings = { 0: 3, 1: 0.5, 2: 4, 20: 4, 21: 5, 39: 0.5 };
  const taste = getTasteProfile(Object.entries(ratings).map(([item, rating]) => ({ item: Number(item), rating })));
  expect(recommender.itemStats.counts[39]).toBeLessThan(5);
  expect(taste.negativeDeviations.map(({ work }) => work.title)).toEqual(['Film 1', 'Film 0']);
  expect(taste.positiveDeviations.map(({ work }) => work.title)).toEqual(['Film 21', 'Film 20']);
  expect(taste.userBias).toBeCloseTo((-1 - 3.5 + 0 + 1 + 2) / 5);
});

test('the population has a mainstream score of 0.5', () => {
  expect([...computePopularityPercentiles(Float32Array.of(0.125, 0.5, 0.125, 0.25))]).toEqual([
    0.125, 0.75, 0.125, 0.375,
  ]);
  expect(
    getTasteProfile(createSeenHistory(USERS.flatMap(({ items }) => items))).overall.popularityPercentile,
  ).toBeCloseTo(0.5, 1.5);
});

test('variety equals the brute-force mean over all pairs', async () => {
  const { features } = recommender;
  await fc.assert(
    fc.property(fc.uniqueArray(fc.nat(39), { minLength: 2 }), (items) => {
      const pairs = items.flatMap((a, index) =>
        items.slice(0, index).map((b) => computeContentSimilarity(features, a, b)),
      );
      expect(computeMeanDissimilarity(features, items)).toBeCloseTo(1 - mean(pairs)!, 5);
    }),
    { seed: 1 },
  );
});

test('drift from similar popular items to diverse long-tail items is reported by period', () => {
  const { isDated, periods } = getTasteProfile([
    ...createSeenHistory([0, 4, 8], '2020-03-01'),
    ...createSeenHistory([9, 10, 13], '2021-03-01'),
    ...createSeenHistory([19, 38], '2022-03-01'),
    ...createSeenHistory([37], '2023-03-01'),
  ]).history;
  expect([isDated, periods.map(({ label }) => label)]).toEqual([true, ['2020', '2021', '2022 to 2023']]);
  for (const [before, after] of [periods.slice(0, 2), periods.slice(1)]) {
    expect(after.popularityPercentile).toBeLessThan(before.popularityPercentile);
    expect(after.diversity).toBeGreaterThan(before.diversity);
  }
});

test('a short history is grouped by month, and a single-day history by entry order', () => {
  const getPeriodLabels = (history) => getTasteProfile(history).history.periods.map(({ label }) => label);
  expect(
    getPeriodLabels(
      [1, 2, 3].flatMap((month) => createSeenHistory([month, month + 5, month + 10], `2024-0${month}-09`)),
    ),
  ).toEqual(['2024-01', '2024-02', '2024-03']);
  expect(getPeriodLabels(createSeenHistory([1, 2, 3, 4, 5, 6, 7], '2024-01-09'))).toEqual(['1 to 3', '4 to 7']);
});

test('statistics are undefined or empty with no history or no users', async () => {
  expect(getTasteProfile([])).toMatchObject({ overall: { count: 0 }, facets: [], userBias: undefined });
  const tasteWithoutUsers = createTasteSummarizer(await buildTwoClusterRecommender([]))([{ item: 0, rating: 5 }]);
  expect(tasteWithoutUsers).toMatchObject({ userBias: undefined, positiveDeviations: [], negativeDeviations: [] });
});
