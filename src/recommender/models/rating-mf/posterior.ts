import { BlockSumCache } from '../../../math/block-sum-cache.ts';
import type { Kernels } from '../../../math/kernels.ts';
import {
  computeRowProducts,
  solveSystem,
  sumTerms,
  sumWeightedRows,
  type HeapMatrix,
  type LinearSystem,
} from '../../../math/linear-algebra.ts';
import type { RatingHistory } from '../rating-predictor.ts';
import { gatherValues } from '../scores.ts';
import { FACTOR_COUNT, getImplicitScale, ITEM_BIAS_INDEX, USER_GAMMA_SHAPE, type RatingData } from './section.ts';

/** The model's item parameters, unpacked into the heap. */
export interface HeapItemParameters {
  kernels: Kernels;
  data: RatingData;
  means: HeapMatrix;
  variances: HeapMatrix;
  implicitFactors: HeapMatrix;
}

/** The normal posterior of a user's vector x, given their ratings. */
export interface UserPosterior {
  mean: Float32Array;
  /** The Cholesky factor of its precision matrix. */
  cholesky: Float32Array;
  /** The precision of the user's ratings, for an item with a relative precision of 1. */
  noisePrecision: number;
}

/** A history's sums of w y y', w (rating - mean) y, w var y and its items' implicit factors, in that order. */
export type RatingSums = BlockSumCache<[items: Uint32Array, ratings: Float32Array]>;

export function createRatingSums({ kernels, data, means, variances, implicitFactors }: HeapItemParameters): RatingSums {
  return new BlockSumCache((items, ratings) => {
    const weights = gatherValues(data.relativePrecisions, items);
    const rhsWeights = weights.map((weight, index) => weight * (ratings[index] - data.mean));
    const sums = new Float32Array((FACTOR_COUNT + 3) * FACTOR_COUNT);
    sums.set(sumTerms(kernels, means, { rows: items, weights, rhsWeights }));
    sums.set(sumWeightedRows(kernels, variances, items, weights), (FACTOR_COUNT + 1) * FACTOR_COUNT);
    sums.set(sumWeightedRows(kernels, implicitFactors, items, weights.fill(1)), (FACTOR_COUNT + 2) * FACTOR_COUNT);
    return sums;
  });
}

/**
 * With P the prior precisions, m the prior mean, n the noise precision and w an item's relative precision,
 * precision = P + n * sum of w (y y' + var y),   mean = precision^-1 (P m + n * sum of w (rating - mean) y).
 * The first solve uses the global noise precision, and its residuals give the user's own.
 */
export function computeUserPosterior(
  { kernels, data, means }: HeapItemParameters,
  ratingSums: RatingSums,
  { items, ratings }: RatingHistory,
): UserPosterior {
  const sums = ratingSums.getSum(items, ratings);
  const [vector, varianceSums, implicitSums] = [0, 1, 2].map((row) =>
    sums.subarray((FACTOR_COUNT + row) * FACTOR_COUNT, (FACTOR_COUNT + row + 1) * FACTOR_COUNT),
  );
  const likelihood = { matrix: sums, vector };
  const system = { matrix: new Float32Array(FACTOR_COUNT * FACTOR_COUNT), vector: new Float32Array(FACTOR_COUNT) };
  const prior = implicitSums.map((implicitSum, factorIndex) =>
    factorIndex === ITEM_BIAS_INDEX
      ? 1
      : getImplicitScale(items.length) * implicitSum + data.priorIntercept[factorIndex],
  );

  const buildSystem = (noisePrecision: number): LinearSystem => {
    const { matrix, vector } = system;
    for (let index = 0; index < matrix.length; index++) matrix[index] = noisePrecision * likelihood.matrix[index];
    for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++) {
      matrix[factorIndex * (FACTOR_COUNT + 1)] +=
        noisePrecision * varianceSums[factorIndex] + data.userPrecisions[factorIndex];
      vector[factorIndex] =
        noisePrecision * likelihood.vector[factorIndex] + data.userPrecisions[factorIndex] * prior[factorIndex];
    }
    return system;
  };

  const initialSystem = buildSystem(data.noisePrecision);
  const initialMean = solveSystem(kernels, initialSystem).solution;
  const fittedValues = computeRowProducts(kernels, means, initialMean, items);
  let squaredError = 0;
  for (let index = 0; index < items.length; index++)
    squaredError += data.relativePrecisions[items[index]] * (ratings[index] - data.mean - fittedValues[index]) ** 2;
  for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++) {
    const moment = likelihood.matrix[factorIndex * (FACTOR_COUNT + 1)] + varianceSums[factorIndex];
    squaredError +=
      varianceSums[factorIndex] * initialMean[factorIndex] ** 2 +
      moment / initialSystem.matrix[factorIndex * (FACTOR_COUNT + 1)];
  }
  const noisePrecision =
    (data.noisePrecision * (2 * USER_GAMMA_SHAPE + items.length)) /
    (2 * USER_GAMMA_SHAPE + data.noisePrecision * squaredError);
  const { solution, cholesky } = solveSystem(kernels, buildSystem(noisePrecision));
  return { mean: solution, cholesky, noisePrecision };
}
