import type { AttributeInfo } from './catalog.ts';
import type { AttributeRole } from './items.ts';

const PREPOSITION_BY_ROLE: Partial<Record<AttributeRole, string>> = {
  creator: 'by',
  cast: 'with',
  country: 'from',
  language: 'in',
  audience: 'for',
};
const AUDIENCE_NAMES = new Map([
  ['all', 'all ages'],
  ['family', 'families'],
  ['teen', 'teenagers'],
  ['adult', 'adults'],
]);

/**
 * Formats alternative `labels` as a phrase that needs no attribute name: "from France or Italy", "for adults". Returns
 * undefined if the role of `attribute` has no such phrase.
 */
export function formatLabelPhrase({ role }: Pick<AttributeInfo, 'role'>, labels: string[]): string | undefined {
  const text = labels.map((label) => (role === 'audience' && AUDIENCE_NAMES.get(label)) || label).join(' or ');
  if (role === 'genre' && text === 'Children') return 'for children';
  if (role === 'genre' || role === 'mood') return text;
  const preposition = role && PREPOSITION_BY_ROLE[role];
  return preposition && `${preposition} ${text}`;
}
