import type { Constraint, DistanceConstraint, RangeConstraint } from '../../domain/constraints.ts';
import type { ItemTable } from '../../domain/items.ts';
import type { Diagnosis } from '../../domain/search.ts';
import { CandidateSet } from './candidate-set.ts';
import { filterItems, getConstrainedValues } from './constraint-evaluation.ts';
import { createGapFunction, getGapScale } from './utility.ts';

const MAX_REPAIRS = 100;
const MAX_CONFLICTS = 5;
const MAX_CONFLICT_SEARCHES = 16;
const MAX_RELAXATIONS = 6;

/** Mask of an item that is excluded regardless of the constraints, such as an item that the user has seen. */
export const EXCLUDED_MASK = 2 ** 31;

type BoundedConstraint = RangeConstraint | DistanceConstraint;

/** Returns the violation masks of the non-excluded items, in ascending order of bit count. */
function sortByBitCount(violationMasks: Uint32Array): Uint32Array {
  const bitCounts = new Uint8Array(violationMasks.length);
  const offsets = new Uint32Array(34);
  for (let item = 0; item < violationMasks.length; item++) {
    bitCounts[item] = violationMasks[item] >= EXCLUDED_MASK ? 32 : countSetBits(violationMasks[item]);
    offsets[bitCounts[item] + 1]++;
  }
  for (let size = 1; size < offsets.length; size++) offsets[size] += offsets[size - 1];
  const sortedMasks = new Uint32Array(violationMasks.length);
  for (let item = 0; item < violationMasks.length; item++)
    sortedMasks[offsets[bitCounts[item]]++] = violationMasks[item];
  return sortedMasks.subarray(0, offsets[31]);
}

/**
 * Removing a set of hard constraints gives a match if and only if some item violates no others. The minimal repairs are
 * therefore the violation masks that are not a proper superset of another item's, and each `count` is the number of
 * items with exactly that mask.
 */
function findMinimalRepairs(sortedMasks: Uint32Array): { mask: number; count: number }[] {
  const repairs: { mask: number; count: number }[] = [];
  let sizeLimit = Infinity;
  for (let index = 0; index < sortedMasks.length && countSetBits(sortedMasks[index]) <= sizeLimit; index++) {
    const mask = sortedMasks[index];
    let subsetIndex = 0;
    while (subsetIndex < repairs.length && (repairs[subsetIndex].mask & ~mask) !== 0) subsetIndex++;
    if (subsetIndex < repairs.length) repairs[subsetIndex].count += +(repairs[subsetIndex].mask === mask);
    else if (repairs.length < MAX_REPAIRS) repairs.push({ mask, count: 1 });
    else sizeLimit = Math.min(sizeLimit, countSetBits(mask));
  }
  return repairs.sort((a, b) => countSetBits(a.mask) - countSetBits(b.mask) || b.count - a.count);
}

/**
 * Reduces `constraintMask` to a minimal conflict, then searches for more by removing each of its constraints in turn.
 */
function findMinimalConflicts(sortedMasks: Uint32Array, constraintMask: number): number[] {
  const isConflict = (mask: number): boolean => {
    for (let index = 0; index < sortedMasks.length; index++) if ((sortedMasks[index] & mask) === 0) return false;
    return true;
  };
  const conflictMasks: number[] = [];
  const pendingMasks = new Set([constraintMask]);
  let searchCount = 0;
  for (const searchMask of pendingMasks) {
    if (conflictMasks.length === MAX_CONFLICTS || ++searchCount > MAX_CONFLICT_SEARCHES) break;
    let conflict = conflictMasks.find((mask) => (mask & ~searchMask) === 0);
    if (conflict === undefined) {
      if (!isConflict(searchMask)) continue;
      conflict = getSetBitIndices(searchMask).reduce(
        (mask, bit) => (isConflict(mask & ~(1 << bit)) ? mask & ~(1 << bit) : mask),
        searchMask,
      );
      conflictMasks.push(conflict);
    }
    for (const bit of getSetBitIndices(conflict)) pendingMasks.add(searchMask & ~(1 << bit));
  }
  return conflictMasks.sort((a, b) => countSetBits(a) - countSetBits(b));
}

function isRelaxable(constraint: Constraint): constraint is BoundedConstraint {
  return constraint.kind === 'near' || (constraint.kind === 'range' && !constraint.exclude);
}

function expandBounds(constraint: BoundedConstraint, value: number): BoundedConstraint {
  // Round the radius up to its display precision, so that the displayed value includes the item.
  if (constraint.kind === 'near')
    return { ...constraint, km: value < 99.99 ? (Math.floor(value * 100) + 1) / 100 : Math.floor(value) + 1 };
  let expanded = constraint;
  const { min = -Infinity, above = -Infinity, max = Infinity, below = Infinity } = constraint;
  if (value < min || value <= above) expanded = { ...expanded, min: value, above: undefined };
  if (value > max || value >= below) expanded = { ...expanded, max: value, below: undefined };
  return expanded;
}

/** Expands the bounds of the constraints in `mask` to include the item with the smallest total normalized gap. */
function computeRelaxation(
  items: ItemTable,
  constraints: Constraint[],
  violationMasks: Uint32Array,
  mask: number,
): Diagnosis['relaxations'] {
  const constraintIndices = getSetBitIndices(mask);
  const boundedConstraints = constraintIndices.map((index) => constraints[index]);
  if (!boundedConstraints.every(isRelaxable)) return [];
  const { itemIndices } = CandidateSet.fromViolations(items, violationMasks, mask);
  const gaps = new Float64Array(itemIndices.length);
  for (const constraint of boundedConstraints) {
    const scale = getGapScale(items, constraint);
    const getGap = createGapFunction(items, constraint);
    for (let index = 0; index < itemIndices.length; index++) gaps[index] += getGap(itemIndices[index]) / scale;
  }
  let nearestIndex = -1;
  for (let index = 0; index < gaps.length; index++)
    if (gaps[index] < (gaps[nearestIndex] ?? Infinity)) nearestIndex = index;
  if (nearestIndex < 0) return [];
  const adjustments = boundedConstraints.map((constraint, index) => ({
    constraintIndex: constraintIndices[index],
    relaxedConstraint: expandBounds(constraint, getConstrainedValues(items, constraint)[itemIndices[nearestIndex]]),
  }));
  return [
    {
      adjustments,
      count: adjustments.reduce(
        (remaining, { relaxedConstraint }) => filterItems(items, relaxedConstraint, remaining),
        itemIndices,
      ).length,
    },
  ];
}

/** Diagnoses a search with no matches. `violationMasks` has one mask per item. */
export function diagnoseEmptyResult(
  items: ItemTable,
  constraints: Constraint[],
  violationMasks: Uint32Array,
): Diagnosis {
  const sortedMasks = sortByBitCount(violationMasks);
  if (sortedMasks.length === 0) return { conflicts: [], repairs: [], relaxations: [] };
  const repairs = findMinimalRepairs(sortedMasks);
  const relaxations: Diagnosis['relaxations'] = [];
  for (const { mask } of repairs) {
    if (relaxations.length < MAX_RELAXATIONS)
      relaxations.push(...computeRelaxation(items, constraints, violationMasks, mask));
  }
  return {
    conflicts: findMinimalConflicts(sortedMasks, 2 ** constraints.length - 1).map(getSetBitIndices),
    repairs: repairs.map(({ mask, count }) => ({ constraintIndices: getSetBitIndices(mask), count })),
    relaxations,
  };
}

function countSetBits(mask: number): number {
  const pairs = mask - ((mask >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Returns the indices of the set bits of `mask`, in ascending order. */
function getSetBitIndices(mask: number): number[] {
  return Array.from({ length: 32 }, (_, bit) => bit).filter((bit) => (mask >>> bit) & 1);
}
