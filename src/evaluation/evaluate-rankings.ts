import type { MetricName, Metrics } from '../domain/evaluation.ts';
import type { ModelName } from '../domain/recommendation.ts';
import type { RatingMatrix } from '../domain/sources.ts';
import type { UserHistory } from '../recommender/models/user-history.ts';
import { computeListDiversity, computeListNovelty, findExpectedItems } from '../recommender/ranking/list-stats.ts';
import { buildUnseenMask, requireScorer } from '../recommender/ranking/rank-items.ts';
import type { Recommender, UserContext } from '../recommender/ranking/recommender.ts';
import { computeKendallTau, computeSpearman } from './metrics/correlation.ts';
import { buildHeadMask, CoverageAccumulator } from './metrics/coverage.ts';
import {
  computeGradedNdcg,
  computeRankingMetrics,
  computeRecall,
  computeRScore,
  computeSerendipity,
  getLikedItems,
  type TestRatings,
} from './metrics/ranking.ts';
import { getOrderingScores, getRankedItems } from './model-outputs.ts';
import { computeMean, RunningMeans } from './running-means.ts';
import { getRatingsByItem } from './splits.ts';

/** One user's test data, shared by all models. */
interface TestCase {
  history: UserHistory;
  testRatings: TestRatings;
  likes: Set<number>;
  baselineItems: Set<number>;
  /** Head and tail items are ranked separately, since few tail items reach a list over all items. */
  segments: Record<'head' | 'tail', { allowed: Uint8Array; likes: Set<number> }>;
}

function createTestCase(
  recommender: Recommender,
  history: UserHistory,
  testRatings: TestRatings,
  isHead: Uint8Array,
): TestCase {
  const likes = getLikedItems(testRatings);
  const userContext = recommender.fit(history);
  const unseenMask = buildUnseenMask(userContext);
  const createSegment = (headFlag: number): TestCase['segments']['head'] => {
    const allowed = unseenMask.slice();
    for (let item = 0; item < allowed.length; item++) if (isHead[item] !== headFlag) allowed[item] = 0;
    return { allowed, likes: new Set([...likes].filter((item) => isHead[item] === headFlag)) };
  };
  return {
    history,
    testRatings,
    likes,
    baselineItems: findExpectedItems(userContext, unseenMask),
    segments: { head: createSegment(1), tail: createSegment(0) },
  };
}

function evaluateRanking(
  userContext: UserContext,
  model: ModelName,
  list: number[],
  topN: number,
  testCase: TestCase,
): Metrics {
  const { recommender } = userContext;
  const { history, testRatings, likes, baselineItems, segments } = testCase;
  const [head, tail] = [segments.head, segments.tail].map(({ allowed: candidateMask, likes }) =>
    likes.size > 0
      ? computeRankingMetrics(getRankedItems(userContext, { model, topN, candidateMask }), likes, topN)
      : undefined,
  );
  const [orderingScores, actualRatings] = [
    getOrderingScores(userContext, model, [...testRatings.keys()]),
    [...testRatings.values()],
  ];
  // A model that scores all items equally gets a correlation of zero instead of being skipped.
  const hasDistinctRatings = new Set(actualRatings).size > 1;
  return {
    ...computeRankingMetrics(list, likes, topN),
    ndcgByStars: computeGradedNdcg(list, testRatings, topN),
    rScore: computeRScore(list, testRatings, computeMean(history.ratings.length > 0 ? history.ratings : actualRatings)),
    spearman: hasDistinctRatings ? computeSpearman(orderingScores, actualRatings) || 0 : undefined,
    kendall: hasDistinctRatings ? computeKendallTau(orderingScores, actualRatings) || 0 : undefined,
    headNdcg: head?.ndcg,
    headRecall: head?.recall,
    tailNdcg: tail?.ndcg,
    tailRecall: tail?.recall,
    weightedRecall: computeRecall(list, likes, (item) => 1 / recommender.itemStats.popularity[item]),
    novelty: computeListNovelty(recommender, list),
    serendipity: likes.size > 0 ? computeSerendipity(list, likes, baselineItems, topN) : undefined,
    diversity: computeListDiversity(recommender, list),
  };
}

export interface RankingEvaluationOptions {
  models: readonly ModelName[];
  users: Uint32Array;
  /** Returns the history of a user, with training ratings only. */
  getHistory: (user: number) => UserHistory;
  topN: number;
  clock: () => number;
  onProgress: (fraction: number) => void;
}

export interface RankingEvaluation {
  metrics: Metrics;
  ndcgByUser: Map<number, number>;
}

/**
 * Ranks items for each user with each model, as the app does, and evaluates the lists against `test`. Results are in
 * the order of `models`.
 */
export function evaluateRankings(
  recommender: Recommender,
  test: RatingMatrix,
  options: RankingEvaluationOptions,
): RankingEvaluation[] {
  const { models, users, getHistory, topN, clock, onProgress } = options;
  const isHead = buildHeadMask(recommender.itemStats.counts);
  const accumulators = models.map((model) => ({
    model,
    means: new RunningMeans<MetricName>(),
    coverage: new CoverageAccumulator(isHead.length, topN),
    ndcgByUser: new Map<number, number>(),
  }));
  users.forEach((user, completedCount) => {
    const testCase = createTestCase(recommender, getHistory(user), getRatingsByItem(test, user), isHead);
    for (const { model, means, coverage, ndcgByUser } of accumulators) {
      // Each model gets a new user context, so that its timing does not benefit from another model's cached results.
      const startTimeMs = clock();
      const userContext = recommender.fit(testCase.history);
      const list = getRankedItems(userContext, { model, topN });
      const listMilliseconds = clock() - startTimeMs;
      const metrics = evaluateRanking(userContext, model, list, topN, testCase);
      means.add({ ...metrics, listMilliseconds });
      if (metrics.ndcg !== undefined) ndcgByUser.set(user, metrics.ndcg);
      const scorer = requireScorer(userContext, model);
      coverage.add(scorer.getRetrievalScores?.() ?? scorer.scoreAll(), list);
    }
    onProgress(completedCount / users.length);
  });
  return accumulators.map(({ means, coverage, ndcgByUser }) => ({
    metrics: { ...means.values, ...coverage.metrics },
    ndcgByUser,
  }));
}
