import type { Constraint } from '../../../domain/constraints.ts';
import { hasLabels, type ItemTable, type LabelAttribute } from '../../../domain/items.ts';
import { filterItems, getAllItemIndices } from '../constraint-evaluation.ts';
import { getNormalizedTexts } from '../labels.ts';
import { findLabel } from '../name-lookup.ts';
import { STOP_WORDS } from './word-lists.ts';

/** Selects the interpretation that matches the most items: Tom Hanks acted in more films than he directed. */
function selectMostFrequent(items: ItemTable, interpretations: Constraint[]): Constraint | undefined {
  if (interpretations.length < 2) return interpretations[0];
  const counts = interpretations.map(
    (interpretation) => filterItems(items, interpretation, getAllItemIndices(items)).length,
  );
  return interpretations[counts.indexOf(Math.max(...counts))];
}

function matchExactLabels(attributes: LabelAttribute[], phrase: string): Constraint[] {
  const spellings = [phrase, phrase.replace(' ', '-'), phrase.replace(/ies$/, 'y'), phrase.replace(/s$/, '')].filter(
    ({ length }) => length > 1,
  );
  return attributes.flatMap((attribute) => {
    const [label] = spellings.flatMap((spelling) => findLabel(attribute, spelling) ?? []);
    return label ? { kind: 'labels', attribute: attribute.name, labels: [label] } : [];
  });
}

/** Matches `text` as whole words within labels, as "i7" occurs in many processor names. */
function matchPartialLabels(attributes: LabelAttribute[], text: string): Constraint[] {
  const hasWords = (label: string): boolean => label.includes(text) && ` ${label} `.includes(` ${text} `);
  const matchingAttributes = /^.?$|^\d+$/.test(text)
    ? []
    : attributes.filter(({ labels }) => getNormalizedTexts(labels).some(hasWords));
  return matchingAttributes.map(({ name }) => ({ kind: 'text', attribute: name, text }));
}

/** Parses the whole normalized `phrase` as a label or part of a label: "comedies", "core i7", "by spielberg". */
export function parseLabelPhrase(items: ItemTable, phrase: string): Constraint | undefined {
  const labelAttributes = items.attributes.filter(hasLabels);
  // Many common words are also surnames, so a partial name requires a preposition.
  const [, preposition, name = phrase] = /^(by|starring) (.+)$/.exec(phrase) ?? [];
  const personAttributes = labelAttributes.filter(({ role }) => role === (preposition === 'by' ? 'creator' : 'cast'));
  const words = phrase.split(' ');
  const hasOuterStopWord = STOP_WORDS.has(words[0]) || STOP_WORDS.has(words[words.length - 1]);
  const categoryAttributes = hasOuterStopWord
    ? []
    : labelAttributes.filter(({ type, role }) => type === 'category' && role === undefined);
  return (
    selectMostFrequent(items, matchExactLabels(preposition ? personAttributes : labelAttributes, name)) ??
    selectMostFrequent(items, matchPartialLabels(preposition ? personAttributes : categoryAttributes, name))
  );
}
