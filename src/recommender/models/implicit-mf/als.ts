import { computeColumnMagnitudes, computeColumnScales } from '../../../math/column-scales.ts';
import { uploadRatingTable, type HeapRatings, type HeapRows } from '../../../math/heap-ratings.ts';
import type { KernelPool } from '../../../math/kernel-pool.ts';
import { declareRangeKernel, type HeapArray, type HeapFloats, type HeapIndexes } from '../../../math/kernels.ts';
import { computeGramMatrix, getSolverScratchBytes, type HeapMatrix } from '../../../math/linear-algebra.ts';

/**
 * With x a user's factors and y an item's, training minimizes
 * sum over all pairs of (x.y)^2  +  sum over ratings of (w (x.y)^2 - 2 t x.y)  +  L2 regularization of x and y,
 * where w is `getWeight` and t is `getRhsWeight`. Hu, Koren and Volinsky's confidence c and preference p give w = c - 1
 * and t = c p.
 */
export interface AlsProblem {
  getWeight(rating: number): number;
  getRhsWeight(rating: number): number;
  userRegularization: number;
  itemRegularization: number;
  /** Added to a user's or an item's regularization for each of its ratings. */
  regularizationPerRating: number;
}

const solveAlsRows =
  declareRangeKernel<
    [
      indptr: HeapIndexes,
      ratings: HeapIndexes,
      weights: HeapFloats,
      rhsWeights: HeapFloats,
      packedOthers: HeapArray,
      columnScales: HeapFloats,
      gram: HeapFloats,
      factors: HeapFloats,
      width: number,
      regularization: number,
      regularizationPerRating: number,
      steps: number,
    ]
  >('solveAlsRows');

const packRows =
  declareRangeKernel<[matrix: HeapFloats, width: number, columnScales: HeapFloats, packed: HeapArray]>('packRows');

export class Als {
  readonly userFactors: HeapMatrix;
  readonly itemFactors: HeapMatrix;

  /** All factors start at zero. Initialize `itemFactors` before the first epoch. `width` is 32 or 64. */
  constructor(
    private readonly pool: KernelPool,
    private readonly ratings: HeapRatings,
    width: number,
  ) {
    this.userFactors = { values: pool.allocateFloats(ratings.byUser.rowCount * width), width };
    this.itemFactors = { values: pool.allocateFloats(ratings.byItem.rowCount * width), width };
  }

  /** Runs `stepCount` conjugate-gradient steps on every user's factors. */
  updateUsers(problem: AlsProblem, stepCount: number): Promise<void> {
    return this.#updateFactors(
      this.ratings.byUser,
      this.userFactors,
      this.itemFactors,
      problem,
      problem.userRegularization,
      stepCount,
    );
  }

  updateItems(problem: AlsProblem, stepCount: number): Promise<void> {
    return this.#updateFactors(
      this.ratings.byItem,
      this.itemFactors,
      this.userFactors,
      problem,
      problem.itemRegularization,
      stepCount,
    );
  }

  #updateFactors(
    rows: HeapRows,
    factors: HeapMatrix,
    otherFactors: HeapMatrix,
    problem: AlsProblem,
    regularization: number,
    stepCount: number,
  ): Promise<void> {
    const { pool } = this;
    return pool.withScopeAsync(async () => {
      const gram = pool.upload(await computeGramMatrix(pool, otherFactors));
      const columnScales = pool.upload(computeColumnScales(computeColumnMagnitudes(pool, otherFactors)));
      const packed = pool.allocate(Uint16Array, otherFactors.values.length);
      await pool.run(
        packRows,
        { count: packed.length / otherFactors.width, chunkSize: 2048 },
        otherFactors.values,
        otherFactors.width,
        columnScales,
        packed,
      );
      await pool.run(
        solveAlsRows,
        { count: rows.rowCount, chunkSize: 16, scratchBytes: getSolverScratchBytes(rows.indptr.view, factors.width) },
        rows.indptr,
        rows.ratings,
        uploadRatingTable(pool, problem.getWeight),
        uploadRatingTable(pool, problem.getRhsWeight),
        packed,
        columnScales,
        gram,
        factors.values,
        factors.width,
        regularization,
        problem.regularizationPerRating,
        stepCount,
      );
    });
  }
}
