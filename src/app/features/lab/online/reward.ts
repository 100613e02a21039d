import type { Feedback } from '../../../../domain/profile.ts';

const NEUTRAL_RATING = 3;

/**
 * Reward for `feedback` on a recommended item: positive if liked, negative if disliked. A save equals a rating of 4.
 */
export function computeReward(feedback: Feedback | undefined): number {
  if (feedback?.rating !== undefined) return feedback.rating - NEUTRAL_RATING;
  if (feedback?.state === 'dismissed') return -1;
  return Number(feedback?.state === 'saved' || feedback?.liked === true);
}
