import type { RecommendedItem } from '../../../domain/recommendation.ts';

/** One more expected star multiplies an item's weight by this factor. */
const WEIGHT_RATIO_PER_STAR = 8;

/**
 * Returns `items` in a random order weighted by the user's own rating or else the predicted
 * rating. If an item has neither, rank n has a weight of 1 / n instead.
 */
export function sampleDrawOrder(
  items: readonly RecommendedItem[],
  getOwnRating: (itemId: string) => number | undefined,
  getRandom = Math.random,
): RecommendedItem[] {
  const ratings = items.map(({ id, prediction }) => getOwnRating(id) ?? prediction?.rating ?? NaN);
  const weights = ratings.some(Number.isNaN)
    ? ratings.map((_, index) => 1 / (index + 1))
    : ratings.map((rating) => WEIGHT_RATIO_PER_STAR ** rating);
  // Sorting by exponential variates is weighted sampling without replacement.
  return items
    .map((item, index) => ({ item, sortKey: -Math.log(getRandom()) / weights[index] }))
    .sort((a, b) => a.sortKey - b.sortKey)
    .map(({ item }) => item);
}
