import { decodeRating, type HeapRatings } from '../../math/heap-ratings.ts';

/** A bias is shrunk as if it had this many extra ratings at the mean. These are the values that Surprise uses. */
export const USER_DAMPING = 15;
const ITEM_DAMPING = 10;
const ITERATION_COUNT = 4;

export interface Biases {
  mean: number;
  byItem: Float32Array;
  byUser: Float32Array;
  /** The variance of the ratings after subtracting the mean and both biases. */
  variance: number;
}

export function computeUserBias(residualSum: number, count: number): number {
  return residualSum / (count + USER_DAMPING);
}

/** Fits the user biases given the item biases, then the item biases given the user biases. */
function updateBiases({ byUser: rows, itemCounts }: HeapRatings, biases: Biases): void {
  const [indptr, ratings] = [rows.indptr.view, rows.ratings.view];
  const { mean, byItem, byUser } = biases;
  const residualSums = new Float64Array(byItem.length);
  let sumOfSquares = 0;
  for (let user = 0; user < byUser.length; user++) {
    const [start, end] = [indptr[user], indptr[user + 1]];
    let sum = 0;
    for (let index = start; index < end; index++) sum += decodeRating(ratings[index]) - byItem[ratings[index] >>> 8];
    const expected = mean + (byUser[user] = computeUserBias(sum - mean * (end - start), end - start));
    for (let index = start; index < end; index++) {
      const residual = decodeRating(ratings[index]) - expected;
      residualSums[ratings[index] >>> 8] += residual;
      sumOfSquares += (residual - byItem[ratings[index] >>> 8]) ** 2;
    }
  }
  byItem.set(residualSums.map((residual, item) => residual / (itemCounts[item] + ITEM_DAMPING)));
  biases.variance = sumOfSquares / Math.max(ratings.length, 1);
}

/** Alternating least squares for rating = mean + user bias + item bias. */
export function fitDampedBiases(ratings: HeapRatings, mean: number): Biases {
  const biases = {
    mean,
    byItem: new Float32Array(ratings.byItem.rowCount),
    byUser: new Float32Array(ratings.byUser.rowCount),
    variance: 0,
  };
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) updateBiases(ratings, biases);
  return biases;
}
