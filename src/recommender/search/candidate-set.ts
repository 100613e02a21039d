import {
  hasLabels,
  isEstimatedPopularity,
  type ItemTable,
  type LabelAttribute,
  type NumberAttribute,
} from '../../domain/items.ts';
import { getHistogram } from './histogram.ts';
import { getCanonicalAttribute, getCategoryCodes } from './labels.ts';

/** Item counts per label or bin, and the number of items with a non-missing value. */
export interface ValueCounts {
  counts: Uint32Array;
  presentCount: number;
}

function countSetLabels(attribute: LabelAttribute, itemIndices: Uint32Array): ValueCounts {
  const { indptr, codes, labels } = getCanonicalAttribute(attribute);
  const counts = new Uint32Array(labels.length);
  let presentCount = 0;
  for (let index = 0; index < itemIndices.length; index++) {
    const start = indptr[itemIndices[index]];
    const end = indptr[itemIndices[index] + 1];
    presentCount += +(end > start);
    for (let offset = start; offset < end; offset++) counts[codes[offset]]++;
  }
  return { counts, presentCount };
}

/** Each item has a code below `codeCount`, or `codeCount` for a missing value. */
function countCodes(codes: Uint32Array, codeCount: number, itemIndices: Uint32Array): ValueCounts {
  const counts = new Uint32Array(codeCount + 1);
  for (let index = 0; index < itemIndices.length; index++) counts[codes[itemIndices[index]]]++;
  return { counts: counts.subarray(0, codeCount), presentCount: itemIndices.length - counts[codeCount] };
}

function countAttributeValues(attribute: NumberAttribute | LabelAttribute, itemIndices: Uint32Array): ValueCounts {
  if (attribute.type === 'number')
    return countCodes(getHistogram(attribute).bins, getHistogram(attribute).edges.length, itemIndices);
  return attribute.type === 'set'
    ? countSetLabels(attribute, itemIndices)
    : countCodes(getCategoryCodes(attribute), attribute.labels.length, itemIndices);
}

/**
 * The items that satisfy the current constraints. Questions, suggestions, facets and critiques share its cached value
 * counts.
 */
export class CandidateSet {
  readonly items: ItemTable;
  readonly itemIndices: Uint32Array;
  readonly #valueCounts = new Map<NumberAttribute | LabelAttribute, ValueCounts>();

  constructor(items: ItemTable, itemIndices: Uint32Array) {
    this.items = items;
    this.itemIndices = itemIndices;
  }

  /** Selects the items that violate no hard constraints except those in `ignoredMask`. */
  static fromViolations(items: ItemTable, violationMasks: Uint32Array, ignoredMask = 0): CandidateSet {
    const itemIndices = new Uint32Array(violationMasks.length);
    let count = 0;
    for (let item = 0; item < violationMasks.length; item++) {
      itemIndices[count] = item;
      count += +((violationMasks[item] & ~ignoredMask) === 0);
    }
    return new CandidateSet(items, itemIndices.subarray(0, count));
  }

  get size(): number {
    return this.itemIndices.length;
  }

  get countableAttributes(): (NumberAttribute | LabelAttribute)[] {
    return this.items.attributes
      .filter((attribute) => attribute.type === 'number' || hasLabels(attribute))
      .filter((attribute) => !isEstimatedPopularity(attribute));
  }

  getValueCounts(attribute: NumberAttribute | LabelAttribute): ValueCounts {
    const valueCounts = this.#valueCounts.get(attribute) ?? countAttributeValues(attribute, this.itemIndices);
    this.#valueCounts.set(attribute, valueCounts);
    return valueCounts;
  }
}
