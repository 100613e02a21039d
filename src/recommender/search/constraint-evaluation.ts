import { LRUCache } from 'lru-cache';
import {
  getConditionKey,
  isApplicable,
  isHardConstraint,
  isKeywordConstraint,
  MAX_CONSTRAINTS,
  type Constraint,
  type DistanceConstraint,
  type RangeConstraint,
  type TextConstraint,
} from '../../domain/constraints.ts';
import { hasLabels, type ItemTable, type LabelAttribute, type LocationAttribute } from '../../domain/items.ts';
import { InputError } from '../../util/errors.ts';
import { normalizeText } from '../../util/text.ts';
import { getAttributeByName, getNumberAttribute } from './attributes.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { getDistances } from './geo.ts';
import { findLabelCodes, getNormalizedTexts } from './labels.ts';
import { findLabel } from './name-lookup.ts';
import { getVectorVersion } from './semantic-index.ts';
import { matchKeywordConstraint } from './text-matching.ts';

/** Removes the `constraints` that refer to attributes or labels that `items` does not have. */
export function filterApplicableConstraints(items: ItemTable, constraints: Constraint[]): Constraint[] {
  return constraints.flatMap((constraint): Constraint[] => {
    if (!isApplicable(constraint, items.attributes)) return [];
    const attribute = getAttributeByName(items, constraint.attribute);
    if (constraint.kind !== 'labels' || !attribute || !hasLabels(attribute)) return [constraint];
    const labels = constraint.labels.flatMap((label) => findLabel(attribute, label) ?? []);
    return labels.length > 0 ? [{ ...constraint, labels }] : [];
  });
}

export const getAllItemIndices = memoizeWeak(({ ids }: ItemTable) =>
  new Uint32Array(ids.length).map((_, item) => item),
);

/** Returns the values that `constraint` bounds: attribute values or distances. */
export function getConstrainedValues(items: ItemTable, constraint: RangeConstraint | DistanceConstraint): Float64Array {
  if (constraint.kind === 'range') return getNumberAttribute(items, constraint.attribute).values;
  return getDistances(getAttributeByName(items, constraint.attribute) as LocationAttribute, constraint);
}

function matchRange(
  values: Float64Array,
  range: Omit<RangeConstraint, 'kind' | 'attribute'>,
  itemIndices: Uint32Array,
): Uint8Array {
  const { min = -Infinity, above = -Infinity, max = Infinity, below = Infinity } = range;
  const negation = range.exclude ? 1 : 0;
  const matchMask = new Uint8Array(itemIndices.length);
  for (let index = 0; index < itemIndices.length; index++) {
    const value = values[itemIndices[index]];
    const isInRange = +(value >= min) & +(value > above) & +(value <= max) & +(value < below);
    matchMask[index] = (isInRange ^ negation) & +!Number.isNaN(value);
  }
  return matchMask;
}

/** An empty genre set is missing data: the film may be a horror film. An empty tag or series set is a valid value. */
export function isEmptySetValid({ role }: LabelAttribute): boolean {
  return role === 'tag' || role === 'series';
}

function matchCodes(
  attribute: LabelAttribute,
  codeMask: Uint8Array,
  exclude: boolean,
  itemIndices: Uint32Array,
): Uint8Array {
  const { indptr, codes } = attribute;
  const emptySetResult = +(exclude && isEmptySetValid(attribute));
  const matchMask = new Uint8Array(itemIndices.length);
  for (let index = 0; index < itemIndices.length; index++) {
    const start = indptr[itemIndices[index]];
    const end = indptr[itemIndices[index] + 1];
    let hasCode = 0;
    for (let offset = start; offset < end; offset++) hasCode |= codeMask[codes[offset]];
    matchMask[index] = start === end ? emptySetResult : hasCode ^ +exclude;
  }
  return matchMask;
}

function matchText(items: ItemTable, constraint: TextConstraint, itemIndices: Uint32Array): Uint8Array {
  const { whole, exclude = false } = constraint;
  if (isKeywordConstraint(constraint)) return matchKeywordConstraint(items, constraint, itemIndices);
  const searchTexts = [constraint.text, ...(constraint.otherTexts ?? [])].map(normalizeText);
  const isMatch = (value: string): boolean =>
    searchTexts.some((text) => (whole ? value === text : value.includes(text)));
  const attribute = getAttributeByName(items, constraint.attribute);
  if (attribute && hasLabels(attribute)) {
    const codeMask = new Uint8Array(attribute.labels.length);
    getNormalizedTexts(attribute.labels).forEach((label, code) => (codeMask[code] = +isMatch(label)));
    return matchCodes(attribute, codeMask, exclude, itemIndices);
  }
  const texts = getNormalizedTexts(attribute?.type === 'text' ? attribute.values : items.titles);
  const matchMask = new Uint8Array(itemIndices.length);
  for (let index = 0; index < itemIndices.length; index++) {
    const text = texts[itemIndices[index]];
    matchMask[index] = +(text !== '' && isMatch(text) !== exclude);
  }
  return matchMask;
}

/** Returns 1 for each of `itemIndices` that satisfies `constraint`, which must be applicable to `items`. */
export function matchConstraint(items: ItemTable, constraint: Constraint, itemIndices: Uint32Array): Uint8Array {
  switch (constraint.kind) {
    case 'range':
      return matchRange(getConstrainedValues(items, constraint), constraint, itemIndices);
    case 'near':
      return matchRange(getConstrainedValues(items, constraint), { max: constraint.km }, itemIndices);
    case 'text':
      return matchText(items, constraint, itemIndices);
    case 'labels': {
      const attribute = getAttributeByName(items, constraint.attribute) as LabelAttribute;
      const codeMask = new Uint8Array(attribute.labels.length);
      for (const label of constraint.labels) for (const code of findLabelCodes(attribute, label)) codeMask[code] = 1;
      return matchCodes(attribute, codeMask, constraint.exclude ?? false, itemIndices);
    }
  }
}

/** Returns the elements of `itemIndices` that satisfy `constraint`. */
export function filterItems(items: ItemTable, constraint: Constraint, itemIndices: Uint32Array): Uint32Array {
  const matchMask = matchConstraint(items, constraint, itemIndices);
  const matches = new Uint32Array(itemIndices.length);
  let count = 0;
  for (let index = 0; index < itemIndices.length; index++) {
    matches[count] = itemIndices[index];
    count += matchMask[index];
  }
  return matches.subarray(0, count);
}

// A search step usually changes one constraint, so the other constraints' masks are cached.
const getMatchMaskCache = memoizeWeak(
  (items: ItemTable) =>
    new LRUCache<string, Uint8Array, { constraint: Constraint }>({
      max: 4 * MAX_CONSTRAINTS,
      memoMethod: (_key, _stale, { context: { constraint } }) =>
        matchConstraint(items, constraint, getAllItemIndices(items)),
    }),
);

/** Like `matchConstraint`, for all items. The returned array is shared and must not be mutated. */
export function getMatchMask(items: ItemTable, constraint: Constraint): Uint8Array {
  const version = isKeywordConstraint(constraint) ? getVectorVersion(items) : '';
  return getMatchMaskCache(items).memo(getConditionKey(constraint) + version, { context: { constraint } });
}

/** For each item, bit i is set if it violates constraint i. Soft and inapplicable constraints set no bits. */
export function computeViolationMasks(items: ItemTable, constraints: readonly Constraint[]): Uint32Array {
  if (constraints.length > MAX_CONSTRAINTS) {
    throw new InputError(`A search can have at most ${MAX_CONSTRAINTS} requirements; this has ${constraints.length}.`);
  }
  const violationMasks = new Uint32Array(items.ids.length);
  constraints.forEach((constraint, bit) => {
    if (!isHardConstraint(constraint) || !isApplicable(constraint, items.attributes)) return;
    const matchMask = getMatchMask(items, constraint);
    for (let item = 0; item < violationMasks.length; item++) violationMasks[item] |= (matchMask[item] ^ 1) << bit;
  });
  return violationMasks;
}
