import { mean } from 'd3-array';
import type { ContentFeatures } from '../../math/content-features.ts';
import { addRow } from '../../math/csr-matrix.ts';
import { selectTopK } from '../../math/top-k.ts';
import { type Interaction } from './interactions.ts';
import type { HistoryStats, TasteSummary } from './taste-types.ts';

const MIN_PERIOD_SIZE = 3;
const MIN_PERIOD_COUNT = 3;
const MAX_RUN_COUNT = 10;

/** For each item, the fraction of total `popularity` that belongs to less popular items, with ties counted half. */
export function computePopularityPercentiles(popularity: Float32Array): Float32Array {
  const order = selectTopK(popularity, popularity.length).reverse();
  const total = popularity.reduce((sum, value) => sum + value, 0);
  const percentiles = new Float32Array(popularity.length);
  for (let start = 0, end = 0, cumulativeMass = 0; start < order.length; start = end) {
    while (end < order.length && popularity[order[end]] === popularity[order[start]]) end++;
    const tiedMass = (end - start) * popularity[order[start]];
    for (const item of order.subarray(start, end)) percentiles[item] = (cumulativeMass + tiedMass / 2) / total;
    cumulativeMass += tiedMass;
  }
  return percentiles;
}

/**
 * 1 - mean similarity over all pairs, in linear time: |sum of v|^2 contains each pair twice and each item's squared
 * norm once.
 */
export function computeMeanDissimilarity(
  features: ContentFeatures,
  items: Iterable<number>,
  weights?: Float32Array,
): number {
  const sum = new Float64Array(features.featureCount);
  let [total, squaredWeightSum, selfSimilaritySum] = [0, 0, 0];
  for (const item of items) {
    const weight = weights?.[item] ?? 1;
    addRow(features, item, weight, sum);
    total += weight;
    squaredWeightSum += weight ** 2;
    if (features.indptr[item + 1] > features.indptr[item]) selfSimilaritySum += weight ** 2;
  }
  const pairWeight = total ** 2 - squaredWeightSum;
  return pairWeight > 0
    ? 1 - (sum.reduce((squaredNorm, value) => squaredNorm + value ** 2, 0) - selfSimilaritySum) / pairWeight
    : 0;
}

export function computeHistoryStats(
  features: ContentFeatures,
  percentiles: Float32Array,
  history: Interaction[],
): HistoryStats {
  const items = history.map(({ item }) => item);
  return {
    count: items.length,
    popularityPercentile: mean(items.map((item) => percentiles[item])) ?? 0,
    diversity: computeMeanDissimilarity(features, items),
  };
}

interface Period {
  firstLabel: string;
  lastLabel: string;
  interactions: Interaction[];
}

/** Splits `history` where the label changes, merging periods that would be smaller than `minSize`. */
function splitIntoPeriods(
  history: Interaction[],
  getLabel: (interaction: Interaction, index: number) => string,
  minSize: number,
): Period[] {
  const periods: Period[] = [];
  history.forEach((interaction, index) => {
    const label = getLabel(interaction, index);
    const current = periods.at(-1);
    if (
      current &&
      (current.lastLabel === label || current.interactions.length < minSize || history.length - index < minSize)
    ) {
      current.lastLabel = label;
      current.interactions.push(interaction);
    } else periods.push({ firstLabel: label, lastLabel: label, interactions: [interaction] });
  });
  return periods;
}

/**
 * Groups `history` by year or else by month if the dates allow, and otherwise into equal runs in entry order. An item
 * counts once in each period in which it has a viewing.
 */
export function computeTimeline(
  features: ContentFeatures,
  percentiles: Float32Array,
  history: Interaction[],
): TasteSummary['history'] {
  const dated = history
    .flatMap(({ item, date, viewings = date ? [date] : [] }) => viewings.map((viewing) => ({ item, date: viewing })))
    .sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));
  const datedPeriods = ['2000'.length, '2000-01'.length]
    .map((prefixLength) => splitIntoPeriods(dated, ({ date = '' }) => date.slice(0, prefixLength), MIN_PERIOD_SIZE))
    .find((periods) => periods.length >= MIN_PERIOD_COUNT);
  const runLength = Math.max(MIN_PERIOD_SIZE, Math.ceil(history.length / MAX_RUN_COUNT));
  const periods = datedPeriods ?? splitIntoPeriods(history, (_, index) => `${index + 1}`, runLength);
  return {
    isDated: datedPeriods !== undefined,
    periods: periods.map(({ firstLabel, lastLabel, interactions }) => ({
      label: firstLabel === lastLabel ? firstLabel : `${firstLabel} to ${lastLabel}`,
      ...computeHistoryStats(features, percentiles, [
        ...new Map(interactions.map((interaction) => [interaction.item, interaction])).values(),
      ]),
    })),
  };
}
