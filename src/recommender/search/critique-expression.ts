import type { Constraint } from '../../domain/constraints.ts';
import { getAttributeValue, getLabels, hasLabels, type Attribute, type ItemTable } from '../../domain/items.ts';
import { InputError } from '../../util/errors.ts';
import { createCloserConstraint, getComparatives, type CritiqueContext } from './critiques.ts';
import { BOUND_BY_OPERATOR, parseLabels, splitExpression } from './expression.ts';
import { createUnknownAttributeError, findAttribute, findLabel, normalizeIdentifier } from './name-lookup.ts';
import { findNumberAttribute } from './query-parser/amounts.ts';

function createInvalidCritiqueError(text: string): InputError {
  return new InputError(
    `"${text}" is not a critique. Give an attribute and < or >, as in "year>", or a word such as "newer".`,
  );
}

/** Creates the constraint for "less horror" on whichever attribute has the label Horror. */
function createLabelConstraint(items: ItemTable, label: string, exclude: boolean): Constraint | undefined {
  const labelAttribute = items.attributes
    .filter(hasLabels)
    .find((attribute) => findLabel(attribute, label) !== undefined);
  return labelAttribute && parseLabels(labelAttribute, label, exclude);
}

function createRelativeConstraint(
  items: ItemTable,
  { anchor, center }: CritiqueContext,
  attribute: Attribute,
  operator: string,
): Constraint {
  const { name } = attribute;
  if (getAttributeValue(attribute, anchor) === undefined) {
    throw new InputError(`${items.titles[anchor]} has a blank for ${name}, so there is nothing to compare with.`);
  }
  const exclude = operator === '!=';
  if (attribute.type === 'place') {
    if (operator !== '<') throw new InputError(`The only critique of a place is "${name}<", for closer.`);
    if (!center) throw new InputError('Closer to what? First give a point to be near.');
    return createCloserConstraint(attribute, anchor, center);
  }
  if (attribute.type === 'number') {
    const anchorValue = attribute.values[anchor];
    const bounds =
      operator in BOUND_BY_OPERATOR
        ? { [BOUND_BY_OPERATOR[operator]]: anchorValue }
        : { min: anchorValue, max: anchorValue, exclude };
    return { kind: 'range', attribute: name, ...bounds };
  }
  if (operator in BOUND_BY_OPERATOR) {
    const validForms = `"${name}=" (the same) or "${name}!=" (another)${hasLabels(attribute) ? `, or name a value: "${name}<VALUE"` : ''}`;
    throw new InputError(`${name} is not a number. Use ${validForms}.`);
  }
  if (attribute.type === 'text')
    return { kind: 'text', attribute: name, text: attribute.values[anchor], whole: true, exclude };
  return { kind: 'labels', attribute: name, labels: getLabels(attribute, anchor), exclude };
}

const OPERATOR_BY_WORD = new Map(
  Object.entries({
    less: '<',
    fewer: '<',
    lower: '<',
    smaller: '<',
    more: '>',
    higher: '>',
    bigger: '>',
    larger: '>',
    same: '=',
    another: '!=',
    different: '!=',
  }),
);

/** Parses a phrase such as "cheaper", "closer", "more rooms", "another company" or "less horror". */
export function parseCritiquePhrase(items: ItemTable, context: CritiqueContext, text: string): Constraint | undefined {
  for (const attribute of items.attributes) {
    const comparativeWords =
      attribute.type === 'number' ? getComparatives(attribute) : attribute.type === 'place' ? ['closer'] : [];
    const directionIndex = comparativeWords.map(normalizeIdentifier).indexOf(normalizeIdentifier(text));
    if (directionIndex >= 0) return createRelativeConstraint(items, context, attribute, '<>'[directionIndex]);
  }
  const [, word = '', subject] = /^(\S+)\s+(.+)$/.exec(text.trim()) ?? [];
  const operator = OPERATOR_BY_WORD.get(word.toLowerCase());
  if (!operator) return undefined;
  const attribute = findAttribute(items, subject) ?? findNumberAttribute(items, subject);
  if (attribute) return createRelativeConstraint(items, context, attribute, operator);
  return operator in BOUND_BY_OPERATOR ? createLabelConstraint(items, subject, operator === '<') : undefined;
}

/**
 * Parses `Price<`, `year>`, `Company!=` (different), `genres<Horror` or `Horror<` (less horror), or a phrase such as
 * `cheaper`.
 */
export function parseCritique(items: ItemTable, context: CritiqueContext, text: string): Constraint {
  const expression = splitExpression(items, text);
  if (!expression) {
    const phraseConstraint = parseCritiquePhrase(items, context, text);
    if (!phraseConstraint) throw createInvalidCritiqueError(text);
    return phraseConstraint;
  }
  const { name, operator, value } = expression;
  if (!name || operator.endsWith('~')) throw createInvalidCritiqueError(text);
  const attribute = findAttribute(items, name);
  if (attribute && !value) return createRelativeConstraint(items, context, attribute, operator);
  const isDirection = operator === '<' || operator === '>';
  if (attribute) {
    if (isDirection && hasLabels(attribute)) return parseLabels(attribute, value, operator === '<');
    throw createInvalidCritiqueError(text);
  }
  const constraint = isDirection && !value ? createLabelConstraint(items, name, operator === '<') : undefined;
  if (!constraint) throw createUnknownAttributeError(items, name);
  return constraint;
}
