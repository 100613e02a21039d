import { declareKernel, type HeapFloats, type HeapIndexes, type Kernels } from './kernels.ts';

const selectTopProducts =
  declareKernel<[first: HeapFloats, second: HeapFloats, count: number, best: HeapIndexes, size: number]>(
    'selectTopProducts',
  );

/** Returns at most `limit` of the largest positive elementwise products of two arrays, unsorted, with their indexes. */
export function findTopProducts(
  kernels: Kernels,
  first: HeapFloats,
  second: HeapFloats,
  limit: number,
): { indexes: Uint32Array; products: Float32Array } {
  return kernels.withScope(() => {
    const heap = kernels.allocateIndexes(2 * limit);
    kernels.call(selectTopProducts, first, second, first.length, heap, limit);
    const pairs = heap.view;
    const pairValues = new Float32Array(pairs.buffer, pairs.byteOffset, pairs.length);
    const [indexes, products] = [new Uint32Array(limit), new Float32Array(limit)];
    let count = 0;
    for (let offset = 0; offset < pairs.length; offset += 2) {
      if (pairValues[offset] === 0) continue;
      products[count] = pairValues[offset];
      indexes[count++] = pairs[offset + 1];
    }
    return { indexes: indexes.subarray(0, count), products: products.subarray(0, count) };
  });
}
