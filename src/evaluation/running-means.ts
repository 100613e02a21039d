import { mean } from 'd3-array';

/** Running means of named metrics. Missing and non-finite values are skipped. */
export class RunningMeans<Name extends string> {
  readonly #sums = new Map<Name, { sum: number; count: number }>();

  add(metrics: Partial<Record<Name, number>> | undefined): void {
    for (const [name, value] of Object.entries(metrics ?? {}) as [Name, number | undefined][]) {
      if (value === undefined || !Number.isFinite(value)) continue;
      const { sum, count } = this.#sums.get(name) ?? { sum: 0, count: 0 };
      this.#sums.set(name, { sum: sum + value, count: count + 1 });
    }
  }

  get values(): Partial<Record<Name, number>> {
    const means = [...this.#sums].map(([name, { sum, count }]) => [name, sum / count]);
    return Object.fromEntries(means);
  }
}

/** NaN for no `values`. */
export function computeMean(values: Iterable<number>): number {
  return mean(values) ?? NaN;
}
