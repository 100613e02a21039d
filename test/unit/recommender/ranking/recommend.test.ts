import { describe, expect, test } from 'vitest';
import { Random } from '../../../../src/math/random.ts';
import { getKindSubset } from '../../../../src/recommender/kind-subset.ts';
import { buildHistoryFromRatings, buildUserHistory } from '../../../../src/recommender/models/user-history.ts';
import { selectElicitationItems } from '../../../../src/recommender/ranking/elicitation.ts';
import {
  computeListDiversity,
  computeListNovelty,
  computeListStats,
} from '../../../../src/recommender/ranking/list-stats.ts';
import { rankItems } from '../../../../src/recommender/ranking/rank-items.ts';
import { getRecentItemMask } from '../../../../src/recommender/ranking/recent-items.ts';
import { recommendItems } from '../../../../src/recommender/ranking/recommend-items.ts';
import { findSimilarItems } from '../../../../src/recommender/ranking/similar-items.ts';
import {
  createClusteredDataset,
  createUserHistory,
  getCluster,
  getClusterItems,
  getItemGenre,
  sampleClusterRatings,
} from '../../../support/clustered-dataset.ts';
import {
  buildTestRecommender,
  createItemTable,
  createNumberAttribute,
  createSetAttribute,
  createSourceData,
} from '../../../support/synthetic-source.ts';

const recommender = await buildTestRecommender(createClusteredDataset());
const getTopItems = (history, query = {}, activeRecommender = recommender) =>
  rankItems(activeRecommender.fit(history), { topN: 10, ...query }).map(({ item }) => item);

describe('the rerank weights', () => {
  const userHistory = createUserHistory([...getClusterItems(0, 9), ...getClusterItems(2, 3)]);
  const computeMetricValues = (computeMetric, weightSettings) =>
    weightSettings.map((query) => computeMetric(recommender, getTopItems(userHistory, query)));

  test('preserve the score order when 0', () => {
    const scores = recommender.fit(userHistory).getScorer('hybrid')!.scoreAll();
    const itemsByScore = [...scores.keys()]
      .filter((item) => !userHistory.items.includes(item))
      .sort((a, b) => scores[b] - scores[a]);
    expect(getTopItems(userHistory, { novelty: 0, diversity: 0 })).toEqual(itemsByScore.slice(0, 10));
  });

  test('each increase their own metric', () => {
    const novelties = computeMetricValues(
      computeListNovelty,
      [0, 0.5, 1].map((novelty) => ({ novelty, diversity: 0 })),
    );
    const diversities = computeMetricValues(
      computeListDiversity,
      [0, 1].map((diversity) => ({ novelty: 0, diversity })),
    );
    expect(novelties[1]).toBeGreaterThan(novelties[0]);
    expect(novelties[2]).toBeGreaterThan(novelties[1]);
    expect(diversities[1]).toBeGreaterThan(diversities[0]);
  });

  test('keep a secondary genre in the list, as a minority', () => {
    const horrorCount = getTopItems(userHistory).filter((item) => getItemGenre(item) === 'Horror').length;
    expect(horrorCount).toBeGreaterThanOrEqual(1);
    expect(horrorCount).toBeLessThanOrEqual(4);
  });

  test('preserve the list prefix when more items are requested', () => {
    const longList = getTopItems(userHistory, { topN: 60 });
    expect(longList.slice(0, 10)).toEqual(getTopItems(userHistory));
    expect(new Set(getTopItems(userHistory, { topN: 1000 })).size).toBe(240 - userHistory.items.length);
  });
});

describe('a list', () => {
  test('excludes set-aside items, and is not influenced by their ratings', () => {
    const likedFeedback = new Map(getClusterItems(0, 4).map((item) => [item, { state: 'rated', rating: 5 }]));
    const [topItem] = getTopItems(buildUserHistory(likedFeedback), { novelty: 0, diversity: 0 });
    const excludedFeedback = new Map(
      [topItem, ...getClusterItems(2, 9)].map((item) => [item, { state: 'rated', rating: 5 }]),
    );
    const list = getTopItems(buildUserHistory(likedFeedback, [], excludedFeedback), { novelty: 0, diversity: 0 });
    expect(list).toEqual(getTopItems(buildUserHistory(likedFeedback), { topN: 11, novelty: 0, diversity: 0 }).slice(1));
  });

  test('gives as its first reason a rating from the cluster of the recommended item', () => {
    const { items } = recommendItems(
      recommender.fit(createUserHistory([...getClusterItems(0, 4), ...getClusterItems(3, 4)])),
      { topN: 10 },
    );
    const getClusters = (getId) => items.map((item) => getCluster(recommender.findItemIndex(getId(item))!));
    expect(getClusters(({ reasons }) => reasons[0].itemId)).toEqual(getClusters(({ id }) => id));
    expect(items[0].reasons[0].text).toMatch(/^You gave Film no\d+ 5 stars$/);
  });

  test('ranks only the requested items, including a saved one', () => {
    const history = buildUserHistory(
      new Map([
        ...getClusterItems(1, 5).map((item) => [item, { state: 'rated', rating: 5 }]),
        [41, { state: 'saved' }],
      ]),
    );
    const { items } = recommendItems(recommender.fit(history), { topN: 10, candidateIds: ['id42', 'id41', 'nothing'] });
    expect(items.map(({ id }) => id)).toEqual(['id41', 'id42']);
  });

  test('from the content model has zero serendipity, since that model is the baseline', () => {
    expect(
      recommendItems(recommender.fit(createUserHistory(getClusterItems(0, 5))), {
        topN: 10,
        model: 'content',
        novelty: 0,
        diversity: 0,
      }).stats.serendipity,
    ).toBe(0);
  });
});

test('list metrics match a hand-computed example', async () => {
  const items = createItemTable(['a', 'b', 'c'], [createSetAttribute('genre', [['x'], ['x'], ['y']])]);
  // Smoothing adds one user who rated every item and one who rated none, so the popularities are 4/8, 2/8 and 1/8.
  const smallRecommender = await buildTestRecommender(
    createSourceData(items, [
      [
        [0, 4],
        [1, 4],
      ],
      [[0, 5]],
      [[0, 3]],
      [],
      [],
      [],
    ]),
  );
  expect(computeListStats(smallRecommender, [0, 1, 2], new Set([1]))).toEqual({
    novelty: expect.closeTo((1 + 2 + 3) / 3),
    diversity: expect.closeTo(1 - 1 / 3),
    serendipity: expect.closeTo(2 / 3),
  });
});

test('similar items are in the same cluster', () => {
  const similar = [...findSimilarItems(recommender, 9, 8)];
  expect(similar).not.toContain(9);
  expect(similar.map(getCluster)).toEqual(Array(8).fill(1));
});

describe('elicitation items', () => {
  function simulateElicitation(trueRatings: Map<number, number>) {
    const [ratings, skippedItems, askedItems] = [new Map(), [], []];
    const getHistory = () => buildHistoryFromRatings([...ratings.keys()], [...ratings.values()]);
    while (askedItems.length < 8) {
      const [item] = selectElicitationItems(recommender.fit(getHistory()), 1, skippedItems);
      askedItems.push(item);
      if (trueRatings.has(item)) ratings.set(item, trueRatings.get(item));
      else skippedItems.push(item);
    }
    return { asked: askedItems, list: getTopItems(getHistory(), { novelty: 0, diversity: 0 }) };
  }

  test('adapt to the responses, never repeat, and identify the cluster of the user', () => {
    const random = new Random(5);
    const sessions = Array.from({ length: 20 }, (_, index) =>
      simulateElicitation(new Map(sampleClusterRatings(index % 4, random))),
    );
    expect(sessions.every(({ asked: askedItems }) => new Set(askedItems).size === 8)).toBe(true);
    expect(new Set(sessions.map(({ asked: askedItems }) => askedItems[0])).size).toBe(1);
    expect(new Set(sessions.map(({ asked: askedItems }) => askedItems[1])).size).toBeGreaterThan(1);
    expect(sessions.filter(({ list }, index) => getCluster(list[0]) === index % 4).length).toBeGreaterThanOrEqual(18);
  });

  test('are selected after a long history, until no candidate remains', () => {
    const userContext = recommender.fit(createUserHistory(getClusterItems(0, 40)));
    expect(
      selectElicitationItems(userContext, 6, []).filter((item) => !userContext.userHistory.items.includes(item)),
    ).toHaveLength(6);
    expect(
      selectElicitationItems(
        userContext,
        6,
        Array.from({ length: 239 }, (_, item) => item),
      ),
    ).toEqual([239]);
  });
});

describe('with no ratings in the catalog', () => {
  test('one franchise does not fill the list', async () => {
    const sequels = ['Comet', 'Comet II', 'The Comet: Dawn', 'Comet 4', 'Comet Returns', 'Comet, Part Six'];
    const titles = [...sequels, 'Harbour', 'Lantern', 'Meadow', 'Orchard', 'Liked'];
    const contentRecommender = await buildTestRecommender(
      createSourceData(
        createItemTable(titles, [
          createSetAttribute(
            'genre',
            titles.map(() => ['Space']),
          ),
        ]),
        [],
      ),
    );
    expect(getTopItems(createUserHistory([10]), { topN: 5, novelty: 0, diversity: 0 }, contentRecommender)).toEqual([
      0, 1, 2, 3, 4,
    ]);
    expect(getTopItems(createUserHistory([10]), { topN: 5 }, contentRecommender)).toEqual([0, 6, 7, 8, 9]);
    expect(selectElicitationItems(contentRecommender.fit(createUserHistory([])), 3, [6])).toEqual([0, 7, 8]);
  });

  test('a series is recommended in order', async () => {
    const attributes = [
      createSetAttribute('series', [['s'], ['s'], ['s'], ['s'], []]),
      createNumberAttribute('seriesNumber', [3, 1, 2, 1.5, NaN]),
    ];
    const bookRecommender = await buildTestRecommender(
      createSourceData(createItemTable(['Three', 'One', 'Two', 'Novella', 'Other'], attributes), []),
    );
    const getRecommendedItems = (readItems: number[]) =>
      getTopItems(createUserHistory(readItems), {}, bookRecommender).sort();
    expect(getRecommendedItems([])).toEqual([1, 4]);
    expect(getRecommendedItems([1])).toEqual([2, 3, 4]);
    expect(getRecommendedItems([2])).toEqual([0, 1, 3, 4]);
  });

  test('items from the last three years of the catalog are recent', async () => {
    const items = createItemTable(['a', 'b', 'c', 'd'], [createNumberAttribute('year', [2013, 2014, 2016, NaN])]);
    expect([
      ...getRecentItemMask(getKindSubset((await buildTestRecommender(createSourceData(items, []))).catalog)),
    ]).toEqual([0, 1, 1, 0]);
  });
});
