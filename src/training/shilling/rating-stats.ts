import type { CsrMatrix } from '../../domain/sources.ts';

/** Ratings are binned into the integer levels 1 to 5. */
export const RATING_LEVEL_COUNT = 5;
export const POPULARITY_BAND_COUNT = 16;

/** Half-integer ratings round up: the top level holds 4.5 and 5, and the bottom level everything below 1.5. */
export function getRatingLevel(rating: number): number {
  const level = (rating - 0.5) | 0;
  return level < RATING_LEVEL_COUNT ? level : RATING_LEVEL_COUNT - 1;
}

/** Per-item rating statistics over all users. */
export interface RatingStats {
  counts: Uint32Array;
  /** Indexed by `item * RATING_LEVEL_COUNT + level`. */
  levelCounts: Uint32Array;
  means: Float32Array;
  globalMean: number;
  /** Popularity band of each item. Bands hold equal numbers of rated items, least rated first. */
  bands: Uint8Array;
  /** Probability that two items sampled by popularity are the same. It is an upper bound for uniform sampling. */
  collisionProbability: number;
}

export function computeRatingStats({ indices, values }: CsrMatrix, itemCount: number): RatingStats {
  const levelCounts = new Uint32Array(itemCount * RATING_LEVEL_COUNT);
  const sums = new Float64Array(itemCount);
  for (let index = 0; index < indices.length; index++) {
    levelCounts[indices[index] * RATING_LEVEL_COUNT + getRatingLevel(values[index])]++;
    sums[indices[index]] += values[index];
  }
  const counts = new Uint32Array(itemCount);
  levelCounts.forEach((count, cell) => (counts[Math.floor(cell / RATING_LEVEL_COUNT)] += count));
  const ratedItems = Uint32Array.from(counts.keys())
    .filter((item) => counts[item] > 0)
    .sort((a, b) => counts[a] - counts[b] || a - b);
  const bands = new Uint8Array(itemCount);
  ratedItems.forEach((item, rank) => (bands[item] = (rank * POPULARITY_BAND_COUNT) / ratedItems.length));
  const means = Float32Array.from(sums, (sum, item) => sum / Math.max(1, counts[item]));
  const globalMean = sums.reduce((total, sum) => total + sum, 0) / indices.length;
  const collisionProbability = counts.reduce((sum, count) => sum + (count / indices.length) ** 2, 0);
  return { counts, levelCounts, means, globalMean, bands, collisionProbability };
}
