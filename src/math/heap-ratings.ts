import type { CsrMatrix } from '../domain/sources.ts';
import { InputError } from '../util/errors.ts';
import { buildIndptr, countColumnEntries, getRowCount } from './csr-matrix.ts';
import type { HeapFloats, HeapIndexes, Kernels } from './kernels.ts';

const CODES_PER_RATING_UNIT = 50;
const MAX_ROW_COUNT = 2 ** 24;

/**
 * Row r is `ratings[indptr[r]]` up to `ratings[indptr[r + 1]]`, in column order. A packed rating is one u32: the column
 * index in the upper 24 bits, and the rating times 50 in the lowest byte (see src/kernels/shared/ratings.ts).
 */
export interface HeapRows {
  rowCount: number;
  indptr: HeapIndexes;
  ratings: HeapIndexes;
}

export interface HeapRatings {
  byUser: HeapRows;
  byItem: HeapRows;
  /** The rating count of each item. */
  itemCounts: Uint32Array;
}

export function decodeRating(packedRating: number): number {
  return (packedRating & 255) / CODES_PER_RATING_UNIT;
}

/**
 * Uploads the ratings to the heap by user and by item, at eight bytes per rating in total.
 * @param excludedUsers Users who get no row. The others keep their order.
 */
export function uploadRatings(
  kernels: Kernels,
  rows: CsrMatrix,
  itemCount: number,
  excludedUsers: Iterable<number> = [],
): HeapRatings {
  if (Math.max(getRowCount(rows), itemCount) > MAX_ROW_COUNT) {
    throw new InputError('Hushpick can learn from at most 16 million raters and 16 million items.');
  }
  const { indptr, indices, values } = rows;
  const itemCounts = countColumnEntries(rows, itemCount);
  const excludedUserSet = new Set(excludedUsers);
  for (const user of excludedUserSet)
    for (let index = indptr[user]; index < indptr[user + 1]; index++) itemCounts[indices[index]]--;
  const writeOffsets = buildIndptr(itemCounts);
  const [userCount, ratingCount] = [getRowCount(rows) - excludedUserSet.size, writeOffsets[itemCount]];
  const byUser = {
    rowCount: userCount,
    indptr: kernels.allocateIndexes(userCount + 1),
    ratings: kernels.allocateIndexes(ratingCount),
  };
  const byItem = {
    rowCount: itemCount,
    indptr: kernels.upload(writeOffsets),
    ratings: kernels.allocateIndexes(ratingCount),
  };
  const [userIndptr, userRatings, itemRatings] = [byUser.indptr.view, byUser.ratings.view, byItem.ratings.view];
  for (let user = 0, row = 0, targetIndex = 0; user < getRowCount(rows); user++) {
    if (excludedUserSet.has(user)) continue;
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++) {
      const code = (values[index] * CODES_PER_RATING_UNIT + 0.5) & 255;
      userRatings[targetIndex++] = (indices[index] << 8) | code;
      itemRatings[writeOffsets[indices[index]]++] = (row << 8) | code;
    }
    userIndptr[++row] = targetIndex;
  }
  return { byUser, byItem, itemCounts };
}

export function getRowLengths({ indptr: { view } }: HeapRows): Uint32Array {
  return view.slice(1).map((end, row) => end - view[row]);
}

/** Copies `selectedRows` out of the heap. */
export function copyRows(rows: HeapRows, selectedRows: Uint32Array): CsrMatrix {
  const [lengths, sourceIndptr, ratings] = [getRowLengths(rows), rows.indptr.view, rows.ratings.view];
  const indptr = buildIndptr(selectedRows.map((row) => lengths[row]));
  const indices = new Uint32Array(indptr[selectedRows.length]);
  const values = new Float32Array(indices.length);
  for (let targetRow = 0, targetIndex = 0; targetRow < selectedRows.length; targetRow++) {
    for (
      let index = sourceIndptr[selectedRows[targetRow]];
      targetIndex < indptr[targetRow + 1];
      index++, targetIndex++
    ) {
      indices[targetIndex] = ratings[index] >>> 8;
      values[targetIndex] = decodeRating(ratings[index]);
    }
  }
  return { indptr, indices, values };
}

/** Uploads a lookup table of `getValue` for every rating code, which a kernel reads with `lookupByRating`. */
export function uploadRatingTable(kernels: Kernels, getValue: (rating: number) => number): HeapFloats {
  return kernels.upload(Float32Array.from({ length: 256 }, (_, code) => getValue(code / CODES_PER_RATING_UNIT)));
}
