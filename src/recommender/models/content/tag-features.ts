import { getTags } from '../../../domain/profile.ts';
import type { ContentFeatures } from '../../../math/content-features.ts';
import { normalizeText } from '../../../util/text.ts';
import type { UserHistory } from '../user-history.ts';

// The weight of each component of a tag's vector, relative to an item's unit-length vector.
const TAG_WEIGHT = 0.5;
const MATCHING_LABEL_WEIGHT = 0.3;
const SHARED_FEATURE_WEIGHT = 0.25;
const MAX_SHARED_FEATURE_COUNT = 6;

export type FeatureValue = [feature: number, value: number];

/** Returns the features that at least two of `items` have, with their mean values, in descending order. */
function findSharedFeatures({ indptr, indices, values }: ContentFeatures, items: readonly number[]): FeatureValue[] {
  const sums = new Map<number, { sum: number; itemCount: number }>();
  for (const item of items) {
    for (let index = indptr[item]; index < indptr[item + 1]; index++) {
      const { sum, itemCount } = sums.get(indices[index]) ?? { sum: 0, itemCount: 0 };
      sums.set(indices[index], { sum: sum + values[index], itemCount: itemCount + 1 });
    }
  }
  return [...sums]
    .flatMap(([feature, { sum, itemCount }]): FeatureValue[] => (itemCount > 1 ? [[feature, sum / items.length]] : []))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_SHARED_FEATURE_COUNT);
}

/**
 * Returns the feature values that the user's tags add to their items' vectors, by history index. Each tag is its own
 * feature, indexed after the catalog's, which links the items that have it. It generalizes to other items through the
 * catalog genre or tag of the same name, and through the features that the tagged items share.
 */
export function buildTagFeatures(
  features: ContentFeatures,
  userHistory: UserHistory,
): { tagCount: number; byHistoryIndex: Map<number, FeatureValue[]> } {
  const tags = new Map<string, { label: string; historyIndexes: number[] }>();
  userHistory.feedback.forEach((feedback, historyIndex) => {
    for (const label of getTags(feedback)) {
      if (!tags.get(normalizeText(label))?.historyIndexes.push(historyIndex))
        tags.set(normalizeText(label), { label, historyIndexes: [historyIndex] });
    }
  });
  const byHistoryIndex = new Map<number, FeatureValue[]>();
  [...tags.values()].forEach(({ label, historyIndexes }, tag) => {
    const matchingFeature = features.find('genre', label) ?? features.find('tag', label);
    const items = historyIndexes.map((historyIndex) => userHistory.items[historyIndex]);
    const tagVector: FeatureValue[] = [[features.featureCount + tag, TAG_WEIGHT]];
    if (matchingFeature !== undefined) tagVector.push([matchingFeature, MATCHING_LABEL_WEIGHT]);
    for (const [feature, value] of findSharedFeatures(features, items))
      tagVector.push([feature, SHARED_FEATURE_WEIGHT * value]);
    for (const historyIndex of historyIndexes) {
      // More tags on one item add information about it, but do not increase its total weight.
      const scale = 1 / Math.sqrt(getTags(userHistory.feedback[historyIndex]).length);
      const scaledVector = tagVector.map(([feature, value]): FeatureValue => [feature, scale * value]);
      if (!byHistoryIndex.get(historyIndex)?.push(...scaledVector)) byHistoryIndex.set(historyIndex, scaledVector);
    }
  });
  return { tagCount: tags.size, byHistoryIndex };
}
