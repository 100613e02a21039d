import { sum } from 'd3-array';
import { selectTopK } from '../../math/top-k.ts';

/** Gini coefficient: 0 when all `values` are equal, and near 1 when only one is nonzero. */
export function computeGini(values: ArrayLike<number>): number {
  const sorted = new Float64Array(values).sort();
  const count = sorted.length;
  const weightedSum = sorted.reduce((sum, value, index) => sum + (2 * index + 1 - count) * value, 0);
  return weightedSum / (count * sum(sorted));
}

export interface CoverageMetrics {
  userCoverage: number;
  itemCoverage: number;
  catalogCoverage: number;
  gini: number;
}

/** User, item and catalog coverage of one model. */
export class CoverageAccumulator {
  readonly #topN: number;
  /** Per item, the number of users for whom it has a score, and the number of lists that contain it. */
  readonly #scoredCounts: Uint32Array;
  readonly #listedCounts: Uint32Array;
  #userCount = 0;
  #coveredUserCount = 0;

  constructor(itemCount: number, topN: number) {
    this.#topN = topN;
    this.#scoredCounts = new Uint32Array(itemCount);
    this.#listedCounts = new Uint32Array(itemCount);
  }

  /** Adds one user's `scores`, with NaN for unscored items, and their `list`. */
  add(scores: Float32Array, list: readonly number[]): void {
    let scoredItemCount = 0;
    for (let item = 0; item < scores.length; item++) {
      if (Number.isNaN(scores[item])) continue;
      this.#scoredCounts[item]++;
      scoredItemCount++;
    }
    for (const item of list) this.#listedCounts[item]++;
    this.#userCount++;
    this.#coveredUserCount += Number(scoredItemCount >= this.#topN);
  }

  get metrics(): CoverageMetrics {
    const computeShareAtLeast = (counts: Uint32Array, minCount: number): number =>
      counts.filter((count) => count >= minCount).length / counts.length;
    return {
      userCoverage: this.#coveredUserCount / this.#userCount,
      itemCoverage: computeShareAtLeast(this.#scoredCounts, Math.min(this.#topN, this.#userCount)),
      catalogCoverage: computeShareAtLeast(this.#listedCounts, 1),
      gini: computeGini(this.#listedCounts),
    };
  }
}

/** 1 for head items, the smallest set that accounts for half of all ratings; 0 for the long tail. */
export function buildHeadMask(counts: Uint32Array): Uint8Array {
  const isHead = new Uint8Array(counts.length);
  let remainingRatingCount = sum(counts) / 2;
  for (const item of selectTopK(counts, counts.length)) {
    if (remainingRatingCount <= 0) break;
    isHead[item] = 1;
    remainingRatingCount -= counts[item];
  }
  return isHead;
}
