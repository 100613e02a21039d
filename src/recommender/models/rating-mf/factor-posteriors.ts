import { computeColumnMagnitudes, computeColumnScales } from '../../../math/column-scales.ts';
import { getRowLengths, type HeapRows } from '../../../math/heap-ratings.ts';
import type { KernelPool } from '../../../math/kernel-pool.ts';
import { declareRangeKernel, type HeapArray, type HeapFloats, type HeapIndexes } from '../../../math/kernels.ts';
import { getSolverScratchBytes } from '../../../math/linear-algebra.ts';
import { SparseRidge, type HeapFeatures } from '../../../math/sparse-ridge.ts';
import { FACTOR_COUNT, FIXED_PRECISION } from './section.ts';

const updateVariationalRows =
  declareRangeKernel<
    [
      indptr: HeapIndexes,
      ratings: HeapIndexes,
      means: HeapFloats,
      variances: HeapFloats,
      offsets: HeapFloats,
      relativePrecisions: HeapFloats,
      priorPrecisions: HeapFloats,
      errors: HeapFloats,
      weightSums: HeapFloats,
      packedOtherMeans: HeapArray,
      packedOtherMoments: HeapArray,
      columnScales: HeapFloats,
      otherRelativePrecisions: HeapFloats,
      width: number,
      mean: number,
      noisePrecision: number,
      steps: number,
      reach: number,
    ]
  >('updateVariationalRows');

const packMoments =
  declareRangeKernel<
    [
      means: HeapFloats,
      variances: HeapFloats,
      width: number,
      columnScales: HeapFloats,
      packedMeans: HeapArray,
      packedMoments: HeapArray,
    ]
  >('packMoments');

/** The pseudo-count for hyperparameters estimated over all rows, so that a few ratings cannot make them extreme. */
const PRIOR_ROW_COUNT = 4;

export interface FactorPrior {
  /** The features that the prior mean is regressed on. `getScale` returns each row's scale. */
  features: HeapFeatures;
  getScale(ratingCount: number): number;
  regularization: number;
  /** The index of the element of each row that is fixed at 1. */
  fixedIndex: number;
  /** The shape of the gamma prior on a row's relative precision. */
  gammaShape: number;
}

export interface UpdateOptions {
  mean: number;
  noisePrecision: number;
  stepCount: number;
  /**
   * Above 1, each row overshoots its optimum (over-relaxation), which speeds up the slow convergence of alternating
   * updates.
   */
  relaxationFactor: number;
}

/** The posteriors of all users, or of all items, with their shared prior. */
export class FactorPosteriors {
  readonly means: HeapFloats;
  readonly variances: HeapFloats;
  /** The noise precision of each row's ratings, relative to the global one. */
  readonly relativePrecisions: HeapFloats;
  /** Each row's rating count, weighted by the other side's relative precisions. */
  readonly weightSums: HeapFloats;
  readonly precisions: HeapFloats;
  /** The prior mean is `priorIntercept` plus the prediction of `ridge` from a row's features. */
  readonly priorIntercept = new Float32Array(FACTOR_COUNT);
  readonly ridge: SparseRidge;
  /** `means` minus the prior means. */
  readonly #offsets: HeapFloats;
  readonly #packedMeans: HeapArray;
  readonly #packedMoments: HeapArray;
  readonly #columnScales: HeapFloats;
  readonly #scales: HeapFloats;
  readonly #errors: HeapFloats;
  readonly #ratingCounts: Uint32Array;
  /** The rows that have ratings. Training skips the others. */
  readonly #ratedRows: Uint32Array;

  constructor(
    private readonly pool: KernelPool,
    private readonly rows: HeapRows,
    private readonly prior: FactorPrior,
  ) {
    const { rowCount } = rows;
    [this.means, this.variances, this.#offsets] = [0, 1, 2].map(() => pool.allocateFloats(rowCount * FACTOR_COUNT));
    [this.relativePrecisions, this.weightSums, this.#errors] = [0, 1, 2].map(() => pool.allocateFloats(rowCount));
    this.#packedMeans = pool.allocate(Uint16Array, rowCount * FACTOR_COUNT);
    this.#packedMoments = pool.allocate(Uint16Array, 2 * rowCount * FACTOR_COUNT);
    this.#columnScales = pool.allocateFloats(3 * FACTOR_COUNT);
    this.precisions = pool.allocateFloats(FACTOR_COUNT);
    this.ridge = new SparseRidge(pool, prior.features, FACTOR_COUNT);
    this.#ratingCounts = getRowLengths(rows);
    this.#ratedRows = this.#ratingCounts.map((_, row) => row).filter((row) => this.#ratingCounts[row] > 0);
    this.#scales = pool.upload(
      Float32Array.from(this.#ratingCounts, (count) => (count > 0 ? prior.getScale(count) : 0)),
    );
    this.relativePrecisions.view.fill(1);
    this.#resetFixedElements();
  }

  setPrecisions(precisions: ArrayLike<number>): void {
    this.precisions.view.set(precisions);
    this.precisions.view[this.prior.fixedIndex] = FIXED_PRECISION;
  }

  /** Initializes to `means`, under a zero-mean prior. */
  initializeMeans(means: Float32Array): void {
    this.means.view.set(means);
    this.#offsets.view.set(means);
    this.#resetFixedElements();
  }

  /** Sets the unrated rows, or all rows, from zero to the prior mean. */
  async setToPriorMean(selection: 'unrated' | 'all'): Promise<void> {
    const isSelected = (count: number): boolean => selection === 'all' || count === 0;
    const means = this.means.view;
    this.#ratingCounts.forEach((count, row) => isSelected(count) && means.set(this.priorIntercept, row * FACTOR_COUNT));
    const scales = Float32Array.from(this.#ratingCounts, (count) =>
      isSelected(count) ? this.prior.getScale(count) : 0,
    );
    await this.pool.withScopeAsync(() => this.ridge.addPredictions(this.means, this.pool.upload(scales)));
    this.#resetFixedElements();
  }

  async update(
    other: FactorPosteriors,
    { mean, noisePrecision, stepCount, relaxationFactor }: UpdateOptions,
  ): Promise<void> {
    const { pool, rows } = this;
    await other.#packMoments();
    await pool.run(
      updateVariationalRows,
      { count: rows.rowCount, chunkSize: 16, scratchBytes: getSolverScratchBytes(rows.indptr.view, FACTOR_COUNT) },
      rows.indptr,
      rows.ratings,
      this.means,
      this.variances,
      this.#offsets,
      this.relativePrecisions,
      this.precisions,
      this.#errors,
      this.weightSums,
      other.#packedMeans,
      other.#packedMoments,
      other.#columnScales,
      other.relativePrecisions,
      FACTOR_COUNT,
      mean,
      noisePrecision,
      stepCount,
      relaxationFactor,
    );
  }

  /** Fits each row's relative precision, and returns the noise precision that fits the last update's errors. */
  fitNoisePrecision(noisePrecision: number): number {
    const [errors, relativePrecisions, { gammaShape }] = [this.#errors.view, this.relativePrecisions.view, this.prior];
    let [weightedError, ratingCount] = [PRIOR_ROW_COUNT, PRIOR_ROW_COUNT];
    for (const row of this.#ratedRows) {
      relativePrecisions[row] =
        (2 * gammaShape + this.#ratingCounts[row]) / (2 * gammaShape + noisePrecision * errors[row]);
      weightedError += relativePrecisions[row] * errors[row];
      ratingCount += this.#ratingCounts[row];
    }
    return ratingCount / weightedError;
  }

  async fitPriorMeans(): Promise<void> {
    await this.ridge.runSweep(this.#offsets, this.#scales, this.prior.regularization);
    const offsets = this.#offsets.view;
    const shift = new Float64Array(FACTOR_COUNT);
    for (const row of this.#ratedRows)
      for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++)
        shift[factorIndex] += offsets[row * FACTOR_COUNT + factorIndex];
    for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++)
      this.priorIntercept[factorIndex] += shift[factorIndex] /= this.#ratedRows.length + PRIOR_ROW_COUNT;
    for (const row of this.#ratedRows)
      for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++)
        offsets[row * FACTOR_COUNT + factorIndex] -= shift[factorIndex];
  }

  /** Fits each element's prior variance, with the regression weights integrated out. */
  fitPrecisions(): void {
    const [offsets, variances, weights] = [this.#offsets.view, this.variances.view, this.ridge.weights.view];
    const sums = Float64Array.from(this.precisions.view, (precision) => PRIOR_ROW_COUNT / precision);
    for (const row of this.#ratedRows) {
      for (let factorIndex = 0, index = row * FACTOR_COUNT; factorIndex < FACTOR_COUNT; factorIndex++, index++)
        sums[factorIndex] += offsets[index] * offsets[index] + variances[index];
    }
    for (let index = 0; index < weights.length;) {
      for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++, index++)
        sums[factorIndex] += this.prior.regularization * weights[index] * weights[index];
    }
    this.setPrecisions(sums.map((sum) => (this.#ratedRows.length + PRIOR_ROW_COUNT) / sum));
  }

  /** Returns the mean square of each element, averaged over ratings. */
  computeSecondMoments(): Float32Array {
    const [means, variances, relativePrecisions] = [this.means.view, this.variances.view, this.relativePrecisions.view];
    const sums = new Float64Array(FACTOR_COUNT).fill(1e-6);
    let totalWeight = 1e-6;
    for (const row of this.#ratedRows) {
      const weight = relativePrecisions[row] * this.#ratingCounts[row];
      totalWeight += weight;
      for (let factorIndex = 0, index = row * FACTOR_COUNT; factorIndex < FACTOR_COUNT; factorIndex++, index++)
        sums[factorIndex] += weight * (means[index] * means[index] + variances[index]);
    }
    return Float32Array.from(sums, (sum) => sum / totalWeight);
  }

  #packMoments(): Promise<void> {
    const { pool, means, variances } = this;
    const [meanMagnitudes, varianceMagnitudes] = [means, variances].map((values) =>
      computeColumnMagnitudes(pool, { values, width: FACTOR_COUNT }),
    );
    const squareMagnitudes = meanMagnitudes.map(
      (magnitude, factorIndex) => magnitude * magnitude + varianceMagnitudes[factorIndex],
    );
    this.#columnScales.view.set(computeColumnScales([...meanMagnitudes, ...varianceMagnitudes, ...squareMagnitudes]));
    return pool.run(
      packMoments,
      { count: this.rows.rowCount, chunkSize: 2048 },
      means,
      variances,
      FACTOR_COUNT,
      this.#columnScales,
      this.#packedMeans,
      this.#packedMoments,
    );
  }

  #resetFixedElements(): void {
    const [means, offsets] = [this.means.view, this.#offsets.view];
    for (let index = this.prior.fixedIndex; index < means.length; index += FACTOR_COUNT) {
      means[index] = 1;
      offsets[index] = 0;
    }
  }
}
