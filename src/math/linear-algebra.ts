import type { KernelPool } from './kernel-pool.ts';
import {
  declareKernel,
  declareRangeKernel,
  type HeapArray,
  type HeapFloats,
  type HeapIndexes,
  type Kernels,
} from './kernels.ts';

/** out[r] = matrix[r] . vector. `width` is a multiple of 4. */
export const multiplyMatrixVector =
  declareKernel<[matrix: HeapFloats, rows: number, width: number, vector: HeapFloats, out: HeapFloats]>(
    'multiplyMatrixVector',
  );

type SolveArguments = [matrix: HeapFloats, size: number, stride: number, vector: HeapFloats];

/**
 * Solves a positive definite system in place: `vector` becomes the solution and `matrix` its Cholesky factor. Only the
 * upper triangle is read. `stride` is a multiple of 4, and is also the length of `vector`.
 */
export const solvePositiveDefinite = declareKernel<SolveArguments>('solvePositiveDefinite');

const solveFactored = declareKernel<SolveArguments>('solveFactored');

const accumulateGramChunk =
  declareRangeKernel<[matrix: HeapFloats, width: number, chunk: number, slots: HeapFloats]>('accumulateGramChunk');
const addNormalEquations =
  declareKernel<
    [
      factors: HeapFloats,
      width: number,
      rows: HeapIndexes,
      weights: HeapFloats,
      pulls: HeapFloats,
      count: number,
      terms: HeapArray,
      matrix: HeapFloats,
      vector: HeapFloats,
    ]
  >('addNormalEquations');
const multiplySelectedRows =
  declareKernel<
    [matrix: HeapFloats, width: number, rows: HeapIndexes, count: number, vector: HeapFloats, out: HeapFloats]
  >('multiplySelectedRows');

const computeInverseForms =
  declareKernel<
    [
      matrix: HeapFloats,
      width: number,
      rows: HeapIndexes,
      count: number,
      factor: HeapFloats,
      scratch: HeapFloats,
      out: HeapFloats,
    ]
  >('computeInverseForms');
const addSelectedRows =
  declareKernel<
    [matrix: HeapFloats, width: number, rows: HeapIndexes, count: number, weights: HeapFloats, out: HeapFloats]
  >('addSelectedRows');

const GRAM_SLOT_COUNT = 32;
const TERM_BLOCK_BYTES = 1024;
const ROUNDED_BYTES = 256;

/** A dense row-major matrix in the heap. `width` is a multiple of 32. */
export interface HeapMatrix {
  values: HeapFloats;
  width: number;
  /** Defined if rows are written lazily. It is cheaper than `values`, which writes every row. */
  loadRows?(rows: Uint32Array): LoadedRows;
}

/** The requested rows are at the indices `rows` of `values`, until the matrix's own `values` is read. */
interface LoadedRows {
  values: HeapFloats;
  rows: Uint32Array;
}

function loadRows(matrix: HeapMatrix, rows: Uint32Array): LoadedRows {
  return matrix.loadRows?.(rows) ?? { values: matrix.values, rows };
}

/**
 * matrix x = vector, with a size that is a multiple of 4. `matrix` is positive definite; only its upper triangle is
 * read.
 */
export interface LinearSystem {
  matrix: Float32Array;
  vector: Float32Array;
}

/** Selected rows y of a matrix, each with a weight w and a right-hand-side weight t. */
export interface LeastSquaresTerms {
  rows: Uint32Array;
  weights: Float32Array;
  rhsWeights: Float32Array;
}

/** Returns the scratch size in bytes that a conjugate-gradient kernel needs for the rows described by `indptr`. */
export function getSolverScratchBytes(indptr: Uint32Array, width: number): number {
  let maxRowLength = 0;
  for (let row = 1; row < indptr.length; row++) maxRowLength = Math.max(maxRowLength, indptr[row] - indptr[row - 1]);
  return 4 * 6 * width + ROUNDED_BYTES + 16 * maxRowLength + TERM_BLOCK_BYTES;
}

/** Returns M'M for the matrix M. */
export function computeGramMatrix(pool: KernelPool, { values, width }: HeapMatrix): Promise<Float32Array> {
  return pool.withScopeAsync(async () => {
    const count = values.length / width;
    const chunkSize = Math.max(Math.ceil(count / GRAM_SLOT_COUNT), 512);
    const size = width * width;
    const slots = pool.allocateFloats(Math.ceil(count / chunkSize) * size);
    await pool.run(
      accumulateGramChunk,
      { count, chunkSize, scratchBytes: TERM_BLOCK_BYTES },
      values,
      width,
      chunkSize,
      slots,
    );
    const partialSums = slots.view;
    const gram = new Float32Array(size);
    for (let row = 0; row < width; row++) {
      for (let column = row; column < width; column++) {
        let sum = 0;
        for (let index = row * width + column; index < partialSums.length; index += size) sum += partialSums[index];
        gram[row * width + column] = gram[column * width + row] = sum;
      }
    }
    return gram;
  });
}

/** Returns the upper triangle of the sum of w y y', as a full square matrix, followed by the sum of t y. */
export function sumTerms(kernels: Kernels, factors: HeapMatrix, terms: LeastSquaresTerms): Float32Array {
  return kernels.withScope(() => {
    const loaded = loadRows(factors, terms.rows);
    const sums = kernels.allocateFloats(factors.width * (factors.width + 1));
    const [rows, weights, rhsWeights] = [
      kernels.upload(loaded.rows),
      kernels.upload(terms.weights),
      kernels.upload(terms.rhsWeights),
    ];
    const scratch = kernels.allocate(Uint8Array, TERM_BLOCK_BYTES);
    kernels.call(
      addNormalEquations,
      loaded.values,
      factors.width,
      rows,
      weights,
      rhsWeights,
      rows.length,
      scratch,
      sums,
      sums.subarray(factors.width ** 2),
    );
    return sums.copy();
  });
}

export function solveSystem(
  kernels: Kernels,
  system: LinearSystem,
): { solution: Float32Array; cholesky: Float32Array } {
  return kernels.withScope(() => {
    const [matrix, vector] = [kernels.upload(system.matrix), kernels.upload(system.vector)];
    kernels.call(solvePositiveDefinite, matrix, vector.length, vector.length, vector);
    return { solution: vector.copy(), cholesky: matrix.copy() };
  });
}

/** Solves for another right-hand side, using the Cholesky factor from `solveSystem`. */
export function solveWithCholesky(kernels: Kernels, cholesky: Float32Array, vector: Float32Array): Float32Array {
  return kernels.withScope(() => {
    const solution = kernels.upload(vector);
    kernels.call(solveFactored, kernels.upload(cholesky), vector.length, vector.length, solution);
    return solution.copy();
  });
}

export function copyMatrixRow(matrix: HeapMatrix, row: number): Float32Array {
  const { values, rows } = loadRows(matrix, Uint32Array.of(row));
  return values.view.slice(rows[0] * matrix.width, (rows[0] + 1) * matrix.width);
}

/** Returns the dot products of `vector` with `selectedRows` of a matrix, or with all rows. */
export function computeRowProducts(
  kernels: Kernels,
  matrix: HeapMatrix,
  vector: Float32Array,
  selectedRows?: Uint32Array,
): Float32Array {
  const { values, rows } = selectedRows ? loadRows(matrix, selectedRows) : { values: matrix.values };
  const { width } = matrix;
  return kernels.withScope(() => {
    const out = kernels.allocateFloats(rows?.length ?? values.length / width);
    if (rows)
      kernels.call(multiplySelectedRows, values, width, kernels.upload(rows), rows.length, kernels.upload(vector), out);
    else kernels.call(multiplyMatrixVector, values, out.length, width, kernels.upload(vector), out);
    return out.copy();
  });
}

/** Returns y' A^-1 y for the selected rows y, where `cholesky` is the factor of A from `solveSystem`. */
export function computeRowInverseForms(
  kernels: Kernels,
  matrix: HeapMatrix,
  cholesky: Float32Array,
  selectedRows: Uint32Array,
): Float32Array {
  const [{ values, rows }, { width }] = [loadRows(matrix, selectedRows), matrix];
  return kernels.withScope(() => {
    const out = kernels.allocateFloats(rows.length);
    kernels.call(
      computeInverseForms,
      values,
      width,
      kernels.upload(rows),
      rows.length,
      kernels.upload(cholesky),
      kernels.allocateFloats(width),
      out,
    );
    return out.copy();
  });
}

export function sumWeightedRows(
  kernels: Kernels,
  matrix: HeapMatrix,
  selectedRows: Uint32Array,
  weights: Float32Array,
): Float32Array {
  const [{ values, rows }, { width }] = [loadRows(matrix, selectedRows), matrix];
  return kernels.withScope(() => {
    const sum = kernels.allocateFloats(width);
    kernels.call(addSelectedRows, values, width, kernels.upload(rows), rows.length, kernels.upload(weights), sum);
    return sum.copy();
  });
}
