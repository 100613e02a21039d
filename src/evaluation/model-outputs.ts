import type { ModelName, Prediction, RerankWeights } from '../domain/recommendation.ts';
import type { SourceData } from '../domain/sources.ts';
import { getUserGroups } from '../recommender/models/demographic/user-groups.ts';
import type { RatingScorer } from '../recommender/models/rating-predictor.ts';
import { buildHistoryFromRow, type UserHistory } from '../recommender/models/user-history.ts';
import { rankItems, type RankQuery } from '../recommender/ranking/rank-items.ts';
import { getRatingScorer } from '../recommender/ranking/recommend-items.ts';
import type { UserContext } from '../recommender/ranking/recommender.ts';

export const ACCURACY_ONLY_WEIGHTS: RerankWeights = { novelty: 0, diversity: 0 };

/** Returns a function from a user index to that user's history, with demographic groups. */
export function createHistoryGetter({
  ratings,
  groupings,
}: Pick<SourceData, 'ratings' | 'groupings'>): (user: number) => UserHistory {
  return (user) => ({ ...buildHistoryFromRow(ratings, user), groups: getUserGroups(groupings, user) });
}

/** The ranking that the app produces. The rerank weights are zero unless `query` sets them. */
export function getRankedItems(userContext: UserContext, query: RankQuery): number[] {
  return rankItems(userContext, { ...ACCURACY_ONLY_WEIGHTS, ...query }).map(({ item }) => item);
}

/**
 * The rating that `model` predicts for each of `items`, or an empty array if it predicts none. For `hybrid` these are
 * the ratings that the app displays.
 */
export function predictModelRatings(
  userContext: UserContext,
  model: ModelName,
  items: readonly number[],
): Prediction[] {
  const scorer: Partial<RatingScorer> | undefined =
    model === 'hybrid' ? getRatingScorer(userContext) : userContext.getScorer(model);
  return scorer?.predictMany?.(items) ?? items.flatMap((item) => scorer?.predict?.(item) ?? []);
}

/** Sort keys of `items` under `model`: predicted ratings if available, otherwise scores, with NaN sorted last. */
export function getOrderingScores(
  userContext: UserContext,
  model: ModelName,
  items: readonly number[],
  predictions = predictModelRatings(userContext, model, items),
): number[] {
  if (predictions.length === items.length) return predictions.map(({ rating }) => rating);
  const scores = userContext.getScorer(model)?.score(new Uint32Array(items)) ?? [];
  return Array.from(scores, (score) => (Number.isNaN(score) ? -Number.MAX_VALUE : score));
}
