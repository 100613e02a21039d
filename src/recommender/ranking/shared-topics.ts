import { max } from 'd3-array';
import type { TopicTable } from '../../domain/items.ts';
import { countColumnEntries, getRowCount } from '../../math/csr-matrix.ts';
import { memoizeWeak } from '../../util/memoize.ts';

/** Added to an item's topic count, so that one shared topic is weak evidence between items that have few. */
const TOPIC_COUNT_PRIOR = 3;

const getTopicCounts = memoizeWeak((topics: TopicTable) => countColumnEntries(topics, (max(topics.indices) ?? 0) + 1));

/** Returns the cosine similarity of topic memberships between `item` and each item that shares a topic with it. */
export function computeTopicSimilarities(topics: TopicTable, item: number): Map<number, number> {
  const topicCounts = getTopicCounts(topics);
  const getNorm = (member: number): number => Math.sqrt(topicCounts[member] + TOPIC_COUNT_PRIOR);
  const similarities = new Map<number, number>();
  for (let topic = 0; topic < getRowCount(topics); topic++) {
    const members = topics.indices.subarray(topics.indptr[topic], topics.indptr[topic + 1]);
    if (!members.includes(item)) continue;
    for (const member of members)
      similarities.set(member, (similarities.get(member) ?? 0) + 1 / (getNorm(item) * getNorm(member)));
  }
  return similarities;
}
