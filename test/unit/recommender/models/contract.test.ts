import { describe, expect, test } from 'vitest';
import { MODEL_NAMES } from '../../../../src/domain/recommendation.ts';
import { buildHistoryFromRatings, buildUserHistory } from '../../../../src/recommender/models/user-history.ts';
import { rankItems } from '../../../../src/recommender/ranking/rank-items.ts';
import { recommendItems } from '../../../../src/recommender/ranking/recommend-items.ts';
import {
  createClusteredDataset,
  createUserHistory,
  getCluster,
  getClusterItems,
  getItemGenre,
  ITEM_COUNT,
} from '../../../support/clustered-dataset.ts';
import { buildTestRecommender } from '../../../support/synthetic-source.ts';

const source = createClusteredDataset();
const ageGrouping = {
  name: 'age',
  label: 'Age',
  groups: ['young', 'old'],
  groupIndices: new Int16Array(800).map((_, user) => Number(getCluster(user) > 0)),
};
const recommender = await buildTestRecommender({ ...source, groupings: [ageGrouping] });
const allItems = Array.from({ length: ITEM_COUNT }, (_, item) => item);
const USER_HISTORIES = {
  nobody: createUserHistory([]),
  'one like': { ...createUserHistory([5]), groups: { age: 'old' } },
  'only dislikes': createUserHistory([], getClusterItems(2, 6)),
  'a fan': createUserHistory(getClusterItems(1, 8), getClusterItems(2, 3)),
  'nearly everything': buildHistoryFromRatings(
    allItems.slice(12),
    allItems.slice(12).map((item) => item % 6),
  ),
  'no stars': buildUserHistory(
    new Map([
      [1, { state: 'seen' }],
      [5, { state: 'saved' }],
      [9, { state: 'seen', liked: true }],
      [2, { state: 'dismissed' }],
    ]),
  ),
};

test('the catalog has every model, and a learned ranker', () => {
  expect(recommender.modelNames).toEqual([...MODEL_NAMES]);
  expect(recommender.fit(USER_HISTORIES.nobody).getScorer('hybrid')!.isLogOdds).toBe(true);
});

describe.each(MODEL_NAMES)('%s', (model) => {
  describe.each(Object.entries(USER_HISTORIES))('for %s', (_name, history) => {
    const fitScorer = () => recommender.fit(history).getScorer(model)!;

    test('scores a subset of items consistently with all items, and never as infinite', () => {
      const scores = fitScorer().scoreAll();
      const selectedItems = new Uint32Array([200, 3, 77, 3]);
      expect(scores).toHaveLength(ITEM_COUNT);
      expect(scores.some((score) => Math.abs(score) === Infinity)).toBe(false);
      expect([...fitScorer().score(selectedItems)]).toEqual(
        Array.from(selectedItems, (item) => (Number.isNaN(scores[item]) ? NaN : expect.closeTo(scores[item], 4))),
      );
    });

    test('explains a score with contributions that sum to it', () => {
      const scorer = fitScorer();
      for (const item of [0, 3, 4, 11]) {
        const { base, byHistory } = scorer.explain(item);
        expect(byHistory).toHaveLength(history.items.length);
        expect(byHistory.reduce((sum, contribution) => sum + contribution, base)).toBeCloseTo(
          scorer.scoreAll()[item] || 0,
          2,
        );
      }
    });

    test('keeps a scorer valid while other users are fitted', () => {
      const [scorer, expected] = [fitScorer(), fitScorer().scoreAll().slice()];
      recommender
        .fit(createUserHistory(getClusterItems(3, 20)))
        .getScorer(model)!
        .scoreAll();
      expect(scorer.scoreAll()).toEqual(expected);
    });

    test('recommends unseen items, each with a reason', () => {
      const { items, stats } = recommendItems(recommender.fit(history), { topN: 10, model });
      const recommendedItems = items.map(({ id }) => recommender.findItemIndex(id)!);
      expect(new Set(recommendedItems).size).toBe(10);
      expect(recommendedItems.filter((item) => history.items.includes(item))).toEqual([]);
      expect(items.every(({ score, reasons }) => Number.isFinite(score) && reasons.length > 0)).toBe(true);
      expect(Object.values(stats).every(Number.isFinite)).toBe(true);
    });
  });

  test('is independent of the order of the history', () => {
    const [forward, backward] = [getClusterItems(1, 8), getClusterItems(1, 8).reverse()].map((liked) =>
      recommender
        .fit(createUserHistory(liked, [2]))
        .getScorer(model)!
        .scoreAll(),
    );
    expect([...backward]).toEqual(Array.from(forward, (score) => expect.closeTo(score, 3)));
  });
});

const getTopItems = (history, model) =>
  rankItems(recommender.fit(history), { topN: 10, model, novelty: 0, diversity: 0 }).map(({ item }) => item);

describe.each(['hybrid', 'user-knn', 'item-knn', 'item-regression', 'implicit-mf', 'rating-mf'])('%s', (model) => {
  test.each([0, 1, 2, 3])('recovers cluster %i, which genres alone do not identify', (cluster) => {
    const list = getTopItems(
      createUserHistory(getClusterItems(cluster, 6, 2), getClusterItems((cluster + 1) % 4, 2)),
      model,
    );
    expect(list.filter((item) => getCluster(item) === cluster).length).toBeGreaterThanOrEqual(9);
  });
});

test('the content model prefers the liked genre and avoids the disliked genre', () => {
  expect(
    new Set(getTopItems(createUserHistory(getClusterItems(2, 6), getClusterItems(0, 6)), 'content').map(getItemGenre)),
  ).toEqual(new Set(['Horror']));
  expect(new Set(getTopItems(createUserHistory([], getClusterItems(2, 6)), 'content').map(getItemGenre))).toEqual(
    new Set(['Comedy']),
  );
});

test('the hybrid model ranks a liked cluster above a disliked cluster with as many ratings, for any user bias', () => {
  for (const scale of [
    [5, 1],
    [3, 0.5],
    [5, 3.5],
  ]) {
    const list = getTopItems(createUserHistory(getClusterItems(0, 12), getClusterItems(1, 12), scale), 'hybrid');
    expect(list.filter((item) => getCluster(item) === 0).length, String(scale)).toBeGreaterThanOrEqual(8);
  }
});

test.each([{ state: 'seen' }, { state: 'saved' }, { state: 'seen', liked: true }])(
  '%o is used as implicit feedback',
  (feedback) => {
    const list = getTopItems(
      buildUserHistory(new Map(getClusterItems(3, 5).map((item) => [item, feedback]))),
      'hybrid',
    );
    expect(list.filter((item) => getCluster(item) === 3).length).toBeGreaterThanOrEqual(8);
  },
);

test('a dismissal lowers the scores of similar items', () => {
  const liked = [...getClusterItems(0, 4), ...getClusterItems(2, 4)].map((item) => [
    item,
    { state: 'rated', rating: 5 },
  ]);
  const dismissed = getClusterItems(2, 8, 4).map((item) => [item, { state: 'dismissed' }]);
  const computeScoreMargin = (feedbackEntries) => {
    const scores = recommender
      .fit(buildUserHistory(new Map(feedbackEntries)))
      .getScorer('hybrid')!
      .scoreAll();
    return getClusterItems(2, 10, 12).reduce((sum, item) => sum + scores[item] - scores[item - 2], 0);
  };
  expect(computeScoreMargin([...liked, ...dismissed])).toBeLessThan(computeScoreMargin(liked));
});
