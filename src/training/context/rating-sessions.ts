import type { RatingMatrix } from '../../domain/sources.ts';
import { getRowCount } from '../../math/csr-matrix.ts';

export const DAY_COUNT = 2 ** 16;
export const MAX_SESSION_SIZE = 255;

/** A session is the set of one user's ratings on one day. */
export interface DatedRatings extends Required<RatingMatrix> {
  /** For each rating, the size of its session, capped at `MAX_SESSION_SIZE`. */
  sessionSizes: Uint8Array;
  /** Rating count per day. */
  dayCounts: Uint32Array;
  itemCounts: Uint32Array;
}

/** Weight of a rating's date by session size: the larger the session, the more of its items were seen long before. */
export const SESSION_WEIGHTS = Float32Array.from({ length: MAX_SESSION_SIZE + 1 }, (_, size) => size && size ** -0.5);

export function withSessionSizes(ratings: Required<RatingMatrix>, itemCount: number): DatedRatings {
  const { indptr, indices, days } = ratings;
  const sessionSizes = new Uint8Array(days.length);
  const [dayCounts, countsBeforeUser] = [new Uint32Array(DAY_COUNT), new Uint32Array(DAY_COUNT)];
  const lastUserByDay = new Int32Array(DAY_COUNT).fill(-1);
  const itemCounts = new Uint32Array(itemCount);
  for (let user = 0; user < getRowCount(ratings); user++) {
    const [rowStart, rowEnd] = [indptr[user], indptr[user + 1]];
    for (let index = rowStart; index < rowEnd; index++) {
      const day = days[index];
      if (lastUserByDay[day] !== user) {
        lastUserByDay[day] = user;
        countsBeforeUser[day] = dayCounts[day];
      }
      dayCounts[day]++;
      itemCounts[indices[index]]++;
    }
    for (let index = rowStart; index < rowEnd; index++)
      sessionSizes[index] = Math.min(dayCounts[days[index]] - countsBeforeUser[days[index]], MAX_SESSION_SIZE);
  }
  return { ...ratings, sessionSizes, dayCounts, itemCounts };
}

/** The first day by which `share` of the ratings had been given. */
export function getQuantileDay({ dayCounts, days }: DatedRatings, share: number): number {
  let cumulativeCount = 0;
  return dayCounts.findIndex((count) => (cumulativeCount += count) >= share * days.length);
}

/** The 99.9th percentile of the rating dates, since the maximum may be a data error. */
export function getLatestDay(ratings: DatedRatings): number {
  return getQuantileDay(ratings, 0.999);
}
