import { sum } from 'd3-array';
import { computeDcg, computeNdcg } from '../../math/dcg.ts';
import { MIN_LIKED_RATING } from '../../recommender/models/user-history.ts';

/** A user's held-out ratings, by item. */
export type TestRatings = ReadonlyMap<number, number>;

/** Number of ranks over which the probability of being viewed halves. */
const HALF_LIFE_RANKS = 5;

export function getLikedItems(testRatings: TestRatings): Set<number> {
  return new Set([...testRatings.keys()].filter((item) => (testRatings.get(item) ?? 0) >= MIN_LIKED_RATING));
}

/** Weighted fraction of `relevantItems` in `list`. NaN if `relevantItems` is empty. */
export function computeRecall(
  list: readonly number[],
  relevantItems: ReadonlySet<number>,
  getWeight: (item: number) => number = () => 1,
): number {
  const sumWeights = (items: readonly number[]): number => sum(items, (item) => getWeight(item));
  return sumWeights(list.filter((item) => relevantItems.has(item))) / sumWeights([...relevantItems]);
}

export interface RankingMetrics {
  ndcg: number;
  dcg: number;
  precision: number;
  recall: number;
}

/** A liked item has relevance 1, so its gain is 2^1 - 1. Returns undefined if `likes` is empty. */
export function computeRankingMetrics(
  list: readonly number[],
  likes: ReadonlySet<number>,
  topN: number,
): RankingMetrics | undefined {
  if (likes.size === 0) return undefined;
  const gains = list.map((item) => Number(likes.has(item)));
  return {
    ndcg: computeNdcg(gains, new Float64Array(likes.size).fill(1), topN),
    dcg: computeDcg(gains),
    precision: gains.filter(Boolean).length / topN,
    recall: computeRecall(list, likes),
  };
}

/** nDCG with the rating as relevance, so the gain is 2^rating - 1. */
export function computeGradedNdcg(list: readonly number[], testRatings: TestRatings, topN: number): number {
  const getGain = (item: number): number => 2 ** (testRatings.get(item) ?? 0) - 1;
  return computeNdcg(list.map(getGain), [...testRatings.keys()].map(getGain), topN);
}

/** sum of max(rating - meanRating, 0) / 2^((rank - 1) / HALF_LIFE_RANKS) */
export function computeRScore(list: readonly number[], testRatings: TestRatings, meanRating: number): number {
  return list.reduce(
    (sum, item, index) => sum + Math.max((testRatings.get(item) ?? 0) - meanRating, 0) / 2 ** (index / HALF_LIFE_RANKS),
    0,
  );
}

/** Fraction of the `topN` positions that hold a liked item not in `baselineItems`. */
export function computeSerendipity(
  list: readonly number[],
  likes: ReadonlySet<number>,
  baselineItems: ReadonlySet<number>,
  topN: number,
): number {
  return list.filter((item) => likes.has(item) && !baselineItems.has(item)).length / topN;
}

/** Recall of the items that the user rated later (`future`) minus recall of those already known (`past`). */
export function computeTemporalNovelty(
  list: readonly number[],
  future: ReadonlySet<number>,
  past: ReadonlySet<number>,
): number {
  return computeRecall(list, future) - computeRecall(list, past);
}

/** Fraction of `later` that is not in `earlier`. */
export function computeListChange(earlier: readonly number[], later: readonly number[]): number {
  return 1 - computeRecall(earlier, new Set(later));
}
