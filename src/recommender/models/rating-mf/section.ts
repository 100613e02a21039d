import * as v from 'valibot';
import type { SectionSpec } from '../../../domain/catalog.ts';
import {
  createFiniteFloatsSchema,
  createPositiveFloatsSchema,
  positiveNumberSchema,
} from '../../../math/number-schemas.ts';
import { createQuantizedSchema, dequantizeMatrix, type QuantizedMatrix } from '../../../math/quantization.ts';
import { RATING_DISTRIBUTION_SCHEMA, type RatingDistribution } from '../rating-predictor.ts';

// A rating is mean + x.y + noise. A user's x is [1, user bias, factors...] and an item's y is [item bias, 1,
// factors...].
export const FACTOR_COUNT = 32;
export const ITEM_BIAS_INDEX = 0;
export const USER_BIAS_INDEX = 1;

/** The prior precision of an element that is fixed at 1, to multiply the other side's bias. */
export const FIXED_PRECISION = 1e12;

/** The shapes of the gamma priors on relative precision, which varies much more between users than between items. */
export const USER_GAMMA_SHAPE = 5;
export const ITEM_GAMMA_SHAPE = 30;

/** Per-item arrays have one extra row, for any item that is not in the catalog. */
export interface RatingData extends RatingDistribution {
  /** A rating's precision is this value times the relative precisions of the user and of the item (`relativePrecisions`). */
  noisePrecision: number;
  /** Excludes the two bias elements. */
  factors: QuantizedMatrix;
  biases: Float32Array;
  relativePrecisions: Float32Array;
  /** The posterior precision of an item's element k is itemPrecisions[k] + weightSums * userMoments[k]. */
  weightSums: Float32Array;
  itemPrecisions: Float32Array;
  userMoments: Float32Array;
  /**
   * Implicit factors, as in SVD++: a user's prior mean is `priorIntercept` plus the scaled sum of these rows for the items that
   * they rated.
   */
  implicitFactors: QuantizedMatrix;
  priorIntercept: Float32Array;
  userPrecisions: Float32Array;
}

export const RATING_MF_SECTION: SectionSpec<RatingData> = {
  name: 'rating-mf',
  version: 1,
  createSchema: (itemCount) =>
    v.pipe(
      v.object({
        ...RATING_DISTRIBUTION_SCHEMA,
        noisePrecision: positiveNumberSchema,
        factors: createQuantizedSchema(itemCount + 1),
        biases: createFiniteFloatsSchema(itemCount + 1),
        relativePrecisions: createPositiveFloatsSchema(itemCount + 1),
        weightSums: createFiniteFloatsSchema(itemCount + 1),
        itemPrecisions: createPositiveFloatsSchema(FACTOR_COUNT),
        userMoments: createPositiveFloatsSchema(FACTOR_COUNT),
        implicitFactors: createQuantizedSchema(itemCount),
        priorIntercept: createFiniteFloatsSchema(FACTOR_COUNT),
        userPrecisions: createPositiveFloatsSchema(FACTOR_COUNT),
      }),
      v.check(
        ({ factors, implicitFactors, weightSums }) =>
          factors.width === FACTOR_COUNT &&
          implicitFactors.width === FACTOR_COUNT &&
          weightSums.every((value) => value >= 0),
      ),
    ),
};

export function getImplicitScale(ratingCount: number): number {
  return 1 / Math.sqrt(ratingCount + 10);
}

/** Writes each item's full vector y to `output`. */
export function unpackMeans(
  { factors, biases }: RatingData,
  output: Float32Array,
  startRow = 0,
  endRow = biases.length,
  outputRow = startRow,
): void {
  dequantizeMatrix(factors, output, startRow, endRow, outputRow);
  for (let item = startRow, start = outputRow * FACTOR_COUNT; item < endRow; item++, start += FACTOR_COUNT) {
    output[start + ITEM_BIAS_INDEX] = biases[item];
    output[start + USER_BIAS_INDEX] = 1;
  }
}

export function unpackVariances(
  { weightSums, itemPrecisions, userMoments }: RatingData,
  output: Float32Array,
  startRow = 0,
  endRow = weightSums.length,
  outputRow = startRow,
): void {
  for (let item = startRow, index = outputRow * FACTOR_COUNT; item < endRow; item++) {
    for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++)
      output[index++] = 1 / (itemPrecisions[factorIndex] + weightSums[item] * userMoments[factorIndex]);
  }
}
