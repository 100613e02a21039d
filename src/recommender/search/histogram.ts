import { isYear } from '../../domain/number-text.ts';
import type { NumberAttribute } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';

const MAX_BINS = 32;
const QUANTILE_SAMPLE_SIZE = 4096;

/** Distribution of a number attribute. Bin b covers the half-open interval from `edges[b]` to `edges[b + 1]`. */
export interface Histogram {
  min: number;
  max: number;
  /** Returns the value below which the fraction `probability` of the items lies. */
  getQuantile(probability: number): number;
  edges: number[];
  /** Whether each bin has exactly one value, as for a room count. */
  isDiscrete: boolean;
  isInteger: boolean;
  /** Each item's bin index. A missing value has the index `edges.length`. */
  bins: Uint32Array;
}

/** Samples at most `maxCount` of `indices`. Golden-ratio jitter spreads them evenly without aliasing periodic data. */
export function downsampleEvenly(indices: Uint32Array, maxCount: number): Uint32Array {
  if (indices.length <= maxCount) return indices;
  const stride = indices.length / maxCount;
  return new Uint32Array(maxCount).map(
    (_, index) => indices[Math.floor((index + ((index * 0.6180339887) % 1)) * stride)],
  );
}

/** Rounds `value` to the fewest digits that keep it within about half of `tolerance`. */
export function roundToTolerance(value: number, tolerance: number): number {
  if (!(tolerance > 0)) return value;
  const power = 10 ** Math.floor(Math.log10(tolerance));
  const step = tolerance >= 5 * power ? 5 * power : power;
  return Number((Math.round(value / step) * step).toPrecision(12));
}

function getDiscreteValues(values: Float64Array): number[] | undefined {
  const distinct = new Set<number>();
  for (let item = 0; item < values.length && distinct.size <= MAX_BINS; item++) {
    if (!Number.isNaN(values[item])) distinct.add(values[item]);
  }
  return distinct.size <= MAX_BINS ? [...distinct].sort((a, b) => a - b) : undefined;
}

function assignBins(values: Float64Array, edges: number[]): Uint32Array {
  const bins = new Uint32Array(values.length);
  const padded = new Float64Array(MAX_BINS).fill(Infinity);
  padded.set(edges);
  for (let item = 0; item < values.length; item++) {
    let bin = 0;
    for (let step = MAX_BINS / 2; step > 0; step >>= 1) bin += step * +(padded[bin + step] <= values[item]);
    bins[item] = Number.isNaN(values[item]) ? edges.length : bin;
  }
  return bins;
}

export const getHistogram = memoizeWeak((attribute: NumberAttribute): Histogram => {
  const { values } = attribute;
  const presentItems = new Uint32Array(values.length);
  let [min, max, count, isInteger] = [Infinity, -Infinity, 0, true];
  for (let item = 0; item < values.length; item++) {
    if (Number.isNaN(values[item])) continue;
    presentItems[count++] = item;
    min = Math.min(min, values[item]);
    max = Math.max(max, values[item]);
    isInteger &&= Number.isInteger(values[item]);
  }
  const sample = Float64Array.from(
    downsampleEvenly(presentItems.subarray(0, count), QUANTILE_SAMPLE_SIZE),
    (item) => values[item],
  ).sort();
  const getQuantile = (probability: number): number =>
    sample[Math.round(Math.min(Math.max(probability, 0), 1) * (sample.length - 1))];
  const computeEdge = (bin: number): number => {
    const value = getQuantile(bin / MAX_BINS);
    if (isYear(attribute) && max - min > MAX_BINS) return Math.floor(value / 10) * 10;
    const tolerance = getQuantile((bin + 1) / MAX_BINS) - getQuantile((bin - 1) / MAX_BINS);
    return roundToTolerance(value, Math.min(tolerance, Math.abs(value) / 2));
  };
  const discreteValues = getDiscreteValues(values);
  const candidateEdges = discreteValues ?? Array.from({ length: MAX_BINS - 1 }, (_, index) => computeEdge(index + 1));
  const edges =
    discreteValues ??
    [...new Set([min, ...candidateEdges.filter((edge) => edge > min && edge <= max)])].sort((a, b) => a - b);
  return {
    min,
    max,
    getQuantile,
    edges,
    isDiscrete: discreteValues !== undefined,
    isInteger,
    bins: assignBins(values, edges),
  };
});
