import type { ItemTable } from '../../domain/items.ts';
import type { CsrMatrix, RatingMatrix } from '../../domain/sources.ts';
import { buildIndptr, getRowCount, selectRows } from '../../math/csr-matrix.ts';
import { findAttackTargets, MIN_GROUP_SIZE, type AttackTarget } from './attack-targets.ts';
import { hasSharedPreferences, hasUserBiases } from './group-statistics.ts';
import { computeRatingStats, getRatingLevel, RATING_LEVEL_COUNT } from './rating-stats.ts';
import { computeSignalScores, SHILLING_SIGNALS, SIGNAL_ABSENT_THRESHOLD, SIGNAL_PRESENT_THRESHOLD } from './signals.ts';

/** Suspected shilling profiles that all push or nuke the item `target`. */
export interface ShillingGroup {
  users: number[];
  target: number;
  intent: 'push' | 'nuke';
}

const MAX_ITERATIONS = 5;
const MAX_SAMPLED_SUSPECTS = 200;
const MAX_REPORTED_GROUPS = 10;

/** For each of `targets`, the users who rated its `item` at its `level`. */
function findUsersByTarget(
  { indptr, indices, values }: CsrMatrix,
  itemCount: number,
  targets: AttackTarget[],
): number[][] {
  const usersByTargetKey = new Map(
    targets.map(({ item, level }) => [item * RATING_LEVEL_COUNT + level, [] as number[]]),
  );
  const isTarget = new Uint8Array(itemCount);
  for (const { item } of targets) isTarget[item] = 1;
  for (let user = 0; user < indptr.length - 1; user++) {
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++) {
      if (isTarget[indices[index]])
        usersByTargetKey.get(indices[index] * RATING_LEVEL_COUNT + getRatingLevel(values[index]))?.push(user);
    }
  }
  return targets.map(({ item, level }) => usersByTargetKey.get(item * RATING_LEVEL_COUNT + level) ?? []);
}

/**
 * Detects groups in three steps: scores each user on every shilling signal, finds items whose extreme ratings come from
 * suspects far more often than by chance, and discards groups that show user biases or shared preferences.
 */
function findShillingGroups(ratings: CsrMatrix, itemCount: number): ShillingGroup[] {
  const stats = computeRatingStats(ratings, itemCount);
  const evidence = computeSignalScores(ratings, stats);
  const targets = SHILLING_SIGNALS.flatMap((signal) =>
    findAttackTargets(ratings, stats, signal, evidence[signal]),
  ).sort((a, b) => b.suspectShare * b.surprisal - a.suspectShare * a.surprisal);
  if (targets.length === 0) return [];

  const groups: ShillingGroup[] = [];
  const isShilling = new Uint8Array(getRowCount(ratings));
  let strongestScore = 0;
  findUsersByTarget(ratings, itemCount, targets).forEach((targetUsers, index) => {
    const { item, level, signal, suspectShare, surprisal } = targets[index];
    // Shilling profiles skew `stats`, so weaker targets are deferred to the next iteration, which excludes those
    // profiles.
    if (suspectShare * surprisal < strongestScore / 2) return;
    const suspects = targetUsers.filter((user) => evidence[signal][user] > SIGNAL_PRESENT_THRESHOLD);
    const newSuspects = suspects.filter((user) => !isShilling[user]);
    if (newSuspects.length < Math.max(MIN_GROUP_SIZE, suspects.length / 2)) return;
    const sample = selectRows(ratings, suspects.slice(0, MAX_SAMPLED_SUSPECTS));
    // User biases are easy to simulate, so they do not clear a conclusive case.
    const isConclusive =
      (signal === 'randomSelection' || signal === 'fullyRandomSelection') && suspectShare >= 0.8 && surprisal >= 40;
    if ((!isConclusive && hasUserBiases(sample, stats)) || hasSharedPreferences(sample, stats)) return;
    // When most of the item's ratings at this level come from suspects, borderline users are flagged too.
    const isSuspicious = (user: number): boolean =>
      evidence[signal][user] > SIGNAL_ABSENT_THRESHOLD ||
      SHILLING_SIGNALS.some(
        (otherSignal) => otherSignal !== 'zeroBias' && evidence[otherSignal][user] > SIGNAL_PRESENT_THRESHOLD,
      );
    const users =
      suspectShare > 0.5 ? targetUsers.filter((user) => !isShilling[user] && isSuspicious(user)) : newSuspects;
    for (const user of users) isShilling[user] = 1;
    strongestScore ||= suspectShare * surprisal;
    groups.push({ users, target: item, intent: level === 0 ? 'nuke' : 'push' });
  });
  return groups;
}

function clearRows(ratings: RatingMatrix, clearedUsers: ReadonlySet<number>): RatingMatrix {
  const lengths = ratings.indptr.slice(1).map((end, user) => (clearedUsers.has(user) ? 0 : end - ratings.indptr[user]));
  const indptr = buildIndptr(lengths);
  function copyRetainedRows<Column extends Uint32Array | Float32Array | Uint16Array>(column: Column): Column {
    const copy = column.slice(0, indptr[lengths.length]) as Column;
    lengths.forEach((length, user) =>
      copy.set(column.subarray(ratings.indptr[user], ratings.indptr[user] + length), indptr[user]),
    );
    return copy;
  }
  return {
    indptr,
    indices: copyRetainedRows(ratings.indices),
    values: copyRetainedRows(ratings.values),
    ...(ratings.days && { days: copyRetainedRows(ratings.days) }),
  };
}

/** Returns the training ratings. The rows of flagged users are cleared, not removed, so user indices do not change. */
export function removeShillingRatings(
  ratings: RatingMatrix,
  itemCount: number,
): { ratings: RatingMatrix; groups: ShillingGroup[] } {
  const groups: ShillingGroup[] = [];
  let retainedRatings = ratings;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const detectedGroups = findShillingGroups(retainedRatings, itemCount);
    if (detectedGroups.length === 0) break;
    groups.push(...detectedGroups);
    retainedRatings = clearRows(retainedRatings, new Set(detectedGroups.flatMap(({ users }) => users)));
  }
  return { ratings: retainedRatings, groups };
}

/** Formats `groups` as sentences for display. */
export function describeShillingGroups(groups: readonly ShillingGroup[], { titles }: ItemTable): string[] {
  const notes = groups.slice(0, MAX_REPORTED_GROUPS).map(({ users, target, intent }) => {
    const ratingExtreme = intent === 'push' ? 'top' : 'bottom';
    return `Set aside ${users.length.toLocaleString('en')} raters who look fake: all gave “${titles[target]}” ${ratingExtreme} marks, and they share no other taste.`;
  });
  const unreportedUserCount = groups.slice(MAX_REPORTED_GROUPS).reduce((sum, { users }) => sum + users.length, 0);
  return unreportedUserCount > 0
    ? [...notes, `Set aside ${unreportedUserCount.toLocaleString('en')} more in other such groups.`]
    : notes;
}
