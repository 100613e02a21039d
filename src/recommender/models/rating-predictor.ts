// Shared by the rating predictors: converts an estimate and its variance to a calibrated prediction interval.
import type { Prediction } from '../../domain/recommendation.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import { getRowCount } from '../../math/csr-matrix.ts';
import { decodeRating, type HeapRows } from '../../math/heap-ratings.ts';
import { createPositiveFloatsSchema, finiteNumberSchema } from '../../math/number-schemas.ts';
import { Random } from '../../math/random.ts';
import type { Model, UserScorer } from './model.ts';
import { gatherValues } from './scores.ts';
import type { UserHistory } from './user-history.ts';

/** The 80% target plus one percentage point of margin, because it is measured on a sample. */
const INTERVAL_COVERAGE = 0.81;
const NORMAL_INTERVAL_MULTIPLIER = 1.2816;
/** Intervals are calibrated separately for histories of at least each of these lengths. */
const HISTORY_LENGTH_BINS = [0, 1, 5, 20, 80, 250];
const MAX_USER_COUNT = 600;
const MAX_TEST_RATING_COUNT = 150;
/** At this user count, the measured multiplier and the normal distribution's have equal weight. */
const PRIOR_USER_COUNT = 15;
const MAX_RATING = 5;

export type RatingHistory = Pick<UserHistory, 'items' | 'ratings'>;

export interface RatingEstimates {
  /** Not clamped to the rating range. */
  ratings: Float32Array;
  /** The variance of the true rating around each estimate. */
  variances: Float32Array;
}

export interface RatingScorer extends UserScorer {
  predict(item: number): Prediction;
  predictMany(items: ArrayLike<number>): Prediction[];
  /** Accepts -1 for an item that is not in the catalog. */
  estimate(items: ArrayLike<number>): RatingEstimates;
}

export interface RatingPredictor extends Model {
  fit(history: RatingHistory): RatingScorer;
}

export interface RatingDistribution {
  mean: number;
  /** The minimum rating in the catalog's training data. */
  minRating: number;
  /** For each history length bin, the half-width of a prediction interval in standard deviations. */
  intervalMultipliers: Float32Array;
}

export const RATING_DISTRIBUTION_SCHEMA = {
  mean: finiteNumberSchema,
  minRating: finiteNumberSchema,
  intervalMultipliers: createPositiveFloatsSchema(HISTORY_LENGTH_BINS.length),
};

/** Returns the distribution of these ratings, with uncalibrated interval multipliers. */
export function computeRatingDistribution({ ratings: { view } }: HeapRows): RatingDistribution & { variance: number } {
  let [sum, sumOfSquares, minRating] = [0, 0, 1];
  for (let index = 0; index < view.length; index++) {
    const rating = decodeRating(view[index]);
    sum += rating;
    sumOfSquares += rating * rating;
    if (rating < minRating) minRating = rating;
  }
  const mean = sum / Math.max(view.length, 1);
  const variance = Math.max(sumOfSquares / Math.max(view.length, 1) - mean * mean, 0.01);
  return {
    mean,
    variance,
    minRating,
    intervalMultipliers: new Float32Array(HISTORY_LENGTH_BINS.length).fill(NORMAL_INTERVAL_MULTIPLIER),
  };
}

/** Returns the rated items of a history, with the index of each in the full history. */
export function selectRatedItems({ items, ratings }: RatingHistory): RatingHistory & { historyIndexes: Uint32Array } {
  const indexBuffer = new Uint32Array(items.length);
  let count = 0;
  for (let index = 0; index < indexBuffer.length; index++)
    if (!Number.isNaN(ratings[index])) indexBuffer[count++] = index;
  const historyIndexes = indexBuffer.subarray(0, count);
  if (count === items.length) return { items, ratings, historyIndexes };
  return {
    items: historyIndexes.map((index) => items[index]),
    ratings: gatherValues(ratings, historyIndexes),
    historyIndexes,
  };
}

const getHistoryBin = (historyLength: number): number =>
  HISTORY_LENGTH_BINS.findLastIndex((minLength) => historyLength >= minLength);

/** Returns the prediction methods of a `RatingScorer`. */
export function createPredictionMethods(
  distribution: RatingDistribution,
  rated: RatingHistory,
  estimate: RatingScorer['estimate'],
): Pick<RatingScorer, 'predict' | 'predictMany' | 'estimate'> {
  const intervalMultiplier = distribution.intervalMultipliers[getHistoryBin(rated.items.length)];
  const minRating = rated.ratings.reduce((minimum, rating) => Math.min(minimum, rating), distribution.minRating);
  const clampRating = (rating: number): number => Math.min(Math.max(rating, minRating), MAX_RATING);
  const predictMany = (items: ArrayLike<number>): Prediction[] => {
    const { ratings, variances } = estimate(items);
    const results: Prediction[] = [];
    for (let index = 0; index < ratings.length; index++) {
      const [clampedRating, margin] = [clampRating(ratings[index]), intervalMultiplier * Math.sqrt(variances[index])];
      results.push({
        rating: clampedRating,
        low: clampRating(clampedRating - margin),
        high: clampRating(clampedRating + margin),
      });
    }
    return results;
  };
  return { estimate, predictMany, predict: (item) => predictMany([item])[0] };
}

/** Measures, on held-out users, the interval multipliers at which the prediction intervals cover 80% of ratings. */
export function calibrateIntervals(
  model: RatingPredictor,
  { indptr, indices, values }: CsrMatrix,
  seed: number,
): Float32Array {
  const random = new Random(seed);
  const standardizedErrors = HISTORY_LENGTH_BINS.map((): number[] => []);
  const userCounts = HISTORY_LENGTH_BINS.map(() => 0);
  for (let user = 0; user < Math.min(getRowCount({ indptr }), MAX_USER_COUNT); user++) {
    const order = random.createPermutation(indptr[user + 1] - indptr[user]).map((index) => indptr[user] + index);
    const testIndexes = order.subarray(0, Math.min(Math.ceil(order.length / 5), MAX_TEST_RATING_COUNT));
    const remainingIndexes = order.subarray(testIndexes.length);
    HISTORY_LENGTH_BINS.forEach((minLength, bin) => {
      if (remainingIndexes.length < minLength) return;
      userCounts[bin]++;
      const limit = HISTORY_LENGTH_BINS.at(bin + 1);
      const inputIndexes = remainingIndexes.subarray(0, limit && minLength + random.nextInt(limit - minLength));
      const scorer = model.fit({
        items: inputIndexes.map((index) => indices[index]),
        ratings: gatherValues(values, inputIndexes),
      });
      const { ratings, variances } = scorer.estimate(testIndexes.map((index) => indices[index]));
      testIndexes.forEach((index, testPosition) => {
        standardizedErrors[bin].push(
          Math.abs(values[index] - Math.min(ratings[testPosition], MAX_RATING)) / Math.sqrt(variances[testPosition]),
        );
      });
    });
  }
  return Float32Array.from(standardizedErrors, (binErrors, bin) => {
    const measuredMultiplier =
      new Float32Array(binErrors).sort().at(Math.floor(INTERVAL_COVERAGE * binErrors.length)) ?? 0;
    return (
      (measuredMultiplier * userCounts[bin] + NORMAL_INTERVAL_MULTIPLIER * PRIOR_USER_COUNT) /
      (userCounts[bin] + PRIOR_USER_COUNT)
    );
  });
}
