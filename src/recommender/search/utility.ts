import { sum } from 'd3-array';
import { describeConstraint } from '../../domain/constraint-text.ts';
import { type Constraint, type DistanceConstraint, type RangeConstraint } from '../../domain/constraints.ts';
import type { ItemTable, NumberAttribute } from '../../domain/items.ts';
import type { UtilityTermInfo } from '../../domain/search.ts';
import { getNumberAttribute } from './attributes.ts';
import { getConstrainedValues, getMatchMask } from './constraint-evaluation.ts';
import { getHistogram } from './histogram.ts';

/** One term of the utility U = sum_j w_j * f_j / sum_j w_j, with each f_j from 0 to 1. */
export interface UtilityTerm extends Omit<UtilityTermInfo, 'share'> {
  weight: number;
  /** Writes f_j for each of `itemIndices` to `values`. Terms share one buffer to reduce garbage collection. */
  fill(values: Float32Array, itemIndices: Uint32Array): void;
}

/** Maximum value for an item that narrowly violates a soft constraint. */
const MAX_PARTIAL_CREDIT = 0.5;
/** Total weight of the attributes that have a `better` direction. */
const MONOTONIC_WEIGHT = 0.5;
const PROXIMITY_WEIGHT = 0.5;
/** Outliers beyond this quantile at either end are excluded from an attribute's scale. */
const TAIL_QUANTILE = 0.02;

function addScaled(sums: Float64Array, values: Float32Array, scale: number): void {
  for (let index = 0; index < sums.length; index++) sums[index] += scale * values[index];
}

export function computeUtilities(terms: UtilityTerm[], itemIndices: Uint32Array): Float64Array {
  const totalWeight = sum(terms, ({ weight }) => weight);
  const sums = new Float64Array(itemIndices.length);
  const values = new Float32Array(itemIndices.length);
  for (const term of terms) {
    term.fill(values, itemIndices);
    addScaled(sums, values, term.weight / totalWeight);
  }
  return sums;
}

/** Returns a function for an item's distance outside the bounds: 0 within them, NaN for a missing value. */
export function createGapFunction(
  items: ItemTable,
  constraint: RangeConstraint | DistanceConstraint,
): (item: number) => number {
  const values = getConstrainedValues(items, constraint);
  const low = constraint.kind === 'near' ? 0 : Math.max(constraint.min ?? -Infinity, constraint.above ?? -Infinity);
  const high =
    constraint.kind === 'near' ? constraint.km : Math.min(constraint.max ?? Infinity, constraint.below ?? Infinity);
  return (item) => Math.max(low - values[item], values[item] - high, 0);
}

/** Normalization scale for gaps: the radius, or the attribute's interquartile range. */
export function getGapScale(items: ItemTable, constraint: RangeConstraint | DistanceConstraint): number {
  if (constraint.kind === 'near') return constraint.km > 0 ? constraint.km : 1;
  const { getQuantile, min, max } = getHistogram(getNumberAttribute(items, constraint.attribute));
  return getQuantile(0.75) - getQuantile(0.25) || max - min || 1;
}

export function createGatherFunction(column: ArrayLike<number>): UtilityTerm['fill'] {
  return (values, itemIndices) => {
    for (let index = 0; index < itemIndices.length; index++) values[index] = column[itemIndices[index]];
  };
}

/**
 * The value is 1 if `constraint` is satisfied. A violated bound gives up to `MAX_PARTIAL_CREDIT`, falling to 0 as the
 * gap reaches its scale.
 */
export function createSoftConstraintTerm(items: ItemTable, constraint: Constraint, weight: number): UtilityTerm {
  const fill: UtilityTerm['fill'] = (values, itemIndices) => {
    createGatherFunction(getMatchMask(items, constraint))(values, itemIndices);
    if (
      constraint.kind === 'labels' ||
      constraint.kind === 'text' ||
      (constraint.kind === 'range' && constraint.exclude)
    )
      return;
    const getGap = createGapFunction(items, constraint);
    const scale = getGapScale(items, constraint);
    for (let index = 0; index < itemIndices.length; index++)
      values[index] = Math.max(values[index], MAX_PARTIAL_CREDIT * (1 - getGap(itemIndices[index]) / scale) || 0);
  };
  return {
    key: `wish:${constraint.attribute}`,
    text: describeConstraint(constraint, items.attributes),
    isLearnable: false,
    weight,
    fill,
  };
}

/** Maps `worst` to 0 and `best` to 1, linearly. A missing value gives 0. */
function createLinearScaler(values: Float64Array, worst: number, best: number): UtilityTerm['fill'] {
  const slope = 1 / (best - worst);
  return (output, itemIndices) => {
    for (let index = 0; index < itemIndices.length; index++) {
      const scaled = (values[itemIndices[index]] - worst) * slope;
      // Clamps to [0, 1] without a branch misprediction.
      output[index] = (Math.abs(scaled) - Math.abs(scaled - 1) + 1) / 2 || 0;
    }
  };
}

function describeStrength({ label, role, better }: NumberAttribute): string {
  if (role === 'acclaim') return 'Acclaimed';
  if (role === 'votes') return 'Well known';
  return `${label}: ${better === 'more' ? 'high' : 'low'}`;
}

/**
 * Terms for attributes with a `better` direction, such as price and memory. Costs and benefits have equal total weight.
 */
export function createMonotonicTerms(items: ItemTable): UtilityTerm[] {
  const monotonicAttributes = items.attributes.filter(
    (attribute): attribute is NumberAttribute =>
      attribute.type === 'number' && !!attribute.better && attribute.role !== 'component',
  );
  return monotonicAttributes.flatMap((attribute) => {
    const { name, better, values } = attribute;
    const { getQuantile, min, max } = getHistogram(attribute);
    const [low, high] =
      getQuantile(TAIL_QUANTILE) < getQuantile(1 - TAIL_QUANTILE)
        ? [getQuantile(TAIL_QUANTILE), getQuantile(1 - TAIL_QUANTILE)]
        : [min, max];
    if (!(low < high)) return [];
    return {
      key: `better:${name}`,
      text: describeStrength(attribute),
      isLearnable: true,
      weight: MONOTONIC_WEIGHT / 2 / monotonicAttributes.filter((other) => other.better === better).length,
      fill: better === 'more' ? createLinearScaler(values, low, high) : createLinearScaler(values, high, low),
    };
  });
}

export function createProximityTerm(items: ItemTable, constraint: DistanceConstraint): UtilityTerm {
  const fill = createLinearScaler(getConstrainedValues(items, constraint), getGapScale(items, constraint), 0);
  return { key: 'close', text: 'Close by', isLearnable: true, weight: PROXIMITY_WEIGHT, fill };
}

const RANK_BUCKET_COUNT = 4096;

/**
 * Normalizes `scores` to [0, 1] as 1 - log(rank) / log(n + 1), which separates the top items. Ranks are interpolated
 * within a histogram, which preserves order without a sort. A non-finite score gives 0.
 */
export function normalizeByRank(scores: Float32Array): Float32Array {
  let [low, high] = [Infinity, -Infinity];
  for (let item = 0; item < scores.length; item++) {
    if (!Number.isFinite(scores[item])) continue;
    low = Math.min(low, scores[item]);
    high = Math.max(high, scores[item]);
  }
  const result = new Float32Array(scores.length);
  if (!(low < high)) return result;
  const scale = (RANK_BUCKET_COUNT - 1) / (high - low);
  const cumulativeCounts = new Uint32Array(RANK_BUCKET_COUNT + 1);
  for (let item = 0; item < scores.length; item++) {
    if (Number.isFinite(scores[item])) cumulativeCounts[Math.floor((high - scores[item]) * scale) + 1]++;
  }
  for (let bucket = 1; bucket <= RANK_BUCKET_COUNT; bucket++) cumulativeCounts[bucket] += cumulativeCounts[bucket - 1];
  const logCount = Math.log(scores.length + 1);
  for (let item = 0; item < scores.length; item++) {
    if (!Number.isFinite(scores[item])) continue;
    const bucketPosition = (high - scores[item]) * scale;
    const bucket = Math.floor(bucketPosition);
    const rank =
      1 +
      cumulativeCounts[bucket] +
      (bucketPosition - bucket) * (cumulativeCounts[bucket + 1] - cumulativeCounts[bucket]);
    result[item] = 1 - Math.log(rank) / logCount;
  }
  return result;
}
