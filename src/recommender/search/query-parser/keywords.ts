import {
  DEFAULT_SOFT_WEIGHT,
  isHardConstraint,
  KEYWORDS_ATTRIBUTE,
  TITLE_ATTRIBUTE,
  USER_TAGS_ATTRIBUTE,
  type Constraint,
  type LabelsConstraint,
  type TextConstraint,
} from '../../../domain/constraints.ts';
import type { AttributeRole } from '../../../domain/items.ts';
import { PAGE_SIZE, type ParsedQuery } from '../../../domain/search.ts';
import type { KindSubset } from '../../kind-subset.ts';
import { getAttributeByName } from '../attributes.ts';
import { computeViolationMasks } from '../constraint-evaluation.ts';
import { canMatchWord } from '../text-matching.ts';
import { normalizeNumbers } from './number-words.ts';

/** Parts of a limit that the catalog cannot evaluate. As keywords they would match unrelated titles. */
const LIMIT_WORD_PATTERN = /^(?:not )?(?:short|long|hours?|minutes?|rated|over|under|[\d.,]{1,3})$/;

const SUBJECT_MARKER_PATTERN = /\b(?:about|involving|during|set) \w/;
const SELECTIVE_ROLES: AttributeRole[] = ['genre', 'creator', 'cast', 'country', 'language', 'audience'];
const MIN_KEYWORD_MATCH_COUNT = 5;

export function createKeywordConstraint(words: string[]): TextConstraint {
  return { kind: 'text', attribute: KEYWORDS_ATTRIBUTE, text: words.join(' ') };
}

/** Returns the words of `text` from the first to the last of `retainedPhrases`, without `removedWords`. */
function selectWords(text: string, retainedPhrases: string[], removedWords: string[]): string[] {
  const stripComma = (word: string): string => word.replace(/,$/, '');
  const words = text.split(' ').filter((word) => word && !removedWords.includes(stripComma(word)));
  const retainedWords = new Set(retainedPhrases.flatMap((phrase) => phrase.split(' ')));
  const isContent = (word: string): boolean => retainedWords.has(stripComma(word));
  return words
    .slice(words.findIndex(isContent), words.findLastIndex(isContent) + 1)
    .map((word, index, { length }) => (index === length - 1 ? stripComma(word) : word));
}

/**
 * Converts the free text of `parsedQuery` to a keyword constraint, without the words that occur nowhere in the catalog.
 * Moods and themes that together leave less than a page of matches become keywords too. `topicWording` selects topics.
 */
export function addKeywords(
  { items, mask }: KindSubset,
  parsedQuery: ParsedQuery,
  request: string,
  topicWording: string,
): ParsedQuery {
  const { unrecognizedWords, freeText = '' } = parsedQuery;
  const hasSynopses = items.attributes.some(({ role }) => role === 'synopsis');
  const isLimit = (word: string): boolean => LIMIT_WORD_PATTERN.test(word);
  const freeWords = freeText.split(' ');
  const occursInCatalog = (word: string): boolean =>
    canMatchWord({ items, mask }, word.replace(/^not /, ''), word.startsWith('not '));
  const isPlotWord = (word = ''): boolean =>
    !isLimit(word) && unrecognizedWords.includes(word.replace(/,$/, '')) && occursInCatalog(word);
  // Before a noun, "short" or "3" describes a plot: "a short man", "3 sisters". So does "over" without an amount.
  const isLimitInPlot = (word: string): boolean =>
    /^(?:over|under)$/.test(word)
      ? !RegExp(`${word} \\S*\\d`).test(normalizeNumbers(freeText))
      : freeWords.some(
          (freeWord, index) =>
            freeWord === word && !isLimit(freeWords[index - 1] ?? '') && isPlotWord(freeWords[index + 1]),
        );
  const isIndexed = (word: string): boolean =>
    isLimit(word) ? hasSynopses && isLimitInPlot(word) : occursInCatalog(word);
  const requiresRole = (constraint: Constraint, ...roles: (AttributeRole | undefined)[]): boolean =>
    constraint.kind === 'labels' &&
    !constraint.exclude &&
    isHardConstraint(constraint) &&
    constraint.attribute !== USER_TAGS_ATTRIBUTE.name &&
    roles.includes(getAttributeByName(items, constraint.attribute)?.role);
  const getLabelWords = (constraints: Constraint[]): string[] =>
    constraints.flatMap((constraint) => (constraint as LabelsConstraint).labels).map((label) => label.toLowerCase());
  const countMatches = (constraints: Constraint[]): number =>
    computeViolationMasks(items, constraints).filter((violations, item) => violations === 0 && mask[item]).length;

  const [first] = parsedQuery.constraints;
  // "Haunted house" occurs in a title, but more often describes a plot. The index covers both.
  if (hasSynopses && first?.kind === 'text' && first.attribute === TITLE_ATTRIBUTE && isIndexed(first.text))
    return { ...parsedQuery, constraints: [createKeywordConstraint([first.text])] };

  const ignoredWords = unrecognizedWords.filter((word) => !isIndexed(word));
  const excludedWords = unrecognizedWords
    .filter((word) => word.startsWith('not ') && !ignoredWords.includes(word))
    .map((word) => word.slice('not '.length));
  const keywords = selectWords(freeText, unrecognizedWords, ignoredWords);
  let constraints = [...parsedQuery.constraints];
  const descriptors = constraints.filter((constraint) => hasSynopses && requiresRole(constraint, 'mood', 'tag'));
  if (descriptors.length > 0 && constraints.length > 1 && countMatches(constraints) < PAGE_SIZE) {
    constraints = constraints.filter((constraint) => !descriptors.includes(constraint));
    keywords.unshift(...getLabelWords(descriptors));
  }
  if (excludedWords.length > 0) constraints.push({ ...createKeywordConstraint(excludedWords), exclude: true });
  if (keywords.length > 0) {
    const keywordConstraint = { ...createKeywordConstraint(keywords), ...(topicWording && { request: topicWording }) };
    // Stray words that leave almost nothing of a named genre, person or country only order its items. A subject stays hard.
    const isSoft =
      hasSynopses &&
      descriptors.length === 0 &&
      !SUBJECT_MARKER_PATTERN.test(request) &&
      constraints.some((constraint) => !isHardConstraint(constraint) || requiresRole(constraint, ...SELECTIVE_ROLES)) &&
      countMatches([...constraints.filter(isHardConstraint), keywordConstraint]) < MIN_KEYWORD_MATCH_COUNT;
    constraints.push(isSoft ? { ...keywordConstraint, weight: DEFAULT_SOFT_WEIGHT } : keywordConstraint);
  }
  return { ...parsedQuery, constraints, unrecognizedWords: ignoredWords };
}
