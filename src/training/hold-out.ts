import type { CsrMatrix } from '../domain/sources.ts';
import { getRowCount, selectRows } from '../math/csr-matrix.ts';
import { Random } from '../math/random.ts';

const HELD_OUT_SHARE = 0.2;
const MAX_HELD_OUT_USERS = 3000;
/** A user with fewer ratings has too few to split into input and test ratings. */
const MIN_RATINGS_TO_HOLD_OUT = 5;

/** For one `seed`, the folds are disjoint. A `fold` beyond the last is empty. */
export function selectHeldOutUsers(ratings: CsrMatrix, seed: number, fold = 0): Uint32Array {
  const foldSize = Math.min(MAX_HELD_OUT_USERS, Math.floor(HELD_OUT_SHARE * getRowCount(ratings)));
  return new Random(seed)
    .createPermutation(getRowCount(ratings))
    .filter((user) => ratings.indptr[user + 1] - ratings.indptr[user] >= MIN_RATINGS_TO_HOLD_OUT)
    .slice(fold * foldSize, (fold + 1) * foldSize);
}

export function excludeUsers(ratings: CsrMatrix, users: Uint32Array): CsrMatrix {
  const excludedUsers = new Set(users);
  const retainedUsers = new Uint32Array(getRowCount(ratings))
    .map((_, user) => user)
    .filter((user) => !excludedUsers.has(user));
  return selectRows(ratings, retainedUsers);
}
