import type { CsrMatrix } from '../../domain/sources.ts';
import { getRowCount } from '../../math/csr-matrix.ts';
import { computeNdcg } from '../../math/dcg.ts';
import type { Random } from '../../math/random.ts';
import { selectTopK } from '../../math/top-k.ts';
import type { Model } from './model.ts';
import { gatherValues } from './scores.ts';
import { buildHistoryFromRatings, MIN_LIKED_RATING, type UserHistory } from './user-history.ts';

/** A held-out user whose ratings are split into an input history and test ratings. */
export interface ValidationUser {
  userHistory: UserHistory;
  /** Ratings by item. */
  testRatings: Map<number, number>;
}

/** Hundreds of validation users are in memory at once, and all may be samples of one user with 100,000 ratings. */
const MAX_RATINGS_PER_USER = 3000;
const MAX_INPUT_FRACTION = 0.8;
const FULL_HISTORY_FRACTION = 0.45;
const MAX_SHORT_HISTORY_LENGTH = 50;
const NDCG_CUTOFF = 20;

function createValidationUser(
  { indptr, indices, values }: CsrMatrix,
  user: number,
  random: Random,
  fullHistoryFraction: number,
): ValidationUser {
  const order = random
    .createPermutation(indptr[user + 1] - indptr[user])
    .subarray(0, MAX_RATINGS_PER_USER)
    .map((index) => indptr[user] + index);
  const maxInputCount = Math.floor(MAX_INPUT_FRACTION * order.length);
  const shortLength = Math.floor((MAX_SHORT_HISTORY_LENGTH + 1) ** Math.sqrt(random.next())) - 1;
  const inputIndexes = order.subarray(
    0,
    random.next() < fullHistoryFraction ? maxInputCount : Math.min(maxInputCount, shortLength),
  );
  const testRatings = new Map<number, number>();
  for (const index of order.subarray(inputIndexes.length)) testRatings.set(indices[index], values[index]);
  return {
    userHistory: buildHistoryFromRatings(gatherValues(indices, inputIndexes), gatherValues(values, inputIndexes)),
    testRatings,
  };
}

/**
 * Yields `count` users with histories of every length, from empty to nearly complete, cycling through `userRatings` as
 * needed.
 */
export function* generateValidationUsers(
  userRatings: CsrMatrix,
  count: number,
  random: Random,
  fullHistoryFraction = FULL_HISTORY_FRACTION,
): Generator<ValidationUser> {
  for (let generatedCount = 0; generatedCount < count && getRowCount(userRatings) > 0; generatedCount++) {
    yield createValidationUser(userRatings, generatedCount % getRowCount(userRatings), random, fullHistoryFraction);
  }
}

/** Returns the mean nDCG of the model's rankings of `items`, where a liked test item is relevant. */
export function computeValidationNdcg(
  model: Model,
  validationUsers: readonly ValidationUser[],
  items: Uint32Array,
): number {
  const positionByItem = new Int32Array(items.reduce((maximum, item) => Math.max(maximum, item + 1), 0)).fill(-1);
  items.forEach((item, position) => (positionByItem[item] = position));
  let sum = 0;
  for (const { userHistory, testRatings } of validationUsers) {
    const scores = model.fit(userHistory).score(items);
    for (const item of userHistory.items) if (positionByItem[item] >= 0) scores[positionByItem[item]] = -Infinity;
    const getGain = (item: number): number => Number((testRatings.get(item) ?? 0) >= MIN_LIKED_RATING);
    const gains = selectTopK(scores, NDCG_CUTOFF).map((position) => getGain(items[position]));
    sum += computeNdcg(gains, Array.from(testRatings.keys(), getGain), NDCG_CUTOFF);
  }
  return sum / Math.max(validationUsers.length, 1);
}
