import type { TextConstraint } from '../../domain/constraints.ts';
import { getLabelCodes, hasLabels, type ItemTable } from '../../domain/items.ts';
import type { ResultReason } from '../../domain/search.ts';
import { getKeywordField, getTerms, splitWords, toTerm } from './keyword-index.ts';
import { computeTextSimilarities } from './text-matching.ts';
import { matchTopics, MIN_MATCH_RELEVANCE } from './topic-matching.ts';

/** A label with this cosine similarity to a request is a synonym of a part of it. */
const MIN_LABEL_SIMILARITY = 0.45;
const MIN_CLOSE_SIMILARITY = 0.4;
const MAX_REASON_COUNT = 2;
const MAX_LISTED_VALUES = 3;

/** Returns a function that says what connects a matching item to the keywords: a topic, its labels, its words or only its meaning. */
export function createTextExplainer(items: ItemTable, constraint: TextConstraint): (item: number) => ResultReason[] {
  const { text } = constraint;
  const topics = matchTopics(items, constraint, MIN_MATCH_RELEVANCE);
  const terms = getTerms(text);
  const similarities = computeTextSimilarities(items, text);
  const findWords = (itemText: string): string[] => {
    const wordsByTerm = new Map(splitWords(itemText).map((word) => [toTerm(word), word]));
    return [...terms].flatMap((term) => wordsByTerm.get(term) ?? []);
  };
  const describeWords = (subject: string, itemText: string): string[] => {
    const words = findWords(itemText).slice(0, MAX_LISTED_VALUES);
    return words.length > 0 ? [`${subject} mentions ${words.map((word) => `“${word}”`).join(', ')}`] : [];
  };
  const describeField = (field: ReturnType<typeof getKeywordField>, item: number): string[] =>
    items.attributes.flatMap((attribute) => {
      if (getKeywordField(attribute) !== field) return [];
      if (attribute.type === 'text') return describeWords(attribute.label, attribute.values[item]);
      if (!hasLabels(attribute)) return [];
      const labelSimilarities = similarities?.labelsByAttribute.get(attribute.name);
      const labels = Array.from(getLabelCodes(attribute, item))
        .filter(
          (code) =>
            (labelSimilarities?.[code] ?? 0) >= MIN_LABEL_SIMILARITY || findWords(attribute.labels[code]).length > 0,
        )
        .map((code) => attribute.labels[code]);
      return labels.length > 0 ? `${attribute.label}: ${labels.slice(0, MAX_LISTED_VALUES).join(', ')}` : [];
    });
  return (item) => {
    const topic = topics.find((candidate) => candidate.items.includes(item));
    const evidence = [
      ...(topic ? [topic.name] : []),
      ...describeField('description', item),
      ...describeWords('Title', items.titles[item]),
      ...describeField('names', item),
    ];
    const closeness = (similarities?.items[item] ?? 0) >= MIN_CLOSE_SIMILARITY ? 'Close in meaning' : 'Loosely related';
    const texts = evidence.length > 0 ? evidence.slice(0, MAX_REASON_COUNT) : [`${closeness} to “${text}”`];
    return texts.map((reasonText) => ({ kind: 'similar', text: reasonText }));
  };
}
