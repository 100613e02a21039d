import type { CsrMatrix } from '../../../domain/sources.ts';
import { uploadRatings, uploadRatingTable, type HeapRatings, type HeapRows } from '../../../math/heap-ratings.ts';
import { declareKernel, type HeapFloats, type HeapIndexes, type Kernels } from '../../../math/kernels.ts';
import { findTopProducts } from '../../../math/top-products.ts';
import { MIN_LIKED_RATING, toImplicitWeight, type UserHistory } from '../user-history.ts';

/** A shared rare item is far more informative than a shared popular one. */
const INVERSE_FREQUENCY_EXPONENT = 0.45;
const FREQUENCY_PRIOR_COUNT = 20;
/** Slightly below the cosine's 0.5, because users with longer histories are more informative. */
const NORM_EXPONENT = 0.45;
const SIMILARITY_EXPONENT = 2.5;

const addRatingRows =
  declareKernel<
    [
      indptr: HeapIndexes,
      ratings: HeapIndexes,
      table: HeapFloats,
      rows: HeapIndexes,
      scales: HeapFloats,
      count: number,
      sums: HeapFloats,
    ]
  >('addRatingRows');

export interface UserKnnIndex extends HeapRatings {
  kernels: Kernels;
  implicitWeightTable: HeapFloats;
  likeTable: HeapFloats;
  /** The normalization factor for each sampled user's dot product with the active user. */
  userScales: HeapFloats;
}

interface Neighbors {
  /** The weight of each of the active user's items in the similarity. */
  itemWeights: Float32Array;
  users: Uint32Array;
  similarities: Float32Array;
  /** Normalized to sum to 1. */
  userWeights: Float32Array;
}

export function uploadUserKnnIndex(kernels: Kernels, userRatings: CsrMatrix, itemCount: number): UserKnnIndex {
  const heapRatings = uploadRatings(kernels, userRatings, itemCount);
  const implicitWeightTable = uploadRatingTable(kernels, toImplicitWeight);
  const likeTable = uploadRatingTable(kernels, (rating) => Number(rating >= MIN_LIKED_RATING));
  const [table, ratings] = [implicitWeightTable.view, heapRatings.byUser.ratings.view];
  const scales = new Float32Array(heapRatings.byUser.rowCount).map((_, user) => {
    let sumOfSquares = 0;
    for (let index = userRatings.indptr[user]; index < userRatings.indptr[user + 1]; index++)
      sumOfSquares += table[ratings[index] & 255] ** 2;
    return sumOfSquares > 0 ? sumOfSquares ** -NORM_EXPONENT : 0;
  });
  return { ...heapRatings, kernels, implicitWeightTable, likeTable, userScales: kernels.upload(scales) };
}

export function sumRatingRows(
  kernels: Kernels,
  matrix: HeapRows,
  table: HeapFloats,
  rows: Uint32Array,
  scales: Float32Array,
  width: number,
): HeapFloats {
  const sums = kernels.allocateFloats(width);
  kernels.call(
    addRatingRows,
    matrix.indptr,
    matrix.ratings,
    table,
    kernels.upload(rows),
    kernels.upload(scales),
    rows.length,
    sums,
  );
  return sums;
}

export function findNearestUsers(
  knnIndex: UserKnnIndex,
  { items, implicitWeights }: UserHistory,
  neighborCount: number,
): Neighbors {
  const { kernels, byItem, itemCounts, implicitWeightTable, userScales } = knnIndex;
  const itemWeights = implicitWeights.map(
    (value, index) => value * (itemCounts[items[index]] + FREQUENCY_PRIOR_COUNT) ** -INVERSE_FREQUENCY_EXPONENT,
  );
  const { indexes: users, products: similarities } = kernels.withScope(() => {
    const overlaps = sumRatingRows(kernels, byItem, implicitWeightTable, items, itemWeights, userScales.length);
    return findTopProducts(kernels, overlaps, userScales, neighborCount);
  });
  const rawWeights = similarities.map((value) => value ** SIMILARITY_EXPONENT);
  const total = rawWeights.reduce((sum, value) => sum + value, 0);
  return {
    itemWeights,
    users,
    similarities,
    userWeights: rawWeights.map((value) => value / total),
  };
}
