import { computeMean } from '../../../src/evaluation/running-means.ts';
import { computeNdcg } from '../../../src/math/dcg.ts';

export function computeNdcgAt10(list: ArrayLike<number>, relevantItems: Set<number>) {
  const gains = Array.from(list, (item) => Number(relevantItems.has(item))).slice(0, 10);
  return computeNdcg(gains, Array(relevantItems.size).fill(1), 10);
}

export function computeQuantile(values: number[], probability: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(probability * values.length) - 1];
}

/** Formats the mean with its 95% confidence interval. */
export function formatMeanWithMargin(values: number[]) {
  const mean = computeMean(values);
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return `${mean.toFixed(4)} ± ${(1.96 * Math.sqrt(variance / values.length)).toFixed(4)}`;
}

/** Prints both means, and the mean paired difference per user. */
export function printComparison(label: string, baselineScores: number[], treatmentScores: number[]) {
  const gain = formatMeanWithMargin(treatmentScores.map((score, index) => score - baselineScores[index]));
  console.log(
    `${label}: ${formatMeanWithMargin(baselineScores)} to ${formatMeanWithMargin(treatmentScores)}, gain ${gain} (${treatmentScores.length} users)`,
  );
}
