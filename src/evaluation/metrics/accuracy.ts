export interface AccuracyMetrics {
  mse: number;
  rmse: number;
  mae: number;
  nrmse: number;
  nmae: number;
}

/** Accumulates rating prediction errors. With no samples, every metric is NaN. */
export class ErrorAccumulator {
  #squaredErrorSum = 0;
  #absoluteErrorSum = 0;
  #weightSum = 0;

  add(predicted: number, actual: number, weight = 1): void {
    this.#squaredErrorSum += weight * (predicted - actual) ** 2;
    this.#absoluteErrorSum += weight * Math.abs(predicted - actual);
    this.#weightSum += weight;
  }

  /** @param range The maximum of the rating scale minus its minimum. */
  getMetrics(range: number): AccuracyMetrics {
    const [mse, mae] = [this.#squaredErrorSum / this.#weightSum, this.#absoluteErrorSum / this.#weightSum];
    return { mse, rmse: Math.sqrt(mse), mae, nrmse: Math.sqrt(mse) / range, nmae: mae / range };
  }
}

/** Accumulates the coverage and mean width of prediction intervals. */
export class IntervalAccumulator {
  #coveredCount = 0;
  #widthSum = 0;
  #count = 0;

  add({ low, high }: { low: number; high: number }, actual: number): void {
    this.#coveredCount += Number(low <= actual && actual <= high);
    this.#widthSum += high - low;
    this.#count++;
  }

  get metrics(): { intervalCoverage: number; intervalWidth: number } {
    return { intervalCoverage: this.#coveredCount / this.#count, intervalWidth: this.#widthSum / this.#count };
  }
}
