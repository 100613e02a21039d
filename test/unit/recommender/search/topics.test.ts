// Without the encoder, so that relevance follows from the words alone.
import { expect, test } from 'vitest';
import { createKeywordConstraint } from '../../../../src/recommender/search/query-parser/keywords.ts';
import { computeTopicSimilarities } from '../../../../src/recommender/ranking/shared-topics.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import { computeTopicScores } from '../../../../src/recommender/search/topic-matching.ts';
import { createNumberColumn, createTableCatalog } from './tables.ts';

const TITLES = ['A', 'B', 'C', 'D', 'E'];
const catalog = createTableCatalog(
  TITLES,
  { name: 'synopsis', label: 'Premise', type: 'text', role: 'synopsis', values: TITLES.map(() => 'A quiet week.') },
  createNumberColumn('year', [1990, 2000, 2010, 2020, 2021], { role: 'year' }),
);
// The empty topics give the others' words a realistic IDF.
const EMPTY_TOPICS = Array.from({ length: 100 }, (_, index) => [`topic${index}`]);
catalog.items.topics = {
  phrasings: [
    ['Fake dating', 'pretending to be a couple'],
    ['Circus clowns'],
    ['Weddings', 'getting married'],
    ...EMPTY_TOPICS,
  ],
  indptr: Uint32Array.of(0, 3, 4, 6, ...EMPTY_TOPICS.map(() => 6)),
  indices: Uint32Array.of(2, 0, 1, 3, 1, 4),
};

const searchItems = (...constraints) => searchCatalog(catalog, { constraints, topN: 5 }).items;
const getTitles = (...constraints) => searchItems(...constraints).map(({ work }) => work.title);

test("a topic's items match in its order, with its name as the reason, though no premise has the words", () => {
  const items = searchItems(createKeywordConstraint(['pretend couple']));
  expect(items.map(({ work }) => work.title)).toEqual(['C', 'A', 'B']);
  for (const { reasons } of items) expect(reasons[0].text).toBe('Fake dating');
  expect(getTitles(createKeywordConstraint(['submarines']))).toEqual([]);
});

test('an item in two requested topics comes first, and hard constraints still hold', () => {
  const keywords = createKeywordConstraint(['fake dating and getting married']);
  expect(getTitles(keywords)[0]).toBe('B');
  expect(getTitles(keywords, { kind: 'range', attribute: 'year', min: 2005 }).toSorted()).toEqual(['C', 'E']);
});

test('the whole request selects topics, and an exclusion covers the topic of its name', () => {
  expect(getTitles({ ...createKeywordConstraint(['soon']), request: 'getting married soon' })).toEqual(['B', 'E']);
  expect(getTitles({ ...createKeywordConstraint(['circus clowns']), exclude: true })).toEqual(['A', 'B', 'C', 'E']);
});

test('credits follow the documented formula, and a topic without a candidate sets no floor', () => {
  const matches = [
    { name: 'a', relevance: 1, items: Uint32Array.of(9) },
    { name: 'b', relevance: 0.7, items: Uint32Array.of(0, 1) },
    { name: 'c', relevance: 0.5, items: Uint32Array.of(1) },
    { name: 'd', relevance: 0.35, items: Uint32Array.of(2) },
  ];
  const scores = computeTopicScores(matches, (item) => item !== 9);
  expect([...scores.keys()]).toEqual([0, 1]);
  expect(scores.get(0)).toBeCloseTo(0.3);
  expect(scores.get(1)).toBeCloseTo(0.3 * 0.925 + 0.3 * 0.1);
});

test('items are similar by the topics that they share', () => {
  const similarities = computeTopicSimilarities(catalog.items.topics!, 4);
  expect([...similarities.keys()]).toEqual([1, 4]);
  expect(similarities.get(1)).toBeCloseTo(1 / Math.sqrt(4 * 5));
});
