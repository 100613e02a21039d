import type { TextConstraint } from '../../domain/constraints.ts';
import { findLabelAttributeByRole, type ItemTable } from '../../domain/items.ts';
import type { KindSubset } from '../kind-subset.ts';
import { hasKeywordMatch, matchKeywords, splitWords } from './keyword-index.ts';
import { getRunningIndex } from './semantic-index.ts';
import type { Similarities } from './item-vectors.ts';
import { matchTopics, MIN_MATCH_RELEVANCE } from './topic-matching.ts';

/** Texts that are unrelated to every description rarely reach this cosine similarity with any of them. */
const MIN_SIMILARITY = 0.3;
/** A word that no item has must reach this with some item, which random letters rarely do. */
const MIN_UNKNOWN_WORD_SIMILARITY = 0.37;
/** The similarity that an item is credited with for having all of the words: enough to match. */
const KEYWORD_CREDIT = 0.31;
/** An item without a vector must have more than this part of the words, weighted by IDF. */
const MIN_COVERAGE_WITHOUT_VECTOR = 0.4;
/** An exclusion covers the items of a topic with this relevance, which takes nearly the same words. */
const MIN_EXCLUDED_RELEVANCE = 0.85;

/** Returns undefined if `items` has no running semantic index. */
export function computeTextSimilarities(items: ItemTable, text: string): Similarities | undefined {
  return text ? getRunningIndex(items)?.getSimilarities(text) : undefined;
}

/** Whether an item of the subset has `word` or, unless `isExcluded`, is close to it in meaning. */
export function canMatchWord(
  { items, mask }: Pick<KindSubset, 'items' | 'mask'>,
  word: string,
  isExcluded: boolean,
): boolean {
  if (hasKeywordMatch(items, word, mask)) return true;
  const similarities = isExcluded ? undefined : computeTextSimilarities(items, word)?.items;
  return similarities?.some((similarity, item) => similarity >= MIN_UNKNOWN_WORD_SIMILARITY && mask[item]) ?? false;
}

/** Returns a predicate for the items with a mood that `text` names word for word. */
function createNamedMoodPredicate(items: ItemTable, text: string): (item: number) => boolean {
  const toPaddedPhrase = (phrase: string): string => ` ${splitWords(phrase.toLowerCase()).join(' ')} `;
  const moods = findLabelAttributeByRole(items, 'mood');
  const isNamedByCode = moods?.labels.map((label) => toPaddedPhrase(text).includes(toPaddedPhrase(label)));
  if (!moods || !isNamedByCode?.includes(true)) return () => false;
  return (item) => {
    for (let offset = moods.indptr[item]; offset < moods.indptr[item + 1]; offset++)
      if (isNamedByCode[moods.codes[offset]]) return true;
    return false;
  };
}

/**
 * The items of a relevant topic match. Besides, an item with a vector matches if it is close in meaning, toward which
 * its keywords count, or has a name or a mood that `text` asks for. Any other item needs a part of the words; without
 * the encoder, and for an exclusion, any one.
 */
export function matchKeywordConstraint(
  items: ItemTable,
  { text, request, exclude = false }: TextConstraint,
  itemIndices: Uint32Array,
): Uint8Array {
  const { coverages, nameCoverages } = matchKeywords(items, text);
  const similarities = exclude ? undefined : computeTextSimilarities(items, text)?.items;
  const hasNamedMood = createNamedMoodPredicate(items, text);
  const topics = exclude
    ? matchTopics(items, { text }, MIN_EXCLUDED_RELEVANCE)
    : matchTopics(items, { text, request }, MIN_MATCH_RELEVANCE);
  const topicMask = new Uint8Array(items.ids.length);
  for (const topic of topics) for (const item of topic.items) topicMask[item] = 1;
  const minCoverage = similarities ? MIN_COVERAGE_WITHOUT_VECTOR : 0;
  const matchMask = new Uint8Array(itemIndices.length);
  for (let index = 0; index < itemIndices.length; index++) {
    const item = itemIndices[index];
    const similarity = similarities?.[item] ?? NaN;
    const isClose = Math.max(similarity, 0) + KEYWORD_CREDIT * coverages[item] ** 2 >= MIN_SIMILARITY;
    matchMask[index] = Number.isNaN(similarity)
      ? +(coverages[item] > minCoverage) ^ +exclude
      : +(isClose || nameCoverages[item] > 0 || hasNamedMood(item));
    if (topicMask[item]) matchMask[index] = +!exclude;
  }
  return matchMask;
}
