import { buildRatingMatrix, type RatingLog } from '../formats/sources/rating-log.ts';
import { buildIndptr, countColumnEntries } from '../math/csr-matrix.ts';
import type { RatingPredictor } from '../recommender/models/rating-predictor.ts';

/** The three arrays are parallel to the pairs. */
export interface PairPredictions {
  ratings: Float32Array;
  low: Float32Array;
  high: Float32Array;
  /** Number of distinct items that are not in the catalog, and of users with no history. */
  unknownItemCount: number;
  unknownUserCount: number;
}

function findIdIndices(queryIds: string[], referenceIds: string[]): Int32Array {
  const indexById = new Map(referenceIds.map((id, index) => [id, index]));
  return Int32Array.from(queryIds, (id) => indexById.get(id) ?? -1);
}

/** Fits each user once and predicts every pair, including unknown users and items. Mutates `histories`. */
export function predictPairs(
  model: RatingPredictor,
  itemIds: string[],
  histories: RatingLog,
  pairs: RatingLog,
): PairPredictions {
  const { indptr, indices, values } = buildRatingMatrix(histories, findIdIndices(histories.itemIds, itemIds));
  const rows = findIdIndices(pairs.userIds, histories.userIds);
  const items = findIdIndices(pairs.itemIds, itemIds);

  const ends = buildIndptr(countColumnEntries({ indices: pairs.users }, rows.length));
  const order = new Uint32Array(pairs.users.length);
  pairs.users.forEach((user, pair) => (order[ends[user]++] = pair));

  const [ratings, low, high] = [0, 1, 2].map(() => new Float32Array(order.length));
  rows.forEach((row, user) => {
    const [rowStart, rowEnd] = row < 0 ? [0, 0] : [indptr[row], indptr[row + 1]];
    const userPairs = order.subarray(user === 0 ? 0 : ends[user - 1], ends[user]);
    const scorer = model.fit({ items: indices.subarray(rowStart, rowEnd), ratings: values.subarray(rowStart, rowEnd) });
    scorer
      .predictMany(new Int32Array(userPairs).map((pair) => items[pairs.items[pair]]))
      .forEach((prediction, index) => {
        ratings[userPairs[index]] = prediction.rating;
        low[userPairs[index]] = prediction.low;
        high[userPairs[index]] = prediction.high;
      });
  });
  const countUnknown = (lookupResults: Int32Array): number => lookupResults.filter((index) => index < 0).length;
  return { ratings, low, high, unknownItemCount: countUnknown(items), unknownUserCount: countUnknown(rows) };
}
