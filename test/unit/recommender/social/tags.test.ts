import { expect, it } from 'vitest';
import {
  buildClusteredCatalog,
  createItemMetadata,
  createTestEngine,
  getGenreItem,
  getItemGenre,
  sampleClusterRatings,
  toFeedback,
} from '../../../support/social-dataset.ts';
import { createRange } from '../../../support/synthetic-source.ts';

const [contentOnlyCatalog, ratedCatalog] = [await buildClusteredCatalog(0), await buildClusteredCatalog(120)];
const [taggedItem, untaggedItem] = [getGenreItem('Western', 0), getGenreItem('Western', 1)];
const fitContentScorer = (feedback) =>
  createTestEngine(contentOnlyCatalog, feedback).session.userContext.getScorer('content');

/**
 * Creates feedback on two comedies and two horror films. Only `tags` distinguishes the 5-star items from the 1-star
 * items.
 */
function createTaggedFeedback(tags) {
  const ratings = ['Comedy', 'Horror'].flatMap((genre) => [
    [getGenreItem(genre, 0), 5, { tags }],
    [getGenreItem(genre, 1), 1],
  ]);
  return [
    ...toFeedback(ratings),
    { work: createItemMetadata(taggedItem), state: 'saved', tags: tags.map((tag) => tag.toUpperCase()) },
    { work: createItemMetadata(untaggedItem), state: 'saved' },
  ];
}

it('raises the score of a saved item that shares a tag with liked items, case-insensitively', () => {
  const getScoreGap = (tags) => {
    const scores = fitContentScorer(createTaggedFeedback(tags)).scoreAll();
    return scores[taggedItem] - scores[untaggedItem];
  };
  expect(getScoreGap([])).toBeCloseTo(0, 6);
  expect(getScoreGap(['from Dad'])).toBeGreaterThan(0.05);
});

it('scores unrated items through the catalog genre with the same name as the tag', () => {
  const getRomanceScore = (tags) => fitContentScorer(createTaggedFeedback(tags)).scoreAll()[getGenreItem('Romance', 0)];
  expect(getRomanceScore(['from Dad'])).toBe(0);
  expect(getRomanceScore(['romance'])).toBeGreaterThan(0.05);
});

it('scores unrated items through the features that the tagged items share', () => {
  const getWesternScoreRatio = (tags) => {
    const likedItems = [...createRange(3).map((index) => getGenreItem('Western', index)), getGenreItem('Comedy', 0)];
    const scores = fitContentScorer(toFeedback(likedItems.map((item) => [item, 5, { tags }]))).scoreAll();
    return scores[getGenreItem('Western', 9)] / scores[getGenreItem('Comedy', 9)];
  };
  expect(getWesternScoreRatio(['dusty'])).toBeGreaterThan(1.1 * getWesternScoreRatio([]));
});

it('keeps scores and explanations consistent', () => {
  const scorer = fitContentScorer(createTaggedFeedback(['romance', 'from Dad']));
  for (const item of [taggedItem, untaggedItem, getGenreItem('Romance', 0)]) {
    const { base, byHistory } = scorer.explain(item);
    expect(byHistory.reduce((sum, contribution) => sum + contribution, base)).toBeCloseTo(scorer.scoreAll()[item], 5);
    expect(scorer.score(Uint32Array.of(item))[0]).toBe(scorer.scoreAll()[item]);
  }
});

it('filters a list by a tag', () => {
  const filters = [{ kind: 'labels', attribute: 'myTags', labels: ['from dad'] }];
  const { items } = createTestEngine(contentOnlyCatalog, createTaggedFeedback(['from Dad'])).session.recommend({
    topN: 10,
    filters,
  });
  expect(items.map(({ id }) => Number(id))).toEqual([taggedItem]);
});

it('finds items similar to a tag, even when the user prefers another genre', () => {
  const taggedRatings = createRange(3).map((index) => [getGenreItem('Western', index), 4, { tags: ['dusty'] }]);
  const engine = createTestEngine(ratedCatalog, toFeedback([...sampleClusterRatings('Horror', 0), ...taggedRatings]));
  expect(engine.recommendByTag('Dusty', 4).map(getItemGenre)).toEqual(Array(4).fill('Western'));
  expect(engine.recommendByTag('unused', 4)).toEqual([]);
});
