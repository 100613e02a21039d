import type { CsrMatrix } from '../../../domain/sources.ts';
import { buildIndptr } from '../../../math/csr-matrix.ts';
import { uploadRatingTable } from '../../../math/heap-ratings.ts';
import { selectTopK } from '../../../math/top-k.ts';
import type { UserHistory } from '../user-history.ts';
import { findNearestUsers, type UserKnnIndex } from './knn-index.ts';

const NEIGHBORHOOD_SIZE = 300;
/**
 * A longer history does not come from elicitation: its missing items are as informative as its rated ones, and cosine
 * similarity uses both.
 */
const MAX_ELICITATION_LENGTH = 30;

// What a response adds to the log-likelihood of a sampled user who rated that item. Responses are correlated, so each
// term is small.
const CO_RATED_LOG_LIKELIHOOD = 0.65;
const RATING_DISTANCE_LOG_LIKELIHOOD = -0.25;
const UNKNOWN_ITEM_LOG_LIKELIHOOD = -0.28;

/** The ratings of sampled users who may resemble the active user. `weights` sum to 1. */
export interface Neighborhood extends CsrMatrix {
  weights: Float32Array;
}

type WeightedUsers = { users: Uint32Array; userWeights: Float32Array };

/**
 * Naive Bayes over the sampled users. Only the responses count as evidence, so the choice of questions does not bias
 * it.
 */
function findMostLikelyUsers(
  knnIndex: UserKnnIndex,
  ratingByCode: Float32Array,
  userHistory: UserHistory,
  unknownItems: readonly number[],
): WeightedUsers {
  const [itemIndptr, ratings] = [knnIndex.byItem.indptr.view, knnIndex.byItem.ratings.view];
  const logLikelihoods = new Float32Array(knnIndex.byUser.rowCount);
  const addLogLikelihood = (item: number, getLogLikelihood: (neighborRating: number) => number): void => {
    for (let index = itemIndptr[item]; index < itemIndptr[item + 1]; index++)
      logLikelihoods[ratings[index] >>> 8] += getLogLikelihood(ratingByCode[ratings[index] & 255]);
  };
  userHistory.items.forEach((item, index) => {
    if (userHistory.consumedItems.has(item))
      addLogLikelihood(
        item,
        (neighborRating) =>
          CO_RATED_LOG_LIKELIHOOD +
          RATING_DISTANCE_LOG_LIKELIHOOD * (Math.abs(neighborRating - userHistory.ratings[index]) || 0),
      );
  });
  for (const item of unknownItems) addLogLikelihood(item, () => UNKNOWN_ITEM_LOG_LIKELIHOOD);
  // The sample is sorted roughly by ascending history length, so this jitter distributes ties over all of it.
  for (let user = 0; user < logLikelihoods.length; user++) logLikelihoods[user] += 1e-3 * ((user * 0.618034) % 1);

  const users = selectTopK(logLikelihoods, NEIGHBORHOOD_SIZE);
  const odds = new Float32Array(users).map((user) => Math.exp(logLikelihoods[user] - logLikelihoods[users[0]]));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return { users, userWeights: odds.map((value) => value / total) };
}

/** `unknownItems` are the items that the user marked as unknown. */
export function buildNeighborhood(
  knnIndex: UserKnnIndex,
  userHistory: UserHistory,
  unknownItems: readonly number[],
): Neighborhood {
  const { kernels, byUser } = knnIndex;
  const ratingByCode = kernels.withScope(() => uploadRatingTable(kernels, (value) => value).copy());
  const { users, userWeights } =
    userHistory.consumedItems.size > MAX_ELICITATION_LENGTH
      ? findNearestUsers(knnIndex, userHistory, NEIGHBORHOOD_SIZE)
      : findMostLikelyUsers(knnIndex, ratingByCode, userHistory, unknownItems);
  const [userIndptr, ratings] = [byUser.indptr.view, byUser.ratings.view];
  const indptr = buildIndptr(users.map((user) => userIndptr[user + 1] - userIndptr[user]));
  const [indices, values] = [new Uint32Array(indptr[users.length]), new Float32Array(indptr[users.length])];
  users.forEach((user, row) => {
    for (
      let index = userIndptr[user], targetIndex = indptr[row];
      index < userIndptr[user + 1];
      index++, targetIndex++
    ) {
      indices[targetIndex] = ratings[index] >>> 8;
      values[targetIndex] = ratingByCode[ratings[index] & 255];
    }
  });
  return { indptr, indices, values, weights: userWeights };
}
