// Topics hold what a description cannot: which titles suit an occasion, a mood or a plot with several parts.
import { LRUCache } from 'lru-cache';
import type { TextConstraint } from '../../domain/constraints.ts';
import type { ItemTable, TopicTable } from '../../domain/items.ts';
import { selectTopK } from '../../math/top-k.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { getRunningIndex, getVectorVersion } from './semantic-index.ts';
import { computeTopicOverlaps } from './topic-keywords.ts';

/** The weights of a topic's relevance, in units of cosine similarity. */
const WEIGHTS = {
  bestPhrasing: 0.55,
  secondPhrasing: 0.25,
  name: 0.2,
  textCoverage: 0.2,
  phrasingCoverage: 0.3,
  nameCoverage: 0.15,
};
const WEIGHTS_WITHOUT_VECTORS = { textCoverage: 0.7, phrasingCoverage: 0.4 };
/** The share of a relevance that comes from the whole request. The rest comes from its keywords. */
const REQUEST_SHARE = 0.75;
/** The items of a topic with this relevance satisfy the keywords. */
export const MIN_MATCH_RELEVANCE = 0.42;
/** A topic adds to a score if its relevance exceeds this, and is within `RELEVANCE_WINDOW` of the best. */
const MIN_SCORED_RELEVANCE = 0.3;
const RELEVANCE_WINDOW = 0.3;
/** The part of its credit that a topic's last item loses. */
const RANK_DISCOUNT = 0.15;
/** Each further topic of an item counts this much of the previous one. */
const TOPIC_DECAY = 0.3;
const MAX_TOPIC_COUNT = 30;
const MAX_CACHED_TEXTS = 8;

export type Keywords = Pick<TextConstraint, 'text' | 'request'>;

export interface TopicMatch {
  name: string;
  relevance: number;
  items: Uint32Array;
}

function computeRelevances(items: ItemTable, topics: TopicTable, text: string): Float32Array {
  const index = getRunningIndex(items);
  const similarities = index?.itemVectors.computePhrasingSimilarities(index.getQueryVector(text));
  const { textCoverages, phrasingCoverages, nameCoverages } = computeTopicOverlaps(topics, text);
  let row = 0;
  return Float32Array.from(topics.phrasings, ({ length }, topic) => {
    const nameSimilarity = similarities?.[row] ?? NaN;
    let [best, secondBest] = [0, 0];
    for (const endRow = row + length; row < endRow; row++) {
      const similarity = similarities?.[row] ?? NaN;
      secondBest = Math.max(secondBest, Math.min(similarity, best));
      best = Math.max(best, similarity);
    }
    return Number.isNaN(best)
      ? WEIGHTS_WITHOUT_VECTORS.textCoverage * textCoverages[topic] +
          WEIGHTS_WITHOUT_VECTORS.phrasingCoverage * phrasingCoverages[topic]
      : WEIGHTS.bestPhrasing * best +
          WEIGHTS.name * nameSimilarity +
          WEIGHTS.nameCoverage * nameCoverages[topic] ** 2 +
          WEIGHTS.secondPhrasing * secondBest +
          WEIGHTS.textCoverage * textCoverages[topic] ** 2 +
          WEIGHTS.phrasingCoverage * phrasingCoverages[topic] ** 2;
  });
}

const getRelevanceCache = memoizeWeak<TopicTable, LRUCache<string, Float32Array>>(
  () => new LRUCache({ max: MAX_CACHED_TEXTS }),
);

function getRelevances(items: ItemTable, topics: TopicTable, text: string): Float32Array {
  const key = `${getVectorVersion(items)} ${text}`;
  const relevances = getRelevanceCache(topics).get(key) ?? computeRelevances(items, topics, text);
  getRelevanceCache(topics).set(key, relevances);
  return relevances;
}

/** Returns the topics closest to `text` and to the `request` that it is part of, by descending relevance. */
export function matchTopics(items: ItemTable, { text, request = text }: Keywords, minRelevance = 0): TopicMatch[] {
  const { topics } = items;
  if (!topics || !text) return [];
  const textRelevances = getRelevances(items, topics, text);
  const relevances = getRelevances(items, topics, request).map(
    (relevance, topic) => REQUEST_SHARE * relevance + (1 - REQUEST_SHARE) * textRelevances[topic],
  );
  return Array.from(selectTopK(relevances, MAX_TOPIC_COUNT), (topic) => ({
    name: topics.phrasings[topic][0],
    relevance: relevances[topic],
    items: topics.indices.subarray(topics.indptr[topic], topics.indptr[topic + 1]),
  })).filter(({ relevance }) => relevance > minRelevance);
}

/** Scores the items of `matches`, which are by descending relevance. A topic without a candidate is ignored. */
export function computeTopicScores(matches: TopicMatch[], isCandidate: (item: number) => boolean): Map<number, number> {
  const usableMatches = matches.filter(({ items }) => items.some(isCandidate));
  const floor = Math.max(MIN_SCORED_RELEVANCE, (usableMatches.at(0)?.relevance ?? 0) - RELEVANCE_WINDOW);
  const scores = new Map<number, number>();
  const topicCounts = new Map<number, number>();
  for (const { relevance, items } of usableMatches.filter((match) => match.relevance > floor)) {
    items.forEach((item, rank) => {
      const topicCount = topicCounts.get(item) ?? 0;
      const credit = (relevance - floor) * (1 - (RANK_DISCOUNT * rank) / items.length);
      scores.set(item, (scores.get(item) ?? 0) + credit * TOPIC_DECAY ** topicCount);
      topicCounts.set(item, topicCount + 1);
    });
  }
  return scores;
}
