import { getItemKind } from '../../domain/items.ts';
import { addRow, computeRowDot } from '../../math/csr-matrix.ts';
import { selectTopK } from '../../math/top-k.ts';
import { getKindSubset } from '../kind-subset.ts';
import { buildHistoryFromRatings } from '../models/user-history.ts';
import { getSemanticIndex } from '../search/semantic-index.ts';
import { intersectMasks } from './eligibility.ts';
import type { Recommender } from './recommender.ts';
import { computeTopicSimilarities } from './shared-topics.ts';

const CONTENT_WEIGHT = 0.5;
const MEANING_WEIGHT = 0.5;
const TOPIC_WEIGHT = 1;
/** Stands in for the cosine similarity of two descriptions if an item has no vector. */
const DEFAULT_MEANING_SIMILARITY = 0.3;
/** Among equally similar items, the more popular are more useful. */
const POPULARITY_WEIGHT = 0.03;

/**
 * Returns the `topN` items of `kind` that are most similar to `item`, by collaborative similarity where it is
 * available, by content, by shared topics, and by meaning once the item vectors are loaded.
 * Items that are 0 in `eligibilityMask` are skipped.
 */
export function findSimilarItems(
  recommender: Recommender,
  item: number,
  topN: number,
  eligibilityMask?: Uint8Array,
  kind = getItemKind(recommender.catalog, item),
): Uint32Array {
  const { features, itemStats } = recommender;
  const collaborativeScores = recommender
    .fit(buildHistoryFromRatings([item], [5]))
    .getScorer('item-knn')
    ?.scoreAll();
  const maxScore = collaborativeScores?.reduce((maximum, score) => (score > maximum ? score : maximum), 0) || 1;
  const vector = new Float32Array(features.featureCount);
  addRow(features, item, 1, vector);
  const itemVectors = getSemanticIndex(recommender.catalog.items)?.itemVectors;
  const sentenceVector = itemVectors?.getVector(item);
  const meaningSimilarities = sentenceVector && itemVectors?.computeSimilarities(sentenceVector).items;
  const scores = itemStats.popularity.map(
    (popularity, otherItem) =>
      (collaborativeScores?.[otherItem] || 0) / maxScore +
      CONTENT_WEIGHT * computeRowDot(features, otherItem, vector) +
      MEANING_WEIGHT * (meaningSimilarities?.[otherItem] || DEFAULT_MEANING_SIMILARITY) +
      POPULARITY_WEIGHT * Math.log(popularity),
  );
  const { items } = recommender.catalog;
  for (const [otherItem, similarity] of items.topics ? computeTopicSimilarities(items.topics, item) : [])
    scores[otherItem] += TOPIC_WEIGHT * similarity;
  scores[item] = -Infinity;
  const { mask } = getKindSubset(recommender.catalog, kind);
  return selectTopK(scores, topN, eligibilityMask ? intersectMasks(mask.slice(), eligibilityMask) : mask);
}
