import { expect, test } from 'vitest';
import { getInteractions } from '../../../../src/recommender/taste/interactions.ts';
import { createTasteSummarizer } from '../../../../src/recommender/taste/taste-summary.ts';

// Each film has one feature, its decade, so two films have a similarity of 1 or 0.
const FILMS = [
  { decade: 0, popularity: 0.4, raterCount: 10, meanRating: 4 },
  { decade: 0, popularity: 0.1, raterCount: 4, meanRating: 5 },
  { decade: 0, popularity: 0.05, raterCount: 0, meanRating: 0 },
  { decade: 0, popularity: 0.05, raterCount: 0, meanRating: 0 },
  { decade: 1, popularity: 0.2, raterCount: 5, meanRating: 4.5 },
  { decade: 1, popularity: 0.2, raterCount: 5, meanRating: 3 },
];
const HISTORY = [5, 1, 0.5, 1.5, 2.5, undefined].map((rating, item) => ({ item, rating }));

const summarizeTaste = createTasteSummarizer({
  catalog: {
    info: { kind: 'film' },
    items: {
      ids: FILMS.map((_, item) => `${item}`),
      titles: FILMS.map((_, item) => `Film ${item}`),
      outsideIds: {},
      attributes: [],
    },
  },
  itemStats: {
    popularity: Float32Array.from(FILMS, ({ popularity }) => popularity),
    counts: FILMS.map(({ raterCount }) => raterCount),
    ratingSums: FILMS.map(({ raterCount, meanRating }) => raterCount * meanRating),
  },
  features: {
    featureCount: 2,
    indptr: Uint32Array.of(0, 1, 2, 3, 4, 5, 6),
    indices: Uint32Array.from(FILMS, ({ decade }) => decade),
    values: new Float32Array(FILMS.length).fill(1),
    describe: (feature: number) => ({ attribute: 'Year', role: 'year', label: ['2010s', '2020s'][feature] }),
  },
});
const summary = summarizeTaste(HISTORY);

test('counts include rated and seen films, regardless of their rater count', () => {
  expect([summary.overall.count, summary.kindCounts]).toEqual([6, [{ kind: 'film', count: 6 }]]);
});

test('the mean rating of a decade includes films with fewer than five raters', () => {
  expect(summary.facets[0].affinities).toEqual([
    // (5 + 1 + 0.5 + 1.5) / 4 = 2. Only film 0 has a global mean.
    { label: '2010s', count: 4, proportion: 4 / 6, globalProportion: expect.closeTo(0.6), rating: 2, globalRating: 4 },
    // Film 5 is seen and unrated, so it contributes to neither mean.
    {
      label: '2020s',
      count: 2,
      proportion: 2 / 6,
      globalProportion: expect.closeTo(0.4),
      rating: 2.5,
      globalRating: 4.5,
    },
  ]);
});

test('the rating bias and the disagreements use the films with at least five raters', () => {
  expect(summary.userBias).toBe((5 - 4 + (2.5 - 4.5)) / 2);
  expect(summary.positiveDeviations).toMatchObject([{ id: '0', rating: 5, globalRating: 4 }]);
  expect(summary.negativeDeviations).toMatchObject([{ id: '4', rating: 2.5, globalRating: 4.5 }]);
});

test('mainstream is the mean fraction of popularity below each film, with ties counted half', () => {
  expect(summary.overall.popularityPercentile).toBeCloseTo((0.8 + 0.15 + 0.05 + 0.05 + 0.4 + 0.4) / 6, 5);
});

test('variety is the fraction of pairs that differ, weighted by popularity for the population', () => {
  expect(summary.overall.diversity).toBeCloseTo((4 * 2) / 15, 5);
  // Ordered pairs across decades weigh 2 * 0.6 * 0.4, and all pairs weigh 1 minus the squared popularities.
  expect(summary.globalDiversity).toBeCloseTo(0.48 / (1 - 0.255), 5);
});

test('the timeline has the same statistics for each run of three films', () => {
  expect(summary.history.periods).toEqual([
    { label: '1 to 3', count: 3, popularityPercentile: expect.closeTo(1 / 3, 5), diversity: 0 },
    {
      label: '4 to 6',
      count: 3,
      popularityPercentile: expect.closeTo(0.85 / 3, 5),
      diversity: expect.closeTo(2 / 3, 5),
    },
  ]);
});

test('viewings replace the date of a rating, and a film counts once in each year in which it was watched', () => {
  const viewingsByItem = [
    ['2020-01-01', '2021-01-01', '2021-06-01', '2022-01-01'],
    ['2020-02-01', '2022-02-01'],
    ['2020-03-01'],
    ['2021-03-01'],
    ['2021-04-01', '2022-04-01'],
  ];
  const { overall, history, repeatedItems } = summarizeTaste(
    getInteractions(
      viewingsByItem.map((viewings, item) => ({ item, feedback: { state: 'seen', date: '2025-01-01', viewings } })),
    ),
  );
  expect(overall.count).toBe(5);
  // 2020 has films 0, 1 and 2, of one decade. In the other years, film 4 differs from both others: 2 of 3 pairs.
  expect(history.periods).toMatchObject([
    { label: '2020', count: 3, diversity: 0 },
    { label: '2021', count: 3, diversity: expect.closeTo(2 / 3) },
    { label: '2022', count: 3, diversity: expect.closeTo(2 / 3) },
  ]);
  expect(repeatedItems.map(({ id, viewingCount }) => [id, viewingCount])).toEqual([
    ['0', 4],
    ['4', 2],
    ['1', 2],
  ]);
});
