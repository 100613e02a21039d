import { parseAmount } from '../../domain/constraint-text.ts';
import { TITLE_ATTRIBUTE, type Constraint, type DistanceConstraint } from '../../domain/constraints.ts';
import type { Attribute, ItemTable, LabelAttribute, NumberAttribute } from '../../domain/items.ts';
import { InputError } from '../../util/errors.ts';
import { getNumberAttribute } from './attributes.ts';
import {
  createUnknownAttributeError,
  findAttribute,
  findLabel,
  findSimilarNames,
  formatSuggestions,
  normalizeIdentifier,
} from './name-lookup.ts';

const MAX_EXPRESSION_LENGTH = 1000;
const OPERATOR_PATTERN = /!=|!~|<=|>=|==|[=<>~]/g;
export const BOUND_BY_OPERATOR: Record<string, 'below' | 'max' | 'above' | 'min'> = {
  '<': 'below',
  '<=': 'max',
  '>': 'above',
  '>=': 'min',
};

interface Expression {
  name: string;
  operator: string;
  value: string;
}

function stripQuotes(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/s, '$2');
}

/**
 * An attribute name may contain an operator, so a split that gives a known name takes precedence over the first split.
 */
export function splitExpression(items: ItemTable, text: string): Expression | undefined {
  if (text.length > MAX_EXPRESSION_LENGTH)
    throw new InputError(`An expression can have at most ${MAX_EXPRESSION_LENGTH} characters.`);
  const splits = Array.from(text.matchAll(OPERATOR_PATTERN), ({ 0: operator, index }) => ({
    name: stripQuotes(text.slice(0, index)),
    operator: operator === '==' ? '=' : operator,
    value: stripQuotes(text.slice(index + operator.length)),
  }));
  return splits.findLast(({ name }) => findAttribute(items, name)) ?? splits.at(0);
}

function parseRange(attribute: NumberAttribute, { operator, value: text }: Expression): Constraint {
  if (operator.endsWith('~')) throw new InputError(`${attribute.name} is a number: use one of = != < <= > >=.`);
  const value = parseAmount(text, attribute);
  if (value === undefined) {
    const unit = attribute.unit ? ` in ${attribute.unit}` : '';
    throw new InputError(`${attribute.name} is a number${unit}, and "${text}" cannot be read as one.`);
  }
  const range = { kind: 'range', attribute: attribute.name } as const;
  if (operator in BOUND_BY_OPERATOR) return { ...range, [BOUND_BY_OPERATOR[operator]]: value };
  return { ...range, min: value, max: value, ...(operator === '!=' && { exclude: true }) };
}

/**
 * An unknown label matches nothing. A probable misspelling throws, because excluding it would appear to succeed. Input
 * with digits is exempt: X13 is not a misspelling of X12.
 */
function resolveLabel(attribute: LabelAttribute, input: string): string {
  const label = findLabel(attribute, input);
  const suggestions = label !== undefined || /\d/.test(input) ? [] : findSimilarNames(input, attribute.labels);
  if (suggestions.length > 0)
    throw new InputError(`${attribute.name} has no value "${input}".${formatSuggestions(suggestions)}`);
  return label ?? input;
}

export function parseLabels(attribute: LabelAttribute, value: string, exclude: boolean): Constraint {
  const alternatives = findLabel(attribute, value) === undefined ? value.split('|').map(stripQuotes) : [value];
  const labels = alternatives.map((alternative) => resolveLabel(attribute, alternative));
  return { kind: 'labels', attribute: attribute.name, labels, ...(exclude && { exclude }) };
}

function createConstraint(items: ItemTable, attribute: Attribute | undefined, expression: Expression): Constraint {
  const { operator, value } = expression;
  const name = attribute?.name ?? TITLE_ATTRIBUTE;
  if (attribute?.type === 'number') return parseRange(attribute, expression);
  if (attribute?.type === 'place') throw new InputError(`${name} is a place: ask for what is near a point instead.`);
  if (operator in BOUND_BY_OPERATOR) {
    const hasNumericLabels = attribute?.type === 'category' && attribute.labels.some((label) => /^\d+$/.test(label));
    if (hasNumericLabels) return parseRange(getNumberAttribute(items, name), expression);
    throw new InputError(`${name} is not a number, so "${operator}" does not apply. Use =, != or ~ (contains).`);
  }
  const exclude = operator.startsWith('!');
  const whole = operator.endsWith('=');
  if (whole && attribute && attribute.type !== 'text') return parseLabels(attribute, value, exclude);
  return { kind: 'text', attribute: name, text: value, ...(whole && { whole }), ...(exclude && { exclude }) };
}

/**
 * Parses a hard constraint such as `year>=1990`, `RAM>=16GB`, `genres!=Horror`, `Type=h|t` (either) or `CPU~i7`
 * (contains).
 */
export function parseConstraint(items: ItemTable, text: string): Constraint {
  const expression = splitExpression(items, text);
  if (!expression?.name || !expression.value || /^[=<>]/.test(expression.value)) {
    throw new InputError(`"${text}" is not an attribute, one of = != < <= > >= ~ and a value, as in year>=1990.`);
  }
  const attribute = findAttribute(items, expression.name);
  if (!attribute && ![TITLE_ATTRIBUTE, 'name'].includes(normalizeIdentifier(expression.name)))
    throw createUnknownAttributeError(items, expression.name);
  return createConstraint(items, attribute, expression);
}

/** Parses `LAT,LON,KM`. */
export function parseDistanceConstraint(items: ItemTable, text: string): DistanceConstraint {
  const location = items.attributes.find(({ type }) => type === 'place');
  if (!location) throw new InputError('This catalog has no coordinates, so nothing in it is near a point.');
  const numbers = text.split(',').map((part) => Number(part.replace(/km\s*$/i, '').trim() || NaN));
  const [latitude, longitude, km] = numbers;
  if (numbers.length !== 3 || !(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && km >= 0 && km < Infinity)) {
    throw new InputError(
      `"${text}" is not a latitude (-90 to 90), a longitude (-180 to 180) and a distance in km, as in -37.81,144.96,5.`,
    );
  }
  return { kind: 'near', attribute: location.name, latitude, longitude, km };
}

/** Inverse of parsing: formats `constraint` as expressions. */
export function formatExpressions(constraint: Constraint): string[] {
  if (constraint.kind === 'near') return [`${constraint.latitude},${constraint.longitude},${constraint.km}`];
  const prefix = constraint.attribute + (constraint.exclude ? '!' : '');
  if (constraint.kind === 'labels') return [`${prefix}=${constraint.labels.join('|')}`];
  if (constraint.kind === 'text') return [`${prefix}${constraint.whole ? '=' : '~'}${constraint.text}`];
  if (constraint.min !== undefined && constraint.min === constraint.max) return [`${prefix}=${constraint.min}`];
  return Object.entries(BOUND_BY_OPERATOR).flatMap(([operator, bound]) =>
    constraint[bound] === undefined ? [] : `${constraint.attribute}${operator}${constraint[bound]}`,
  );
}
