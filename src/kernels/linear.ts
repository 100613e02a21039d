import { computeCholeskyFactor, solveCholesky, solveForward } from './shared/cholesky';
import { packColumns } from './shared/packed';
import { addScaled, computeDot, computeFourDots, fillFloats, getAddress, multiplyRows } from './shared/simd';
import { addOuterProducts, getBlockEnd, padTerms, setTerm, TERMS_PER_BLOCK } from './shared/terms';

export function multiplyMatrixVector(matrix: usize, rowCount: u32, width: u32, vector: usize, out: usize): void {
  multiplyRows(matrix, rowCount, width, vector, out);
}

export function solvePositiveDefinite(matrix: usize, size: u32, stride: u32, vector: usize): void {
  computeCholeskyFactor(matrix, size, stride);
  solveCholesky(matrix, size, stride, vector);
}

export function solveFactored(factor: usize, size: u32, stride: u32, vector: usize): void {
  solveCholesky(factor, size, stride, vector);
}

/** Adds the upper triangle of the Gram matrix of these rows to their chunk's slot. */
export function accumulateGramChunk(
  from: u32,
  to: u32,
  terms: usize,
  matrix: usize,
  width: u32,
  chunkSize: u32,
  slots: usize,
): void {
  for (let first = from; first < to; first += TERMS_PER_BLOCK) {
    const count = min(TERMS_PER_BLOCK, to - first);
    for (let row: u32 = 0; row < count; row++) setTerm(terms, row, getAddress(matrix, (first + row) * width), 1, 0);
    addOuterProducts(
      terms,
      getBlockEnd(terms, padTerms(terms, count)),
      width,
      getAddress(slots, (from / chunkSize) * width * width),
    );
  }
}

/** Adds w y y' to the upper triangle of `matrix`, and t y to `vector`, for the selected rows y of `factors`. */
export function addNormalEquations(
  factors: usize,
  width: u32,
  rows: usize,
  weights: usize,
  rhsWeights: usize,
  count: u32,
  terms: usize,
  matrix: usize,
  vector: usize,
): void {
  for (let first: u32 = 0; first < count; first += TERMS_PER_BLOCK) {
    const size = min(TERMS_PER_BLOCK, count - first);
    for (let index = first; index < first + size; index++) {
      const y = getAddress(factors, load<u32>(getAddress(rows, index)) * width);
      setTerm(terms, index - first, y, load<f32>(getAddress(weights, index)), 0);
      addScaled(vector, y, load<f32>(getAddress(rhsWeights, index)), width);
    }
    addOuterProducts(terms, getBlockEnd(terms, padTerms(terms, size)), width, matrix);
  }
}

/** out[i] = matrix[rows[i]] . vector. */
export function multiplySelectedRows(
  matrix: usize,
  width: u32,
  rows: usize,
  count: u32,
  vector: usize,
  out: usize,
): void {
  let index: u32 = 0;
  for (; index + 4 <= count; index += 4) {
    const rowIndexes = getAddress(rows, index);
    const a = getAddress(matrix, load<u32>(rowIndexes) * width);
    const b = getAddress(matrix, load<u32>(rowIndexes, 4) * width);
    const c = getAddress(matrix, load<u32>(rowIndexes, 8) * width);
    const d = getAddress(matrix, load<u32>(rowIndexes, 12) * width);
    v128.store(getAddress(out, index), inline.always(computeFourDots(a, b, c, d, vector, width)));
  }
  for (; index < count; index++) {
    store<f32>(
      getAddress(out, index),
      computeDot(getAddress(matrix, load<u32>(getAddress(rows, index)) * width), vector, width),
    );
  }
}

/** out[i] = y' A^-1 y for the selected rows y of `matrix`, given the Cholesky factor of A. */
export function computeInverseForms(
  matrix: usize,
  width: u32,
  rows: usize,
  count: u32,
  factor: usize,
  scratch: usize,
  out: usize,
): void {
  for (let index: u32 = 0; index < count; index++) {
    fillFloats(scratch, 0, width);
    addScaled(scratch, getAddress(matrix, load<u32>(getAddress(rows, index)) * width), 1, width);
    solveForward(factor, width, width, scratch);
    store<f32>(getAddress(out, index), computeDot(scratch, scratch, width));
  }
}

/** out += weights[i] * matrix[rows[i]]. */
export function addSelectedRows(matrix: usize, width: u32, rows: usize, count: u32, weights: usize, out: usize): void {
  for (let index: u32 = 0; index < count; index++) {
    addScaled(
      out,
      getAddress(matrix, load<u32>(getAddress(rows, index)) * width),
      load<f32>(getAddress(weights, index)),
      width,
    );
  }
}

/** Sets each element of `out` to the maximum of itself and the absolute values in its column. */
export function findColumnMaxima(matrix: usize, rowCount: u32, width: u32, out: usize): void {
  for (let row: u32 = 0; row < rowCount; row++) {
    for (let column: u32 = 0; column < width; column += 4) {
      const magnitudes = f32x4.abs(v128.load(getAddress(matrix, row * width + column)));
      v128.store(getAddress(out, column), f32x4.pmax(v128.load(getAddress(out, column)), magnitudes));
    }
  }
}

/** Quantizes rows to 16 bits per value. */
export function packRows(
  from: u32,
  to: u32,
  _: usize,
  matrix: usize,
  width: u32,
  columnScales: usize,
  packed: usize,
): void {
  for (let row = from; row < to; row++) {
    for (let column: u32 = 0; column < width; column += 8) {
      const values = getAddress(matrix, row * width + column);
      v128.store(
        packed + 2 * (row * width + column),
        inline.always(packColumns(getAddress(columnScales, column), v128.load(values), v128.load(values, 16))),
      );
    }
  }
}
