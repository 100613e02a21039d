import { distance as computeEditDistance } from 'fastest-levenshtein';
import type { Attribute, ItemTable, LabelAttribute } from '../../domain/items.ts';
import { InputError } from '../../util/errors.ts';
import { normalizeText } from '../../util/text.ts';
import { findLabelCodes, getNormalizedTexts } from './labels.ts';

const MAX_LISTED_NAMES = 30;

/** `Price_euros`, `price euros` and `PriceEuros` normalize to the same string. */
export function normalizeIdentifier(name: string): string {
  return normalizeText(name).replace(/[\s_-]+/g, '');
}

/** Returns up to three `names` of which `input` is a misspelling or substring, closest first. */
export function findSimilarNames(input: string, names: string[]): string[] {
  const normalizedInput = normalizeText(input);
  const maxDistance = Math.min(2, Math.floor(normalizedInput.length / 3));
  const suggestions: { name: string; distance: number }[] = [];
  getNormalizedTexts(names).forEach((name, index) => {
    const lengthDifference = Math.abs(name.length - normalizedInput.length);
    if (normalizedInput.length >= 3 && name.includes(normalizedInput))
      suggestions.push({ name: names[index], distance: lengthDifference });
    else if (lengthDifference <= maxDistance) {
      const distance = computeEditDistance(normalizedInput, name);
      if (distance <= maxDistance) suggestions.push({ name: names[index], distance });
    }
  });
  return suggestions
    .sort((a, b) => a.distance - b.distance)
    .slice(0, 3)
    .map(({ name }) => name);
}

export function formatSuggestions(suggestions: string[]): string {
  return suggestions.length === 0 ? '' : ` Did you mean ${suggestions.map((name) => `"${name}"`).join(' or ')}?`;
}

function formatNameList(names: string[]): string {
  const suffix = names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : '';
  return names.slice(0, MAX_LISTED_NAMES).join(', ') + suffix;
}

export function findAttribute({ attributes }: ItemTable, input: string): Attribute | undefined {
  const key = normalizeIdentifier(input);
  return (
    attributes.find(({ name }) => name === input) ??
    attributes.find(({ name }) => normalizeIdentifier(name) === key) ??
    attributes.find(({ label }) => normalizeIdentifier(label) === key)
  );
}

export function createUnknownAttributeError({ attributes }: ItemTable, input: string): InputError {
  const names = attributes.map(({ name }) => name);
  const hint = formatSuggestions(findSimilarNames(input, names));
  return new InputError(
    `This catalog has no attribute "${input}".${hint} It has: ${formatNameList([...names, 'title'])}.`,
  );
}

/** Returns the catalog's spelling of the label `input`. */
export function findLabel(attribute: LabelAttribute, input: string): string | undefined {
  return attribute.labels[findLabelCodes(attribute, input)[0]];
}
