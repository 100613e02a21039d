import { clearHeap, getHeapScore, replaceHeapRoot } from './shared/top-k-heap';
import { decodeIndex, lookupByRating } from './shared/ratings';
import { getAddress } from './shared/simd';

/**
 * For each rating of each selected row, adds the row's scale times the rating's `table` value to its column of `sums`.
 */
export function addRatingRows(
  indptr: usize,
  ratings: usize,
  table: usize,
  rows: usize,
  scales: usize,
  count: u32,
  sums: usize,
): void {
  for (let position: u32 = 0; position < count; position++) {
    const start = getAddress(indptr, load<u32>(getAddress(rows, position)));
    const scale = load<f32>(getAddress(scales, position));
    for (
      let ratingPointer = getAddress(ratings, load<u32>(start)), end = getAddress(ratings, load<u32>(start, 4));
      ratingPointer < end;
      ratingPointer += 4
    ) {
      const rating = load<u32>(ratingPointer);
      const sum = getAddress(sums, decodeIndex(rating));
      store<f32>(sum, load<f32>(sum) + scale * lookupByRating(table, rating));
    }
  }
}

/**
 * Retains the `heapSize` largest positive elementwise products of two arrays in `heap`, as unsorted (product, index)
 * pairs. The arrays are zero-padded to a whole SIMD vector.
 */
export function selectTopProducts(first: usize, second: usize, count: u32, heap: usize, heapSize: u32): void {
  clearHeap(heap, heapSize);
  for (let start: u32 = 0; start < count; start += 4) {
    const products = f32x4.mul(v128.load(getAddress(first, start)), v128.load(getAddress(second, start)));
    if (!v128.any_true(f32x4.gt(products, v128.load32_splat(heap)))) continue;
    for (let index = start; index < start + 4; index++) {
      const product = load<f32>(getAddress(first, index)) * load<f32>(getAddress(second, index));
      if (product > getHeapScore(heap, 0)) replaceHeapRoot(heap, heapSize, product, index);
    }
  }
}
