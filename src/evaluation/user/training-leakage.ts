import { readSection, type Catalog } from '../../domain/catalog.ts';
import { getRowCount } from '../../math/csr-matrix.ts';
import { unpackSample, USER_KNN_SECTION } from '../../recommender/models/user-knn/user-sample.ts';
import type { UserRating } from './held-out-results.ts';

/** Two different users do not have this many equal ratings and almost no unequal ones. */
const MIN_EQUAL_RATINGS = 20;
const MIN_EQUAL_SHARE = 0.95;
/**
 * Fraction of the longer history. A user who rated everything also matches anyone's top ratings of twenty popular
 * items.
 */
const MIN_OVERLAP_SHARE = 0.5;
/** The sample quantizes ratings to 0.1. */
const RATING_TOLERANCE = 0.06;

/** Whether `catalog` was trained on `ratings`, as when it was built from a club's data or the user's data is public. */
export function isInTrainingSample(catalog: Catalog, ratings: readonly UserRating[]): boolean {
  const sample = readSection(catalog, USER_KNN_SECTION);
  if (!sample) return false;
  const ratingByItem = new Float32Array(catalog.items.ids.length).fill(NaN);
  for (const { item, rating } of ratings) ratingByItem[item] = rating;
  const { indptr, indices, values } = unpackSample(sample);
  for (let user = 0; user < getRowCount({ indptr }); user++) {
    let [sharedCount, equalCount] = [0, 0];
    for (let index = indptr[user]; index < indptr[user + 1]; index++) {
      if (Number.isNaN(ratingByItem[indices[index]])) continue;
      sharedCount++;
      equalCount += Number(Math.abs(ratingByItem[indices[index]] - values[index]) < RATING_TOLERANCE);
    }
    const maxHistoryLength = Math.max(ratings.length, indptr[user + 1] - indptr[user]);
    if (equalCount >= Math.max(MIN_EQUAL_RATINGS, MIN_EQUAL_SHARE * sharedCount, MIN_OVERLAP_SHARE * maxHistoryLength))
      return true;
  }
  return false;
}
