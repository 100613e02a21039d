import type { RatingMatrix } from '../../../domain/sources.ts';
import { buildIndptr } from '../../../math/csr-matrix.ts';
import type { RatingLog } from './read-log.ts';

/** Groups the rows by user with a stable counting sort, and returns each user's start offset. */
function groupRowsByUser({ userIds, users, items, ratingValues, days }: RatingLog): Uint32Array {
  const counts = new Uint32Array(userIds.length);
  let isGrouped = true;
  for (let index = 0, previous = 0; index < users.length; previous = users[index++]) {
    counts[users[index]]++;
    if (users[index] < previous) isGrouped = false;
  }
  const indptr = buildIndptr(counts);
  if (isGrouped) return indptr;

  const scratch = new Uint32Array(users.length);
  const ratingBits = new Uint32Array(ratingValues.buffer, ratingValues.byteOffset, ratingValues.length);
  for (const column of days ? [items, ratingBits, days] : [items, ratingBits]) {
    const nextOffsets = indptr.slice();
    for (let index = 0; index < users.length; index++) scratch[nextOffsets[users[index]]++] = column[index];
    column.set(scratch);
  }
  return indptr;
}

/** Sorts one user's ratings by item, retains the latest of each duplicate pair, and returns the new end offset. */
function sortRow({ items, ratingValues, days }: RatingLog, start: number, end: number): number {
  const length = end - start;
  const keys = new Float64Array(length);
  for (let index = 0; index < length; index++) keys[index] = items[start + index] * length + index;
  keys.sort();
  const originalRatings = ratingValues.slice(start, end);
  const originalDays = days?.slice(start, end);
  let writeIndex = start;
  for (let index = 0; index < length; index++) {
    const item = Math.floor(keys[index] / length);
    const readIndex = keys[index] - item * length;
    if (writeIndex > start && items[writeIndex - 1] === item) {
      if (days && originalDays && originalDays[readIndex] < days[writeIndex - 1]) continue;
      writeIndex--;
    }
    items[writeIndex] = item;
    if (days && originalDays) days[writeIndex] = originalDays[readIndex];
    ratingValues[writeIndex++] = originalRatings[readIndex];
  }
  return writeIndex;
}

/**
 * Converts `log` to a CSR matrix with one row per entry of `userIds`. Works in place to avoid copying millions of
 * ratings, so the columns of `log` are invalid afterwards.
 * @param itemIndexMap The item index for each of `log.itemIds`, or -1 to drop its ratings.
 */
export function buildRatingMatrix(log: RatingLog, itemIndexMap: Int32Array): RatingMatrix {
  const { items, ratingValues, days } = log;
  const indptr = groupRowsByUser(log);
  let writeIndex = 0;
  for (let user = 0; user < log.userIds.length; user++) {
    const start = writeIndex;
    let previous = -1;
    let isAscending = true;
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++) {
      const item = itemIndexMap[items[index]];
      if (item < 0) continue;
      if (item <= previous) isAscending = false;
      items[writeIndex] = previous = item;
      if (days) days[writeIndex] = days[index];
      ratingValues[writeIndex++] = ratingValues[index];
    }
    if (!isAscending) writeIndex = sortRow(log, start, writeIndex);
    indptr[user] = start;
  }
  indptr[log.userIds.length] = writeIndex;
  const matrix: RatingMatrix = {
    indptr,
    indices: items.subarray(0, writeIndex),
    values: ratingValues.subarray(0, writeIndex),
  };
  if (days) matrix.days = days.subarray(0, writeIndex);
  return matrix;
}
