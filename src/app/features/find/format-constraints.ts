import type { AttributeInfo } from '../../../domain/catalog.ts';
import { describeConstraint } from '../../../domain/constraint-text.ts';
import { MAX_CONSTRAINTS, USER_TAGS_ATTRIBUTE, type Constraint } from '../../../domain/constraints.ts';
import { engine } from '../../services/engine.svelte.ts';
import { formatList } from '../../services/format.ts';
import { selectedKind } from '../../services/selected-kind.ts';

export const TOO_MANY_CONSTRAINTS_MESSAGE = `There is room for ${MAX_CONSTRAINTS} requirements. Remove one first.`;

/** Returns the selected kind's attributes and the attribute for the user's tags. */
export function getSearchableAttributes(): AttributeInfo[] {
  return [...selectedKind.attributes, USER_TAGS_ATTRIBUTE];
}

export function formatConstraintLabel(constraint: Constraint): string {
  return describeConstraint(constraint, engine.attributes);
}

/** “A”, “B” and “C” */
export function formatQuotedList(texts: string[]): string {
  return formatList(texts.map((text) => `“${text}”`));
}

export function getAttributeLabel(attribute: string): string {
  return getSearchableAttributes().find(({ name }) => name === attribute)?.label ?? attribute;
}
