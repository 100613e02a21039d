import type { Prediction } from '../../../domain/recommendation.ts';

/** Upper limits of the prediction interval's half-width, in stars. */
const MAX_CONFIDENT_MARGIN = 0.85;
const MAX_LIKELY_MARGIN = 1.2;

/** Uses the longer side of the interval, because the rating scale may truncate the other. */
export function formatConfidence({ rating, low, high }: Prediction): string {
  const margin = Math.max(rating - low, high - rating);
  if (margin <= MAX_CONFIDENT_MARGIN) return 'confident';
  return margin <= MAX_LIKELY_MARGIN ? 'likely' : 'uncertain';
}
