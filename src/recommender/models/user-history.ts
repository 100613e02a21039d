import type { DemographicGroups } from '../../domain/context.ts';
import type { ItemMetadata } from '../../domain/items.ts';
import type { EntryAnnotations, Feedback } from '../../domain/profile.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import { BLOCK_ROW_COUNT } from '../../math/block-sum-cache.ts';

/** A user's input to the models. The first five arrays are parallel, and contain each item once. */
export interface UserHistory {
  items: Uint32Array;
  feedback: (Feedback & EntryAnnotations)[];
  /** NaN where the item has no rating. */
  ratings: Float32Array;
  /**
   * The item's weight as implicit feedback: 0.15 for a rating of 1, 1.1 for a rating of 5, and negative if dismissed.
   */
  implicitWeights: Float32Array;
  /** From -1 to 1, with the user's bias removed, so that users who rate low and high are comparable. */
  normalizedRatings: Float32Array;
  /** Entries that match no catalog item. Their genres and creators are still informative. */
  unmatchedEntries: { work: ItemMetadata; normalizedRating: number }[];
  /** Items never to recommend, in addition to `items`: entries that the user excluded. */
  excludedItems: number[];
  /** Items that the user has seen or read, whether excluded or not. */
  consumedItems: Set<number>;
  groups?: DemographicGroups;
}

/** A rating by another user at or above this value counts as a like. */
export const MIN_LIKED_RATING = 4;

export const PRIOR_MEAN_RATING = 3.55;
/** A few ratings reflect which items the user chose to rate more than the user's bias. */
const USER_BIAS_PRIOR_COUNT = 12;

/** A long history's bias is rounded to this, so that a new rating rarely changes the other entries' cached sums. */
const USER_BIAS_STEP = 1 / 32;

const IMPLICIT_WEIGHT_BY_RATING = [0.05, 0.15, 0.3, 0.55, 0.9, 1.1];

const UNRATED_VALUES = {
  liked: { implicitWeight: 1, normalizedRating: 0.7 },
  seen: { implicitWeight: 0.65, normalizedRating: 0.1 },
  saved: { implicitWeight: 0.5, normalizedRating: 0.3 },
  dismissed: { implicitWeight: -0.25, normalizedRating: -0.5 },
};

/** Returns the weight of a rating as a model's input. Used in both training and fitting. */
export function toImplicitWeight(rating: number): number {
  const clamped = Math.min(Math.max(rating, 0), 5);
  const lowerRating = Math.min(Math.floor(clamped), 4);
  return (
    IMPLICIT_WEIGHT_BY_RATING[lowerRating] +
    (clamped - lowerRating) * (IMPLICIT_WEIGHT_BY_RATING[lowerRating + 1] - IMPLICIT_WEIGHT_BY_RATING[lowerRating])
  );
}

/**
 * Returns the user's mean rating minus `PRIOR_MEAN_RATING`, shrunk toward 0 for few ratings. NaN elements are skipped.
 */
export function estimateUserBias(ratings: ArrayLike<number>): number {
  let residualSum = 0;
  let count = USER_BIAS_PRIOR_COUNT;
  for (let index = 0; index < ratings.length; index++) {
    if (Number.isNaN(ratings[index])) continue;
    residualSum += ratings[index] - PRIOR_MEAN_RATING;
    count++;
  }
  return residualSum / count;
}

const getUnratedValues = ({ state, liked }: Feedback): { implicitWeight: number; normalizedRating: number } =>
  UNRATED_VALUES[liked ? 'liked' : state === 'rated' ? 'seen' : state];

/** Returns the rating minus `userBias`, plus 0.5 for a like, or NaN without a rating. */
const getDebiasedRating = ({ rating = NaN, liked }: Feedback, userBias: number): number =>
  rating - userBias + (liked ? 0.5 : 0);

function computeNormalizedRating(entry: Feedback, userBias: number): number {
  if (entry.rating === undefined) return getUnratedValues(entry).normalizedRating;
  return Math.min(Math.max((getDebiasedRating(entry, userBias) - 3.25) / 1.75, -1), 1);
}

function computeImplicitWeight(entry: Feedback, userBias: number): number {
  return entry.rating === undefined
    ? getUnratedValues(entry).implicitWeight
    : toImplicitWeight(getDebiasedRating(entry, userBias));
}

const isConsumed = ({ state }: Feedback): boolean => state === 'rated' || state === 'seen';

type UnmatchedFeedback = Feedback & { work: ItemMetadata };

function buildHistoryFromFeedback(
  items: Uint32Array,
  feedback: Feedback[],
  unmatchedEntries: readonly UnmatchedFeedback[] = [],
): UserHistory {
  const allRatings = new Float64Array(items.length + unmatchedEntries.length);
  for (let index = 0; index < allRatings.length; index++)
    allRatings[index] = (feedback[index] ?? unmatchedEntries[index - items.length]).rating ?? NaN;
  const exactBias = estimateUserBias(allRatings);
  const userBias = items.length < BLOCK_ROW_COUNT ? exactBias : USER_BIAS_STEP * Math.round(exactBias / USER_BIAS_STEP);
  const [ratings, implicitWeights, normalizedRatings] = [0, 1, 2].map(() => new Float32Array(items.length));
  const consumedItems = new Set<number>();
  for (let index = 0; index < items.length; index++) {
    ratings[index] = allRatings[index];
    implicitWeights[index] = computeImplicitWeight(feedback[index], userBias);
    normalizedRatings[index] = computeNormalizedRating(feedback[index], userBias);
    if (isConsumed(feedback[index])) consumedItems.add(items[index]);
  }
  const normalizedUnmatched = unmatchedEntries.map((unmatchedEntry) => ({
    work: unmatchedEntry.work,
    normalizedRating: computeNormalizedRating(unmatchedEntry, userBias),
  }));
  return {
    items,
    feedback,
    ratings,
    implicitWeights,
    normalizedRatings,
    unmatchedEntries: normalizedUnmatched,
    excludedItems: [],
    consumedItems,
  };
}

export function buildUserHistory(
  feedbackByItem: ReadonlyMap<number, Feedback>,
  unmatchedEntries: readonly UnmatchedFeedback[] = [],
  excludedFeedback: ReadonlyMap<number, Feedback> = new Map(),
): UserHistory {
  const userHistory = buildHistoryFromFeedback(
    new Uint32Array([...feedbackByItem.keys()]),
    [...feedbackByItem.values()],
    unmatchedEntries,
  );
  excludedFeedback.forEach((entry, item) => isConsumed(entry) && userHistory.consumedItems.add(item));
  return { ...userHistory, excludedItems: [...excludedFeedback.keys()] };
}

/** `items` must not contain duplicates. */
export function buildHistoryFromRatings(items: ArrayLike<number>, ratings: ArrayLike<number>): UserHistory {
  const feedback: Feedback[] = [];
  for (let index = 0; index < items.length; index++) feedback.push({ state: 'rated', rating: ratings[index] });
  return buildHistoryFromFeedback(new Uint32Array(items), feedback);
}

export function buildHistoryFromRow({ indptr, indices, values }: CsrMatrix, row: number): UserHistory {
  const [start, end] = [indptr[row], indptr[row + 1]];
  return buildHistoryFromRatings(indices.subarray(start, end), values.subarray(start, end));
}

/** Returns the history restricted to the entries at `historyIndexes`, each scaled by its element of `weights`. */
export function selectHistorySubset(
  userHistory: UserHistory,
  historyIndexes: readonly number[],
  weights?: readonly number[],
): UserHistory {
  const applyWeights = (values: Float32Array): Float32Array =>
    Float32Array.from(historyIndexes, (historyIndex, index) => values[historyIndex] * (weights?.[index] ?? 1));
  return {
    ...userHistory,
    items: Uint32Array.from(historyIndexes, (historyIndex) => userHistory.items[historyIndex]),
    feedback: historyIndexes.map((historyIndex) => userHistory.feedback[historyIndex]),
    ratings: Float32Array.from(historyIndexes, (historyIndex) => userHistory.ratings[historyIndex]),
    implicitWeights: applyWeights(userHistory.implicitWeights),
    normalizedRatings: applyWeights(userHistory.normalizedRatings),
    unmatchedEntries: [],
  };
}

const historyIndexCache = new WeakMap<UserHistory, Int32Array>();

/** Returns, for each catalog item, its index in the arrays of `userHistory`, or -1. */
export function getHistoryIndexes(userHistory: UserHistory, itemCount: number): Int32Array {
  let historyIndexes = historyIndexCache.get(userHistory);
  if (!historyIndexes) {
    historyIndexCache.set(userHistory, (historyIndexes = new Int32Array(itemCount).fill(-1)));
    for (let index = 0; index < userHistory.items.length; index++) historyIndexes[userHistory.items[index]] = index;
  }
  return historyIndexes;
}
