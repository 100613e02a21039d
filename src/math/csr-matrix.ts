import type { CsrMatrix } from '../domain/sources.ts';

export function getRowCount({ indptr }: Pick<CsrMatrix, 'indptr'>): number {
  return indptr.length - 1;
}

export function countColumnEntries({ indices }: Pick<CsrMatrix, 'indices'>, columnCount: number): Uint32Array {
  const counts = new Uint32Array(columnCount);
  for (let index = 0; index < indices.length; index++) counts[indices[index]]++;
  return counts;
}

/** Returns the CSR `indptr` array for rows with these `lengths`. */
export function buildIndptr(lengths: ArrayLike<number>): Uint32Array {
  const indptr = new Uint32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) indptr[row + 1] = indptr[row] + lengths[row];
  return indptr;
}

export function transposeMatrix(matrix: CsrMatrix, columnCount: number): CsrMatrix {
  const indptr = buildIndptr(countColumnEntries(matrix, columnCount));
  const writeOffsets = indptr.slice(0, -1);
  const indices = new Uint32Array(matrix.indices.length);
  const values = new Float32Array(matrix.indices.length);
  for (let row = 0; row < getRowCount(matrix); row++) {
    for (let index = matrix.indptr[row], end = matrix.indptr[row + 1]; index < end; index++) {
      const targetIndex = writeOffsets[matrix.indices[index]]++;
      indices[targetIndex] = row;
      values[targetIndex] = matrix.values[index];
    }
  }
  return { indptr, indices, values };
}

export function selectRows(matrix: CsrMatrix, selectedRows: ArrayLike<number>): CsrMatrix {
  const indptr = new Uint32Array(selectedRows.length + 1);
  for (let index = 0; index < selectedRows.length; index++)
    indptr[index + 1] = indptr[index] + matrix.indptr[selectedRows[index] + 1] - matrix.indptr[selectedRows[index]];
  const indices = new Uint32Array(indptr[selectedRows.length]);
  const values = new Float32Array(indices.length);
  for (let index = 0; index < selectedRows.length; index++) {
    // Most rows are too short for a subarray copy to be faster than this loop.
    for (
      let sourceIndex = matrix.indptr[selectedRows[index]], targetIndex = indptr[index];
      targetIndex < indptr[index + 1];
      sourceIndex++, targetIndex++
    ) {
      indices[targetIndex] = matrix.indices[sourceIndex];
      values[targetIndex] = matrix.values[sourceIndex];
    }
  }
  return { indptr, indices, values };
}

export function computeRowDot({ indptr, indices, values }: CsrMatrix, row: number, dense: ArrayLike<number>): number {
  let sum = 0;
  for (let index = indptr[row], end = indptr[row + 1]; index < end; index++)
    sum += values[index] * dense[indices[index]];
  return sum;
}

/** `dense += scale * row` */
export function addRow(matrix: CsrMatrix, row: number, scale: number, dense: Float32Array | Float64Array): void {
  const { indptr, indices, values } = matrix;
  for (let index = indptr[row], end = indptr[row + 1]; index < end; index++)
    dense[indices[index]] += scale * values[index];
}

/** `out = matrix * dense` */
export function multiplyByVector(
  { indptr, indices, values }: CsrMatrix,
  dense: Float32Array,
  out: Float32Array,
): Float32Array {
  for (let row = 0, index = 0; row < out.length; row++) {
    let sum = 0;
    for (const end = indptr[row + 1]; index < end; index++) sum += values[index] * dense[indices[index]];
    out[row] = sum;
  }
  return out;
}

/** Adds each of `selectedRows` times its scale to `dense`. Without `selectedRows`, `scales[r]` applies to row r. */
export function addRows(
  { indptr, indices, values }: CsrMatrix,
  scales: Float32Array,
  dense: Float32Array,
  selectedRows?: Uint32Array,
): Float32Array {
  for (let position = 0; position < scales.length; position++) {
    const row = selectedRows ? selectedRows[position] : position;
    const scale = scales[position];
    for (let index = indptr[row], end = indptr[row + 1]; index < end; index++)
      dense[indices[index]] += scale * values[index];
  }
  return dense;
}
