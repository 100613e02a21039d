import type { CsrMatrix } from '../../domain/sources.ts';
import { countColumnEntries, getRowCount } from '../../math/csr-matrix.ts';
import { POPULARITY_BAND_COUNT, type RatingStats } from './rating-stats.ts';

/** An item rated by at least this fraction of a group is a selected item, not a filler. */
const MIN_COMMON_ITEM_SHARE = 0.7;
/** Filler overlap relative to that of users who sample items by popularity. */
const MAX_OVERLAP_RATIO = 2;
const MAX_RESIDUAL_CORRELATION = 0.02;
/** In standard errors. */
const CORRELATION_Z_THRESHOLD = 2.5;
/** In standard errors; about 0.7 for shilling profiles. */
const MAX_MEDIAN_BIAS_Z_SCORE = 1;
/** Rounding generated ratings to the rating scale shifts their mean slightly. */
const ROUNDING_BIAS = 0.08;

type RatingsByItem = [item: number, ratings: number[]][];

function partitionItems({ indptr, indices, values }: CsrMatrix): { common: RatingsByItem; fillers: RatingsByItem } {
  const ratingsByItem = new Map<number, number[]>();
  indices.forEach(
    (item, index) => ratingsByItem.get(item)?.push(values[index]) ?? ratingsByItem.set(item, [values[index]]),
  );
  const isCommon = ([, ratings]: RatingsByItem[number]): boolean =>
    ratings.length >= MIN_COMMON_ITEM_SHARE * (indptr.length - 1);
  return {
    common: [...ratingsByItem].filter(isCommon),
    fillers: [...ratingsByItem].filter((itemRatings) => !isCommon(itemRatings)),
  };
}

function sumOverRatings(ratingsByItem: RatingsByItem, computeTerm: (item: number, rating: number) => number): number {
  return ratingsByItem.reduce(
    (total, [item, ratings]) => ratings.reduce((sum, value) => sum + computeTerm(item, value), total),
    0,
  );
}

/** Correlation between two members' ratings of the same item, after regressing out the item mean. */
function computeResidualCorrelation(ratingsByItem: RatingsByItem, pairCount: number, { means }: RatingStats): number {
  const count = sumOverRatings(ratingsByItem, () => 1);
  const [meanX, meanY] = [
    sumOverRatings(ratingsByItem, (item) => means[item]) / count,
    sumOverRatings(ratingsByItem, (_, rating) => rating) / count,
  ];
  const covariance = sumOverRatings(ratingsByItem, (item, rating) => (means[item] - meanX) * (rating - meanY));
  const slope = covariance / sumOverRatings(ratingsByItem, (item) => (means[item] - meanX) ** 2) || 0;
  const computeResidual = (item: number, rating: number): number => rating - meanY - slope * (means[item] - meanX);
  const sumOfSquares = sumOverRatings(ratingsByItem, (item, rating) => computeResidual(item, rating) ** 2);
  const sumOfProducts = ratingsByItem.reduce(
    (total, itemRatings) => total + sumOverRatings([itemRatings], computeResidual) ** 2,
    -sumOfSquares,
  );
  return sumOfProducts / pairCount / (sumOfSquares / count);
}

/** Genuine users in a niche rate the same filler items, or rate them similarly. Shilling profiles do neither. */
export function hasSharedPreferences(group: CsrMatrix, stats: RatingStats): boolean {
  const userCount = getRowCount(group);
  const { common, fillers } = partitionItems(group);
  // The top popularity band is excluded, because a bandwagon attack rates those items deliberately.
  const nicheItems = common.filter(([item]) => stats.bands[item] < POPULARITY_BAND_COUNT - 1);
  const count = sumOverRatings(fillers, () => 1);
  if (count <= sumOverRatings(nicheItems, () => 1)) return true;

  const pairCount = fillers.reduce((total, [, { length }]) => total + length * (length - 1), 0);
  if (pairCount > MAX_OVERLAP_RATIO * count * count * (1 - 1 / userCount) * stats.collisionProbability) return true;
  return (
    computeResidualCorrelation(fillers, pairCount, stats) >
    Math.max(MAX_RESIDUAL_CORRELATION, CORRELATION_Z_THRESHOLD / Math.sqrt(pairCount / 2))
  );
}

/** Z-score of a user's bias, from the sum and the sum of squares of `count` residuals. */
function computeBiasZScore(count: number, residualSum: number, sumOfSquares: number): number {
  return sumOfSquares > 0 ? (Math.abs(residualSum) - ROUNDING_BIAS * count) / Math.sqrt(sumOfSquares) : 0;
}

/**
 * Genuine users each have a rating bias. Shilling profiles all center on the global mean, or all on the item means.
 * This runs for hundreds of groups on a large dataset, so it uses plain loops.
 */
export function hasUserBiases(group: CsrMatrix, { means, globalMean }: RatingStats): boolean {
  const { indptr, indices, values } = group;
  const userCount = getRowCount(group);
  const counts = countColumnEntries(group, means.length);
  const [globalZScores, itemZScores] = [new Float64Array(userCount), new Float64Array(userCount)];
  for (let user = 0; user < userCount; user++) {
    let count = 0;
    let globalResidualSum = 0;
    let globalSumOfSquares = 0;
    let itemResidualSum = 0;
    let itemSumOfSquares = 0;
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++) {
      if (counts[indices[index]] >= MIN_COMMON_ITEM_SHARE * userCount) continue;
      const globalResidual = values[index] - globalMean;
      const itemResidual = values[index] - means[indices[index]];
      count++;
      globalResidualSum += globalResidual;
      globalSumOfSquares += globalResidual * globalResidual;
      itemResidualSum += itemResidual;
      itemSumOfSquares += itemResidual * itemResidual;
    }
    globalZScores[user] = computeBiasZScore(count, globalResidualSum, globalSumOfSquares);
    itemZScores[user] = computeBiasZScore(count, itemResidualSum, itemSumOfSquares);
  }
  return [globalZScores, itemZScores].every((zScores) => zScores.sort()[userCount >> 1] > MAX_MEDIAN_BIAS_Z_SCORE);
}
