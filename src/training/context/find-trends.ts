import { sum } from 'd3-array';
import { TREND_QUANTIZATION_SCALE, type Trends } from '../../recommender/context/trends.ts';
import { getLatestDay, getQuantileDay, type DatedRatings } from './rating-sessions.ts';

/** The recent window is the last year, clamped to these fractions of all ratings. */
const MIN_RECENT_SHARE = 0.05;
const MAX_RECENT_SHARE = 0.25;
/** Pseudo-count that shrinks a lift toward 1. */
const PRIOR_RATING_COUNT = 5;
const MIN_RECENT_RATINGS = 200;

/** lift = (observed recent count + prior) / (expected recent count + prior) */
export function findTrends(ratings: DatedRatings): Trends | undefined {
  const { indices, days, itemCounts } = ratings;
  const [earliestDay, latestDay] = [MAX_RECENT_SHARE, MIN_RECENT_SHARE].map((share) =>
    getQuantileDay(ratings, 1 - share),
  );
  const since = Math.min(Math.max(getLatestDay(ratings) - 365, earliestDay), latestDay) + 1;
  const recentCounts = new Uint32Array(itemCounts.length);
  for (let index = 0; index < days.length; index++) if (days[index] >= since) recentCounts[indices[index]]++;
  const recentTotal = sum(recentCounts);
  if (recentTotal < MIN_RECENT_RATINGS) return undefined;
  const lifts = Int8Array.from(recentCounts, (count, item) => {
    const lift = (count + PRIOR_RATING_COUNT) / ((itemCounts[item] * recentTotal) / days.length + PRIOR_RATING_COUNT);
    return Math.min(Math.max(Math.round(TREND_QUANTIZATION_SCALE * Math.log(lift)), -127), 127);
  });
  return { since, lifts };
}
