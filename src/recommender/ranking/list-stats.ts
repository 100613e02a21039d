import { mean } from 'd3-array';
import type { ListStats } from '../../domain/recommendation.ts';
import { computeContentSimilarity } from '../../math/content-features.ts';
import { selectTopK } from '../../math/top-k.ts';
import { gatherValues } from '../models/scores.ts';
import { requireScorer, selectTopCandidates, takeAllowedItems } from './rank-items.ts';
import type { Recommender, UserContext } from './recommender.ts';

/** The number of the content model's top items that count as expected, for serendipity. */
const EXPECTED_ITEM_COUNT = 100;
const MIN_PREDICTED_LIKE = 3.5;
const POPULAR_POOL_MULTIPLIER = 5;

export function computeListNovelty({ itemStats }: Recommender, list: readonly number[]): number {
  return mean(list, (item) => -Math.log2(itemStats.popularity[item])) ?? 0;
}

export function computeListDiversity({ features }: Recommender, list: readonly number[]): number {
  if (list.length < 2) return 0;
  let similaritySum = 0;
  for (let second = 1; second < list.length; second++) {
    for (let first = 0; first < second; first++)
      similaritySum += computeContentSimilarity(features, list[first], list[second]);
  }
  return 1 - similaritySum / ((list.length * (list.length - 1)) / 2);
}

/**
 * Returns what the content model alone would recommend. Thousands of long-tail items share any user's genres and
 * dominate its list, so its top items among the popular ones are included too.
 */
export function findExpectedItems(
  userContext: UserContext,
  candidateMask: Uint8Array,
  count = EXPECTED_ITEM_COUNT,
): Set<number> {
  const { popularity, getPopularItems } = userContext.recommender.itemStats;
  const scores = requireScorer(userContext, 'content').scoreAll();
  // In descending popularity, so that popular items win ties; with an empty history all scores tie.
  const popularItems = takeAllowedItems(getPopularItems(), candidateMask, POPULAR_POOL_MULTIPLIER * count);
  const topPopularItems = selectTopK(gatherValues(scores, popularItems), count).map((index) => popularItems[index]);
  return new Set([...selectTopCandidates(scores, candidateMask, popularity, count), ...topPopularItems]);
}

/** Returns the best-liked candidates, which need no history: at least `minCount`, and all that count as expected. */
export function selectPopularItems(
  { recommender, getScorer }: UserContext,
  candidateMask: Uint8Array,
  minCount: number,
): number[] {
  const { popularity } = recommender.itemStats;
  const scores = getScorer('popularity')?.scoreAll() ?? popularity;
  return [...selectTopCandidates(scores, candidateMask, popularity, Math.max(EXPECTED_ITEM_COUNT, minCount))];
}

/**
 * Returns the items that do not count toward the serendipity of `list`: those that the content model or popularity would
 * have offered, and those that the user is not predicted to like. `popularItems` is from `selectPopularItems`.
 */
export function findNonSerendipitousItems(
  userContext: UserContext,
  candidateMask: Uint8Array,
  list: readonly number[],
  popularItems: readonly number[],
): Set<number> {
  const predictor = userContext.getScorer('rating-mf');
  return new Set([
    ...findExpectedItems(userContext, candidateMask),
    ...popularItems,
    ...list.filter((item) => (predictor?.predict?.(item).rating ?? Infinity) < MIN_PREDICTED_LIKE),
  ]);
}

export function computeListStats(
  recommender: Recommender,
  list: readonly number[],
  expectedItems: Set<number>,
): ListStats {
  return {
    novelty: computeListNovelty(recommender, list),
    diversity: computeListDiversity(recommender, list),
    serendipity: list.filter((item) => !expectedItems.has(item)).length / Math.max(list.length, 1),
  };
}
