import { readQuantity } from '../util/quantity.ts';
import { capitalizeFirst } from '../util/text.ts';
import type { AttributeInfo } from './catalog.ts';
import {
  isKeywordConstraint,
  TITLE_ATTRIBUTE,
  USER_TAGS_ATTRIBUTE,
  type Constraint,
  type RangeConstraint,
} from './constraints.ts';
import { isEstimatedPopularity } from './items.ts';
import { formatLabelPhrase } from './label-phrases.ts';
import { formatKm, formatNumber, isPrice, isYear } from './number-text.ts';

/** Returns the English comparatives for lower and higher values of `attribute`, if there are any. */
export function getComparativeAdjectives(attribute: AttributeInfo): [less: string, more: string] | undefined {
  if (isYear(attribute)) return ['older', 'newer'];
  if (isPrice(attribute)) return ['cheaper', 'pricier'];
  if (attribute.role === 'votes') return ['less known', 'better known'];
  if (attribute.role === 'acclaim') return ['less acclaimed', 'more acclaimed'];
  if (/weight/i.test(attribute.name)) return ['lighter', 'heavier'];
  if (/runtime|duration|length|pages|minutes/i.test(attribute.name)) return ['shorter', 'longer'];
  return undefined;
}

/** Converts `label` for use inside a sentence: "more rooms", but "more RAM". */
export function toMidSentenceCase(label: string): string {
  return /^\p{Lu}[^\p{Lu}]+$/u.test(label) ? label.toLowerCase() : label;
}

/** Parses `text` as a value of `attribute`. The suffix "m" means million for a price, and metres otherwise. */
export function parseAmount(text: string, attribute: AttributeInfo): number | undefined {
  return readQuantity(isPrice(attribute) ? text.replace(/(?<=\d)m$/, ' million') : text, attribute.unit);
}

function describeRange(range: RangeConstraint, attribute: AttributeInfo): string {
  const formatValue = (value: number): string => formatNumber(value, attribute);
  const { min, above, max, below } = range;
  if (isEstimatedPopularity(attribute)) return (min ?? above) === undefined ? 'less known' : 'better known';
  const isYearAttribute = isYear(attribute);
  // A suffix unit appears only after the upper bound.
  const formatWithoutUnit = (value: number): string => formatValue(value).replace(/ .*/, '');
  if (min !== undefined && min === max) return formatValue(min);
  if (isYearAttribute && min !== undefined && min % 10 === 0 && max === min + 9) return `${min}s`;
  if (min !== undefined && max !== undefined) return `${formatWithoutUnit(min)} to ${formatValue(max)}`;
  if (min !== undefined && below !== undefined) return `${formatWithoutUnit(min)} to under ${formatValue(below)}`;
  const bounds = [
    min !== undefined && `${formatValue(min)} or ${isYearAttribute ? 'later' : 'more'}`,
    above !== undefined && `${isYearAttribute ? 'after' : 'over'} ${formatValue(above)}`,
    max !== undefined && (isYearAttribute ? `${formatValue(max)} or earlier` : `up to ${formatValue(max)}`),
    below !== undefined && `${isYearAttribute ? 'before' : 'under'} ${formatValue(below)}`,
  ];
  return bounds.filter(Boolean).join(', ') || 'known';
}

export function getConstraintAttribute(
  { attribute: name }: Constraint,
  attributes: readonly AttributeInfo[],
): AttributeInfo {
  return (
    [...attributes, USER_TAGS_ATTRIBUTE].find((candidate) => candidate.name === name) ?? {
      name,
      label: name === TITLE_ATTRIBUTE ? 'Title' : name,
      type: 'text',
    }
  );
}

/** Describes `constraint` without the attribute name: "1990s", "not Horror". */
export function describeCondition(constraint: Constraint, attributes: readonly AttributeInfo[]): string {
  if (constraint.kind === 'near')
    return `within ${formatKm(constraint.km)}${constraint.place ? ` of ${constraint.place}` : ''}`;
  const negationPrefix = constraint.exclude ? 'not ' : '';
  switch (constraint.kind) {
    case 'range':
      return negationPrefix + describeRange(constraint, getConstraintAttribute(constraint, attributes));
    case 'labels':
      return negationPrefix + constraint.labels.join(' or ');
    case 'text':
      return `${constraint.whole ? negationPrefix : constraint.exclude ? 'without ' : 'has '}“${[constraint.text, ...(constraint.otherTexts ?? [])].join('” or “')}”`;
  }
}

/** Describes `constraint`: "Year: 1990s", "Within 5 km", "Not Horror", "From Japan". */
export function describeConstraint(constraint: Constraint, attributes: readonly AttributeInfo[]): string {
  if (isKeywordConstraint(constraint)) return `${constraint.exclude ? 'Not about' : 'About'} “${constraint.text}”`;
  const attribute = getConstraintAttribute(constraint, attributes);
  const condition = describeCondition(constraint, attributes);
  if (constraint.kind === 'near' || (constraint.kind === 'range' && isEstimatedPopularity(attribute)))
    return capitalizeFirst(condition);
  const labels =
    constraint.kind === 'text'
      ? [constraint.text, ...(constraint.otherTexts ?? [])].map((text) => `“${text}”`)
      : constraint.kind === 'labels'
        ? constraint.labels
        : undefined;
  const phrase = labels && formatLabelPhrase(attribute, labels);
  return phrase ? capitalizeFirst(constraint.exclude ? `not ${phrase}` : phrase) : `${attribute.label}: ${condition}`;
}
