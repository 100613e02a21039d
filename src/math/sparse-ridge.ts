import type { HeapRows } from './heap-ratings.ts';
import type { KernelPool } from './kernel-pool.ts';
import { declareRangeKernel, type HeapFloats, type HeapIndexes } from './kernels.ts';

type RegressionArguments = [
  featureCount: number,
  indptr: HeapIndexes,
  entries: HeapIndexes,
  table: HeapFloats,
  scales: HeapFloats,
  weights: HeapFloats,
  width: number,
];

const runRidgeSweep =
  declareRangeKernel<[...RegressionArguments, residuals: HeapFloats, sampleCount: number, regularization: number]>(
    'runRidgeSweep',
  );
const addRidgePredictions = declareRangeKernel<[...RegressionArguments, out: HeapFloats]>('addRidgePredictions');

const SLICE_WIDTH = 16;

/** One row per feature, listing the samples that have it. `table` maps an entry's rating code to its feature value. */
export interface HeapFeatures {
  rows: HeapRows;
  table: HeapFloats;
}

/** Ridge regression from sparse features to vectors. `scales` multiplies each sample's features. */
export class SparseRidge {
  /** One row per feature, initialized to zero. */
  readonly weights: HeapFloats;

  constructor(
    private readonly pool: KernelPool,
    private readonly features: HeapFeatures,
    private readonly width: number,
  ) {
    this.weights = pool.allocateFloats(features.rows.rowCount * width);
  }

  /**
   * Runs one pass of coordinate descent. `residuals` holds the targets minus their predictions, both before and after.
   */
  runSweep(residuals: HeapFloats, scales: HeapFloats, regularization: number): Promise<void> {
    const range = { ...this.#sliceRange, scratchBytes: 4 * SLICE_WIDTH * scales.length };
    return this.pool.run(runRidgeSweep, range, ...this.#getArguments(scales), residuals, scales.length, regularization);
  }

  addPredictions(out: HeapFloats, scales: HeapFloats): Promise<void> {
    return this.pool.run(addRidgePredictions, this.#sliceRange, ...this.#getArguments(scales), out);
  }

  get #sliceRange(): { count: number; chunkSize: number } {
    return { count: this.width / SLICE_WIDTH, chunkSize: 1 };
  }

  #getArguments(scales: HeapFloats): RegressionArguments {
    const { rows, table } = this.features;
    return [rows.rowCount, rows.indptr, rows.ratings, table, scales, this.weights, this.width];
  }
}
