import { expect, test } from 'vitest';
import {
  recordConstraintUse,
  recordCritiqueUse,
  updateTermWeights,
} from '../../../../src/app/features/find/preference-learning.ts';
import { EMPTY_SEARCH_PREFERENCES, getWeightFactor } from '../../../../src/domain/search.ts';
import { getDistances } from '../../../../src/recommender/search/geo.ts';
import { computeExpectedRemainder } from '../../../../src/recommender/search/refinement.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import { normalizeByRank } from '../../../../src/recommender/search/utility.ts';
import {
  createCategoryColumn,
  createLocationColumn,
  createNumberColumn,
  createSetColumn,
  createTableCatalog,
} from './tables.ts';

// The worked examples of docs/find.md, computed by hand.

const HOMES = createTableCatalog(
  ['A', 'B', 'C', 'D', 'E'],
  createNumberColumn('price', [400, 300, 500, 700, 200], { better: 'less' }),
  createNumberColumn('rooms', [3, 4, 3, 5, 1], { better: 'more' }),
  createCategoryColumn('type', ['house', 'house', 'flat', 'house', null]),
);
const getUtilitiesByTitle = ({ items }) =>
  Object.fromEntries(items.map(({ work, utility }) => [work.title, +utility.toFixed(4)]));
const searchSimilarToA = (symmetric: boolean) =>
  searchCatalog(HOMES, { constraints: [], like: { id: '0', symmetric }, topN: 5 }, { anchor: 0 });

test('symmetric similarity is the mean of 1 - d, and a missing value has similarity 0', () => {
  // B: (0.8 + 0.75 + 1) / 3. C: (0.8 + 1 + 0) / 3. D: (0.4 + 0.5 + 1) / 3. E: (0.6 + 0.5 + 0) / 3.
  expect(getUtilitiesByTitle(searchSimilarToA(true))).toEqual({ B: 0.85, C: 0.6, D: 0.6333, E: 0.3667 });
});

test('asymmetric similarity does not penalize a better value', () => {
  // B: (1 + 1 + 1) / 3. D: (0.4 + 1 + 1) / 3. E: (1 + 0.5 + 0) / 3.
  expect(getUtilitiesByTitle(searchSimilarToA(false))).toEqual({ B: 1, C: 0.6, D: 0.8, E: 0.5 });
});

test('set similarity is the cosine of the labels, with rare labels weighted higher', () => {
  const table = createTableCatalog(['A', 'B', 'C', 'D'], createSetColumn('genres', [['x', 'y'], ['x'], ['y'], ['x']]));
  const [x, y] = [Math.log(1 + 4 / 3), Math.log(1 + 4 / 2)];
  const { B, C } = getUtilitiesByTitle(
    searchCatalog(table, { constraints: [], like: { id: '0' }, topN: 3 }, { anchor: 0 }),
  );
  expect(B).toBeCloseTo(x / Math.hypot(x, y), 3);
  expect(C).toBeCloseTo(y / Math.hypot(x, y), 3);
});

test('utility is a weighted mean of soft constraints, monotonic attribute preferences and the personalized score', () => {
  const softConstraint = { kind: 'range', attribute: 'price', max: 400, weight: 2 } as const;
  const taste = { text: 'Suits your taste', values: Float32Array.of(0, 0, 1, 0, 0) };
  const result = searchCatalog(HOMES, { constraints: [softConstraint], topN: 5 }, { taste });
  // The weights are 2, 1, 0.25 and 0.25. C exceeds `max` by 100 and the interquartile range is 200, so the soft
  // constraint scores 0.5 * (1 - 100 / 200).
  expect(getUtilitiesByTitle(result).C).toBeCloseTo((2 * 0.25 + 1 + 0.25 * 0.4 + 0.25 * 0.5) / 3.5, 3);
  expect(getUtilitiesByTitle(result).B).toBeCloseTo((2 + 0 + 0.25 * 0.8 + 0.25 * 0.75) / 3.5, 3);
  expect(result.items.map(({ work }) => work.title).join('')).toBe('BAECD');
});

test('results are diversified: a near-duplicate of the first result ranks below a slightly less similar item', () => {
  const table = createTableCatalog(
    ['target', 'first', 'twin', 'other', 'far'],
    createNumberColumn('size', [50, 30, 29, 73, 150]),
  );
  const { items } = searchCatalog(table, { constraints: [], like: { id: '0' }, topN: 3 }, { anchor: 0 });
  // After "first": twin 0.826 + 0.25 * 0.008, other 0.810 + 0.25 * 0.355.
  expect(items.map(({ work }) => work.title)).toEqual(['first', 'other', 'twin']);
});

test('a question is scored by the expected fraction of remaining candidates', () => {
  expect(computeExpectedRemainder([0.5, 0.5], false)).toBe(0.5);
  expect(computeExpectedRemainder([0.5, 0.25], false)).toBe(0.25 + 0.0625 + 0.25);
  expect(computeExpectedRemainder([0.5, 0.25], true)).toBe(0.0625 + 0.75 * 0.25 + 0.375);
});

const SHIRTS = createTableCatalog(
  [...'abcdefghijklmnop'],
  createCategoryColumn('lopsided', [...'xxxxxxxxxxxxxxxy']),
  createCategoryColumn('halves', [...'xyxyxyxyxyxyxyxy']),
  createCategoryColumn('quarters', [...'wwwwxxxxyyyyzzzz']),
);

test('the next question is the most selective attribute that was not skipped', () => {
  const getQuestionAttribute = (skippedAttributes: string[]) =>
    searchCatalog(SHIRTS, { constraints: [], skippedAttributes, topN: 1 }).question?.attribute;
  expect([[], ['quarters'], ['quarters', 'halves']].map(getQuestionAttribute)).toEqual([
    'quarters',
    'halves',
    'lopsided',
  ]);
});

test('the options for a more-is-better attribute are lower bounds', () => {
  const ratings = Array.from({ length: 60 }, (_, index) => 4 + index / 10);
  const table = createTableCatalog(ratings.map(String), createNumberColumn('rating', ratings, { better: 'more' }));
  const { options } = searchCatalog(table, { constraints: [], topN: 1 }).question!;
  expect(options).toHaveLength(5);
  for (const { constraint, count } of options)
    expect(ratings.filter((rating) => rating >= constraint.min)).toHaveLength(count);
});

test('distances are great-circle distances', () => {
  const sites = createLocationColumn('site', [[90, 0], [0, -179.5], [0, 179.5], null]);
  const [pole, acrossTheDateLine, samePoint, blank] = getDistances(sites, { latitude: 0, longitude: 179.5 });
  expect(pole).toBeCloseTo((Math.PI / 2) * 6371.0088, 6);
  expect(acrossTheDateLine).toBeCloseTo(111.195, 3);
  expect([samePoint, blank]).toEqual([0, NaN]);
});

test('normalized scores preserve order and have a maximum of 1', () => {
  const [best, missing, lastValue, second] = normalizeByRank(Float32Array.of(900, NaN, -3, 2));
  expect([best, missing]).toEqual([1, 0]);
  expect(second).toBeGreaterThan(lastValue);
  expect(lastValue).toBeCloseTo(1 - Math.log(3) / Math.log(5), 2);
});

test('selecting an item raises the weight of its distinguishing attributes, up to a limit', () => {
  const query = { constraints: [], topN: 5 };
  const result = searchCatalog(HOMES, query);
  let preferences = updateTermWeights(EMPTY_SEARCH_PREFERENCES, result, '3');
  // D has the most rooms: it scores 1, and the mean of the others is (0.5 + 0.75 + 0.5 + 0) / 4.
  expect(getWeightFactor(preferences, 'better:rooms')).toBeCloseTo(Math.exp(0.6 * (1 - 0.4375)), 5);
  for (let choice = 0; choice < 20; choice++) preferences = updateTermWeights(preferences, result, '3');
  expect([getWeightFactor(preferences, 'better:rooms'), getWeightFactor(preferences, 'better:price')]).toEqual([
    4, 0.25,
  ]);
  expect([result, searchCatalog(HOMES, { ...query, preferences })].map(({ items }) => items[0].work.title)).toEqual([
    'B',
    'D',
  ]);
});

test('selecting an item in a similarity search adjusts the similarity weights', () => {
  const preferences = updateTermWeights(EMPTY_SEARCH_PREFERENCES, searchSimilarToA(true), '2');
  expect(getWeightFactor(preferences, 'similar:rooms')).toBeGreaterThan(1);
  expect(getWeightFactor(preferences, 'similar:type')).toBeLessThan(1);
});

test('a previously used critique is ranked first', () => {
  const lastValue = searchSimilarToA(false).simpleCritiques.at(-1)!;
  const preferences = recordCritiqueUse(EMPTY_SEARCH_PREFERENCES, lastValue);
  expect(
    searchCatalog(HOMES, { constraints: [], like: { id: '0' }, topN: 5, preferences }, { anchor: 0 })
      .simpleCritiques[0],
  ).toEqual(lastValue);
});

test('a constraint used twice is suggested first, and location and text constraints are never stored', () => {
  const frequentConstraint = { kind: 'labels' as const, attribute: 'lopsided', labels: ['y'] };
  const getFirstSuggestion = (preferences) =>
    searchCatalog(SHIRTS, { constraints: [], topN: 1, preferences }).suggestions[0];
  const preferencesAfterOneUse = recordConstraintUse(EMPTY_SEARCH_PREFERENCES, [frequentConstraint]);
  expect(getFirstSuggestion(preferencesAfterOneUse).constraint).not.toEqual(frequentConstraint);
  expect(getFirstSuggestion(recordConstraintUse(preferencesAfterOneUse, [frequentConstraint]))).toEqual({
    constraint: frequentConstraint,
    count: 1,
  });
  const nearConstraint = { kind: 'near', attribute: 'site', latitude: 1, longitude: 2, km: 3 } as const;
  expect(
    recordConstraintUse(EMPTY_SEARCH_PREFERENCES, [nearConstraint, { kind: 'text', attribute: 'title', text: 'x' }]),
  ).toEqual(EMPTY_SEARCH_PREFERENCES);
});
