import { sum } from 'd3-array';
import { getComparativeAdjectives } from '../../domain/constraint-text.ts';
import {
  isEstimatedPopularity,
  type Attribute,
  type ItemTable,
  type LabelAttribute,
  type NumberAttribute,
} from '../../domain/items.ts';
import type { SearchPreferences } from '../../domain/search.ts';
import { memoizeWeak } from '../../util/memoize.ts';

export function getAttributeByName(items: ItemTable, name: string): Attribute | undefined {
  return items.attributes.find((attribute) => attribute.name === name);
}

/**
 * Converts a category of numeric codes, such as postcodes, for range comparison. A non-numeric label becomes a missing
 * value.
 */
const toNumberAttribute = memoizeWeak(({ name, label, labels, indptr, codes }: LabelAttribute): NumberAttribute => {
  const numbers = labels.map(Number);
  const values = new Float64Array(indptr.length - 1).map((_, item) =>
    indptr[item] < indptr[item + 1] ? numbers[codes[indptr[item]]] : NaN,
  );
  return { name, label, type: 'number', values };
});

/** `name` must identify an attribute that supports range constraints. */
export function getNumberAttribute(items: ItemTable, name: string): NumberAttribute {
  const attribute = getAttributeByName(items, name) as NumberAttribute | LabelAttribute;
  return attribute.type === 'number' ? attribute : toNumberAttribute(attribute);
}

/**
 * Attributes used for questions and similarity: all except a location's coordinate columns, the series number, the
 * components of a sum and an estimated popularity.
 */
export const getInformativeAttributes = memoizeWeak(({ attributes }: ItemTable): Attribute[] => {
  const coordinateColumns = attributes.flatMap((attribute) => (attribute.type === 'place' && attribute.columns) || []);
  return attributes.filter(
    (attribute) =>
      attribute.role !== 'seriesNumber' &&
      attribute.role !== 'component' &&
      !isEstimatedPopularity(attribute) &&
      !coordinateColumns.includes(attribute.name),
  );
});

/**
 * Importance of `attribute`, from 0 to 1: 0.5 for known semantics (a price has them, a seller name does not), and up to
 * 0.5 for how often the user has constrained it.
 */
export function computeImportance(attribute: Attribute, preferences: SearchPreferences): number {
  const hasKnownSemantics =
    attribute.role !== 'votes' &&
    (attribute.role ??
      (attribute.type === 'number'
        ? (attribute.better ?? getComparativeAdjectives(attribute))
        : attribute.type === 'place'));
  const usedConstraints = preferences.requirements.filter(
    ({ requirement }) => requirement.attribute === attribute.name,
  );
  const uses = sum(usedConstraints, ({ uses }) => uses);
  return (hasKnownSemantics ? 0.5 : 0) + (0.5 * uses) / (uses + 2);
}
