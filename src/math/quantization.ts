import * as v from 'valibot';
import { createTypedArraySchema } from '../util/array-schemas.ts';
import type { Kernels } from './kernels.ts';
import { allocateLazyMatrix } from './lazy-matrix.ts';
import type { HeapMatrix } from './linear-algebra.ts';
import { createFiniteFloatsSchema } from './number-schemas.ts';

/** A matrix with one byte per value: row r is its `codes` times `scales[r]`. */
export interface QuantizedMatrix {
  width: number;
  codes: Int8Array;
  scales: Float32Array;
}

const MAX_WIDTH = 256;

export function createQuantizedSchema(rowCount: number): v.GenericSchema<unknown, QuantizedMatrix> {
  return v.pipe(
    v.object({
      width: v.pipe(v.number(), v.multipleOf(32), v.minValue(32), v.maxValue(MAX_WIDTH)),
      codes: createTypedArraySchema(Int8Array),
      scales: createFiniteFloatsSchema(rowCount),
    }),
    v.check(({ width, codes }) => codes.length === rowCount * width),
  );
}

/** Each row's codes range over ±`getLevelCount(row)`. Fewer levels give a smaller compressed file. */
export function quantizeMatrix(
  values: Float32Array,
  width: number,
  getLevelCount: (row: number) => number,
): QuantizedMatrix {
  const codes = new Int8Array(values.length);
  const scales = new Float32Array(values.length / width);
  for (let row = 0, start = 0; row < scales.length; row++, start += width) {
    let maxMagnitude = 0;
    for (let index = start; index < start + width; index++)
      maxMagnitude = Math.max(maxMagnitude, Math.abs(values[index]));
    if (maxMagnitude === 0 || getLevelCount(row) === 0) continue;
    // Rounded up to eight significant bits, so that the scales also compress well.
    const exactScale = maxMagnitude / getLevelCount(row);
    const scaleStep = 2 ** (Math.floor(Math.log2(exactScale)) - 7);
    const scale = (scales[row] = Math.ceil(exactScale / scaleStep) * scaleStep);
    for (let index = start; index < start + width; index++) codes[index] = Math.floor(values[index] / scale + 0.5);
  }
  return { width, codes, scales };
}

export function dequantizeMatrix(
  { width, codes, scales }: QuantizedMatrix,
  output: Float32Array,
  startRow = 0,
  endRow = scales.length,
  outputRow = startRow,
): void {
  const offset = (outputRow - startRow) * width;
  for (let row = startRow, index = row * width; row < endRow; row++) {
    for (const scale = scales[row], end = index + width; index < end; index++)
      output[offset + index] = codes[index] * scale;
  }
}

export function uploadQuantized(kernels: Kernels, quantized: QuantizedMatrix): HeapMatrix {
  return allocateLazyMatrix(kernels, quantized.scales.length, quantized.width, (output, startRow, endRow, outputRow) =>
    dequantizeMatrix(quantized, output, startRow, endRow, outputRow),
  );
}
