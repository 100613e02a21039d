import { descending } from 'd3-array';
import type { Feedback } from '../../domain/profile.ts';
import { PRIOR_MEAN_RATING } from '../models/user-history.ts';
import type { RankedItem } from './rank-items.ts';
import { predictRating } from './recommend-items.ts';
import type { UserContext } from './recommender.ts';

/**
 * Sorts `rankedItems` by the user's own rating, or else by the predicted rating. Dismissed items come last. The sort is
 * stable, so in a catalog without predictions the unrated items retain their order.
 */
export function sortByExpectedEnjoyment(
  userContext: UserContext,
  rankedItems: readonly RankedItem[],
  feedbackByItem: ReadonlyMap<number, Feedback>,
): RankedItem[] {
  const getExpectedRating = (item: number): number => {
    const feedback = feedbackByItem.get(item);
    if (feedback?.state === 'dismissed') return -Infinity;
    return feedback?.rating ?? predictRating(userContext, item)?.rating ?? PRIOR_MEAN_RATING;
  };
  return rankedItems
    .map((rankedItem) => ({ rankedItem, rating: getExpectedRating(rankedItem.item) }))
    .sort((a, b) => descending(a.rating, b.rating))
    .map(({ rankedItem }) => rankedItem);
}
