import type { CsrMatrix } from '../../domain/sources.ts';
import { getRowCount } from '../../math/csr-matrix.ts';
import { getRatingLevel, POPULARITY_BAND_COUNT, RATING_LEVEL_COUNT, type RatingStats } from './rating-stats.ts';

/**
 * Signals of a shilling profile. Some genuine users show each, so no single signal flags a user.
 * - `randomSelection`: selects many items independently of their popularity.
 * - `fullyRandomSelection`: selects all items that way. It is rare enough to detect a few users in a small dataset.
 * - `randomRatings`: rates items independently of how other users rate them.
 * - `zeroBias`: has no rating bias, like a profile that copies the item means.
 */
export const SHILLING_SIGNALS = ['randomSelection', 'fullyRandomSelection', 'randomRatings', 'zeroBias'] as const;

export type ShillingSignal = (typeof SHILLING_SIGNALS)[number];

/** Scores by signal and user: present above `SIGNAL_PRESENT_THRESHOLD`, absent below `SIGNAL_ABSENT_THRESHOLD`. */
export type SignalScores = Record<ShillingSignal, Float32Array>;

export const SIGNAL_PRESENT_THRESHOLD = 1;
export const SIGNAL_ABSENT_THRESHOLD = -2;

/** Pseudo-count that shrinks an item's rating distribution toward the global distribution. */
const PRIOR_RATING_COUNT = 20;
/** Histories are bucketed by the base-2 logarithm of their length, since long ones exhaust the popular items. */
const LENGTH_BUCKET_COUNT = 24;

const getLengthBucket = (length: number): number => Math.min(LENGTH_BUCKET_COUNT - 1, 31 - Math.clz32(length));

/** For each item and level: log P(level | any item) / P(level | this item). */
function computeRatingLogRatios({ counts, levelCounts }: RatingStats, ratingCount: number): Float32Array {
  const shares = new Float64Array(RATING_LEVEL_COUNT);
  levelCounts.forEach((count, cell) => (shares[cell % RATING_LEVEL_COUNT] += count / ratingCount));
  return Float32Array.from(levelCounts, (count, cell) => {
    const share = shares[cell % RATING_LEVEL_COUNT];
    // Leave-one-out: the rating being scored is excluded from its item's count.
    const itemProbability =
      (count - 1 + PRIOR_RATING_COUNT * share) /
      (counts[Math.floor(cell / RATING_LEVEL_COUNT)] - 1 + PRIOR_RATING_COUNT);
    return count > 0 ? Math.log(share / itemProbability) : 0;
  });
}

/**
 * For each user:
 * log P(items | half are sampled uniformly) / P(items | a genuine history of that length), and
 * log P(items | all are sampled uniformly) / P(items | half are).
 */
function computeSelectionScores(
  { indptr }: CsrMatrix,
  bandCounts: Uint32Array,
): Pick<SignalScores, 'randomSelection' | 'fullyRandomSelection'> {
  const userCount = getRowCount({ indptr });
  const getUserBucket = (user: number): number => Math.max(0, getLengthBucket(indptr[user + 1] - indptr[user]));
  const bandCountsByBucket = Array.from({ length: LENGTH_BUCKET_COUNT }, () =>
    new Float64Array(POPULARITY_BAND_COUNT).fill(1),
  );
  for (let user = 0; user < userCount; user++) {
    const row = bandCountsByBucket[getUserBucket(user)];
    for (let band = 0; band < POPULARITY_BAND_COUNT; band++)
      row[band] += bandCounts[user * POPULARITY_BAND_COUNT + band];
  }
  const uniformShare = 1 / POPULARITY_BAND_COUNT;
  function sumLogRatios(computeRatio: (observedShare: number) => number): Float32Array {
    const weights = bandCountsByBucket.map((row) => {
      const total = row.reduce((sum, count) => sum + count, 0);
      return row.map((count) => Math.log(computeRatio(count / total)));
    });
    const scores = new Float32Array(userCount);
    for (let user = 0; user < userCount; user++) {
      const row = weights[getUserBucket(user)];
      let sum = 0;
      for (let band = 0; band < POPULARITY_BAND_COUNT; band++)
        sum += row[band] * bandCounts[user * POPULARITY_BAND_COUNT + band];
      scores[user] = sum;
    }
    return scores;
  }
  return {
    randomSelection: sumLogRatios((share) => (share + uniformShare) / 2 / share),
    fullyRandomSelection: sumLogRatios((share) => uniformShare / ((share + uniformShare) / 2)),
  };
}

export function computeSignalScores(ratings: CsrMatrix, stats: RatingStats): SignalScores {
  const { indptr, indices, values } = ratings;
  const { means, bands } = stats;
  const ratingLogRatios = computeRatingLogRatios(stats, indices.length);
  const [randomRatingScores, zeroBiasScores] = [
    new Float32Array(getRowCount(ratings)),
    new Float32Array(getRowCount(ratings)),
  ];
  const bandCounts = new Uint32Array(getRowCount(ratings) * POPULARITY_BAND_COUNT);
  for (let user = 0; user < randomRatingScores.length; user++) {
    let logRatioSum = 0;
    let residualSum = 0;
    let sumOfSquares = 0;
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++) {
      const item = indices[index];
      const residual = values[index] - means[item];
      bandCounts[user * POPULARITY_BAND_COUNT + bands[item]]++;
      logRatioSum += ratingLogRatios[item * RATING_LEVEL_COUNT + getRatingLevel(values[index])];
      residualSum += residual;
      sumOfSquares += residual * residual;
    }
    randomRatingScores[user] = logRatioSum;
    // The signal is present within 2 standard errors of zero bias, and absent beyond 3.5.
    zeroBiasScores[user] = sumOfSquares > 0 ? 5 - (2 * Math.abs(residualSum)) / Math.sqrt(sumOfSquares) : -Infinity;
  }
  return {
    ...computeSelectionScores(ratings, bandCounts),
    randomRatings: randomRatingScores,
    zeroBias: zeroBiasScores,
  };
}
