import { sum } from 'd3-array';
import type { TopicTable } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { computeIdf, getTerms, splitWords, toTerm } from './keyword-index.ts';

/** Added to a phrasing's IDF sum, so that a phrasing of one common word is never covered fully. */
const IDF_SUM_PRIOR = 3;

interface TermPostings {
  idf: number;
  topics: number[];
  phrasingRows: number[];
}

interface TopicKeywordIndex {
  postingsByTerm: Map<string, TermPostings>;
  /** For each phrasing, its topic and the sum of its terms' IDFs. */
  topicByRow: Uint32Array;
  idfSumByRow: Float32Array;
}

/** For each topic, how much its words and a text's overlap. Each value is from 0 to 1, weighted by IDF. */
export interface TopicOverlaps {
  /** The part of the text that the topic has. */
  textCoverages: Float32Array;
  /** The largest part of one of the topic's phrasings that the text has. */
  phrasingCoverages: Float32Array;
  /** The part of the topic's name that the text has, which is low if the topic is more specific than the text. */
  nameCoverages: Float32Array;
}

export const getTopicKeywordIndex = memoizeWeak(({ phrasings }: TopicTable): TopicKeywordIndex => {
  const postingsByTerm = new Map<string, TermPostings>();
  const termByWord = new Map<string, string>();
  const topicByRow = Uint32Array.from(phrasings.flatMap((texts, topic) => texts.map(() => topic)));
  phrasings.flat().forEach((text, row) => {
    for (const word of splitWords(text)) {
      const term = termByWord.get(word) ?? toTerm(word);
      termByWord.set(word, term);
      if (!term) continue;
      const postings = postingsByTerm.get(term) ?? { idf: 0, topics: [], phrasingRows: [] };
      postingsByTerm.set(term, postings);
      if (postings.topics.at(-1) !== topicByRow[row]) postings.topics.push(topicByRow[row]);
      if (postings.phrasingRows.at(-1) !== row) postings.phrasingRows.push(row);
    }
  });
  const idfSumByRow = new Float32Array(topicByRow.length);
  for (const postings of postingsByTerm.values()) {
    postings.idf = computeIdf(postings.topics.length, phrasings.length);
    for (const row of postings.phrasingRows) idfSumByRow[row] += postings.idf;
  }
  return { postingsByTerm, topicByRow, idfSumByRow };
});

export function computeTopicOverlaps(topics: TopicTable, text: string): TopicOverlaps {
  const { postingsByTerm, topicByRow, idfSumByRow } = getTopicKeywordIndex(topics);
  const topicCount = topics.phrasings.length;
  const postingLists = Array.from(
    getTerms(text),
    (term) => postingsByTerm.get(term) ?? { idf: computeIdf(0, topicCount), topics: [], phrasingRows: [] },
  );
  const textIdfSum = sum(postingLists, ({ idf }) => idf);
  const [textCoverages, phrasingCoverages, nameCoverages] = Array.from(
    { length: 3 },
    () => new Float32Array(topicCount),
  );
  const rowCoverages = new Float32Array(topicByRow.length);
  for (const { idf, topics: termTopics, phrasingRows } of postingLists) {
    for (const topic of termTopics) textCoverages[topic] += idf / textIdfSum;
    for (const row of phrasingRows) {
      rowCoverages[row] += idf / (idfSumByRow[row] + IDF_SUM_PRIOR);
      const topic = topicByRow[row];
      phrasingCoverages[topic] = Math.max(phrasingCoverages[topic], rowCoverages[row]);
      if (topic !== topicByRow[row - 1]) nameCoverages[topic] = rowCoverages[row];
    }
  }
  return { textCoverages, phrasingCoverages, nameCoverages };
}
