// The side features of an item, available before it has any ratings, from which the factor models predict its factors.
import { extent } from 'd3-array';
import { findNumberAttributeByRole, type ItemTable } from '../../domain/items.ts';
import { getContentFeatures } from '../../math/content-features.ts';
import { buildIndptr } from '../../math/csr-matrix.ts';
import { uploadRatings, uploadRatingTable } from '../../math/heap-ratings.ts';
import type { HeapFeatures } from '../../math/sparse-ridge.ts';
import { computePopularity } from './item-stats.ts';
import type { TrainingContext } from './trainer.ts';

/** From this rating count on, an item's own ratings are more informative than its content. */
export const MIN_WARM_RATING_COUNT = 10;

const POPULARITY_BIN_COUNT = 24;
/** Feature values, which are at most 1, are scaled by this and stored in the heap as ratings. */
const FEATURE_VALUE_SCALE = 5;

/** Returns each item's rating count or, for an item with few ratings, an estimate from its external votes. */
export function estimateRatingCounts({ items, itemCounts, byUser }: TrainingContext): Float32Array {
  const userCount = byUser.rowCount;
  const popularity = computePopularity(
    { userCount, counts: itemCounts },
    findNumberAttributeByRole(items, 'votes')?.values,
  );
  const maxCount = itemCounts.reduce((maximum, count) => Math.max(maximum, count), 1);
  return popularity.map((fraction, item) =>
    itemCounts[item] >= MIN_WARM_RATING_COUNT
      ? itemCounts[item]
      : Math.min(Math.max(fraction * (userCount + 2) - 1, 1), maxCount),
  );
}

/** Returns each item's acclaim as a fraction of the catalog's range, or NaN. */
function getAcclaimFractions(items: ItemTable): Float64Array | undefined {
  const values = findNumberAttributeByRole(items, 'acclaim')?.values;
  if (!values) return undefined;
  const [minimum = 0, maximum = 0] = extent(values);
  return values.map((value) => (value - minimum) / (maximum - minimum));
}

/**
 * Uploads each item's content features, a constant, the two power-of-two bins on either side of its rating count and,
 * where it is known, its acclaim and the complement of that.
 */
export function uploadSideFeatures({ items, pool }: TrainingContext, ratingCounts: Float32Array): HeapFeatures {
  const content = getContentFeatures(items);
  const acclaimFractions = getAcclaimFractions(items);
  const hasAcclaim = (item: number): boolean => !Number.isNaN(acclaimFractions?.[item] ?? NaN);
  const acclaimFeature = 2 + POPULARITY_BIN_COUNT + content.featureCount;
  const indptr = buildIndptr(
    ratingCounts.map((_, item) => content.indptr[item + 1] - content.indptr[item] + (hasAcclaim(item) ? 5 : 3)),
  );
  const indices = new Uint32Array(indptr[ratingCounts.length]);
  const values = new Float32Array(indices.length);
  ratingCounts.forEach((ratingCount, item) => {
    let targetIndex = indptr[item];
    const addFeature = (feature: number, value: number): void => {
      indices[targetIndex] = feature;
      values[targetIndex++] = FEATURE_VALUE_SCALE * value;
    };
    const bin = Math.min(Math.log2(ratingCount), POPULARITY_BIN_COUNT - 1);
    addFeature(0, 1);
    addFeature(1 + Math.floor(bin), 1 - (bin % 1));
    addFeature(2 + Math.floor(bin), bin % 1);
    for (let index = content.indptr[item]; index < content.indptr[item + 1]; index++)
      addFeature(2 + POPULARITY_BIN_COUNT + content.indices[index], content.values[index]);
    if (!acclaimFractions || !hasAcclaim(item)) return;
    addFeature(acclaimFeature, acclaimFractions[item]);
    addFeature(acclaimFeature + 1, 1 - acclaimFractions[item]);
  });
  const { byItem: rows } = uploadRatings(
    pool,
    { indptr, indices, values },
    acclaimFeature + (acclaimFractions ? 2 : 0),
  );
  return { rows, table: uploadRatingTable(pool, (rating) => rating / FEATURE_VALUE_SCALE) };
}
