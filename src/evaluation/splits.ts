import type { SplitPlan } from '../domain/evaluation.ts';
import type { RatingMatrix } from '../domain/sources.ts';
import { getRowCount } from '../math/csr-matrix.ts';
import type { Random } from '../math/random.ts';
import { InputError } from '../util/errors.ts';

/** Both parts have a row for every user. The builder takes its validation users from `train`. */
export interface Split {
  train: RatingMatrix;
  test: RatingMatrix;
}

/** Selects ratings by their index in the CSR arrays. */
export type RatingPredicate = (index: number) => boolean;

const TEST_SHARE = 0.2;

export function filterRatings(ratings: RatingMatrix, predicate: RatingPredicate): RatingMatrix {
  const indptr = new Uint32Array(ratings.indptr.length);
  let count = 0;
  for (let index = 0; index < ratings.indices.length; index++) count += Number(predicate(index));
  const [indices, values] = [new Uint32Array(count), new Float32Array(count)];
  const days = ratings.days && new Uint16Array(count);
  for (let user = 0, outputIndex = 0; user < getRowCount(ratings); user++) {
    for (let index = ratings.indptr[user], end = ratings.indptr[user + 1]; index < end; index++) {
      if (!predicate(index)) continue;
      if (days && ratings.days) days[outputIndex] = ratings.days[index];
      indices[outputIndex] = ratings.indices[index];
      values[outputIndex++] = ratings.values[index];
    }
    indptr[user + 1] = outputIndex;
  }
  return { indptr, indices, values, days };
}

/** The last day of the training part: at most `TEST_SHARE` of `days` are later. */
export function computeCutoffDay(days: ArrayLike<number>): number {
  return new Float64Array(days).sort()[Math.ceil((1 - TEST_SHARE) * days.length) - 1];
}

/** Selects the latest `TEST_SHARE` of each user's ratings. Ties within a day are broken at random. */
function selectLatestPerUser({ indptr }: RatingMatrix, days: Uint16Array, random: Random): RatingPredicate {
  const isLatest = new Uint8Array(days.length);
  for (let user = 0; user + 1 < indptr.length; user++) {
    const order = random.createPermutation(indptr[user + 1] - indptr[user]).map((index) => indptr[user] + index);
    const latestFirst = [...order].sort((a, b) => days[b] - days[a]);
    for (const index of latestFirst.slice(0, Math.round(TEST_SHARE * order.length))) isLatest[index] = 1;
  }
  return (index) => isLatest[index] === 1;
}

/** One test predicate per fold. No predicate depends on rating values. */
export function createTestPredicates(
  ratings: RatingMatrix,
  { method, folds: foldCount }: SplitPlan,
  random: Random,
): RatingPredicate[] {
  const { days, indices } = ratings;
  if (method === 'folds' || method === 'hold-out') {
    const order = random.createPermutation(indices.length);
    if (method === 'hold-out') return [(index) => order[index] < TEST_SHARE * order.length];
    return Array.from({ length: foldCount }, (_, fold) => (index) => order[index] % foldCount === fold);
  }
  if (!days) throw new InputError('These ratings have no dates, so they cannot be split by time.');
  if (method === 'time') return [selectLatestPerUser(ratings, days, random)];
  const cutoffDay = computeCutoffDay(days);
  return [(index) => days[index] > cutoffDay];
}

export function splitRatings(ratings: RatingMatrix, isTest: RatingPredicate): Split {
  return { train: filterRatings(ratings, (index) => !isTest(index)), test: filterRatings(ratings, isTest) };
}

function getRowLength({ indptr }: RatingMatrix, user: number): number {
  return indptr[user + 1] - indptr[user];
}

/** The ratings of `user`, by item. */
export function getRatingsByItem({ indptr, indices, values }: RatingMatrix, user: number): Map<number, number> {
  const ratingsByItem = new Map<number, number>();
  for (let index = indptr[user]; index < indptr[user + 1]; index++) ratingsByItem.set(indices[index], values[index]);
  return ratingsByItem;
}

/** A random sample of up to `maxCount` users with at least one rating. */
export function sampleUsers(ratings: RatingMatrix, maxCount: number, random: Random): Uint32Array {
  return random
    .createPermutation(getRowCount(ratings))
    .filter((user) => getRowLength(ratings, user) > 0)
    .slice(0, maxCount);
}
