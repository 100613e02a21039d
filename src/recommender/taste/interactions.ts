import { getActivityDate } from '../../domain/diary.ts';
import type { ResolvedFeedback } from '../resolved-feedback.ts';
import type { ItemStats } from '../models/item-stats.ts';

/** An item that the user has rated or seen. */
export interface Interaction {
  item: number;
  rating?: number;
  /** The result of `getActivityDate`. */
  date?: string;
  viewings?: string[];
}

/** Minimum number of ratings for an item's mean to be representative. */
const MIN_RATING_COUNT = 5;

export function getItemMeanRating({ counts, ratingSums }: ItemStats, item: number): number | undefined {
  return counts[item] >= MIN_RATING_COUNT ? ratingSums[item] / counts[item] : undefined;
}

/** Returns one interaction per item, oldest first, without the entries that have `setAside`. */
export function getInteractions(resolvedFeedback: readonly ResolvedFeedback[]): Interaction[] {
  const chronological = resolvedFeedback
    .map(({ item, feedback }) => ({ item, feedback, timestamp: Date.parse(getActivityDate(feedback) ?? '') || 0 }))
    .sort((a, b) => a.timestamp - b.timestamp || (a.feedback.editedAt ?? 0) - (b.feedback.editedAt ?? 0));
  const byItem = new Map<number, Interaction>();
  for (const { item, feedback } of chronological) {
    if (item === undefined || feedback.setAside || (feedback.state !== 'rated' && feedback.state !== 'seen')) continue;
    const rating = feedback.rating ?? byItem.get(item)?.rating;
    byItem.delete(item);
    byItem.set(item, { item, rating, date: getActivityDate(feedback), viewings: feedback.viewings });
  }
  return [...byItem.values()];
}
