import { declareKernel, type HeapFloats, type Kernels } from './kernels.ts';
import type { HeapMatrix } from './linear-algebra.ts';

const findColumnMaxima =
  declareKernel<[matrix: HeapFloats, rows: number, width: number, out: HeapFloats]>('findColumnMaxima');

const MAX_INT16_CODE = 32_767;
/** Prevents division by zero for an all-zero column. */
const MIN_COLUMN_SCALE = 1e-18;

/** Returns the maximum absolute value of each column. */
export function computeColumnMagnitudes(kernels: Kernels, { values, width }: HeapMatrix): Float32Array {
  return kernels.withScope(() => {
    const magnitudes = kernels.allocateFloats(width);
    kernels.call(findColumnMaxima, values, values.length / width, width, magnitudes);
    return magnitudes.copy();
  });
}

/**
 * Returns the scales at which columns with these maximum `magnitudes` fit in 16 bits (see
 * src/kernels/shared/packed.ts).
 */
export function computeColumnScales(magnitudes: ArrayLike<number>): Float32Array {
  return Float32Array.from(magnitudes, (magnitude) => magnitude / MAX_INT16_CODE + MIN_COLUMN_SCALE);
}
