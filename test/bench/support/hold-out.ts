// The hold-out harness of every quality benchmark: select test users, train without them, and split their ratings.
import { createPool, loadKernels } from '../../../src/cli/kernels.ts';
import type { RatingMatrix, SourceData } from '../../../src/domain/sources.ts';
import { filterRatings } from '../../../src/evaluation/splits.ts';
import { getRowCount, selectRows } from '../../../src/math/csr-matrix.ts';
import { Random } from '../../../src/math/random.ts';
import { toDateFromEpochDay } from '../../../src/recommender/context/trends.ts';
import {
  buildHistoryFromRatings,
  buildUserHistory,
  MIN_LIKED_RATING,
} from '../../../src/recommender/models/user-history.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { buildCatalog } from '../../../src/training/build-catalog.ts';
import { StageTracker } from '../../../src/training/stage-tracker.ts';

const MAX_TEST_USER_COUNT = 1000;
/** Hyperparameters were tuned on the users that this seed selects. */
const TUNING_SEED = 1;

export interface UserRating {
  item: number;
  rating: number;
  /** Days since 1970, or 0 if the source has no dates. */
  day?: number;
  /** Further fields of the feedback, such as context tags and aspect ratings. */
  annotations?: object;
}

export function getUserRatings({ indptr, indices, values, days }: RatingMatrix, user: number): UserRating[] {
  return Array.from({ length: indptr[user + 1] - indptr[user] }, (_, offset) => {
    const index = indptr[user] + offset;
    return { item: indices[index], rating: values[index], day: days?.[index] ?? 0 };
  });
}

export function shuffleValues<Value>(values: Value[], random: Random): Value[] {
  return Array.from(random.createPermutation(values.length), (index) => values[index]);
}

/** Holds out 20% of the users, at most `MAX_TEST_USER_COUNT`, each with shuffled ratings. */
export function splitUsers(ratings: RatingMatrix, random: Random) {
  const order = random.createPermutation(getRowCount(ratings));
  const testUserIndices = order.subarray(0, Math.min(MAX_TEST_USER_COUNT, Math.floor(order.length / 5)));
  return {
    testUserIndices,
    testUsers: Array.from(testUserIndices, (user) => shuffleValues(getUserRatings(ratings, user), random)),
    trainingRatings: selectRows(ratings, order.subarray(testUserIndices.length)),
  };
}

/** Users are split into `partitionCount` fixed partitions. Partition 0 is for tuning, and the others for reporting. */
export function selectUsers(ratings: RatingMatrix, partitionCount: number, isSelected: (partition: number) => boolean) {
  return [...new Random(TUNING_SEED).createPermutation(getRowCount(ratings))].filter((_, index) =>
    isSelected(index % partitionCount),
  );
}

export const getLikedItems = (ratings: UserRating[]) =>
  new Set(ratings.flatMap(({ item, rating }) => (rating >= MIN_LIKED_RATING ? item : [])));

export const indexRatingsByItem = (ratings: UserRating[]) => new Map(ratings.map(({ item, rating }) => [item, rating]));

/** The first `inputCount` ratings, 70% by default, are the input. The liked items among the rest are relevant. */
export function splitHistory(ratings: UserRating[], inputCount = Math.floor(0.7 * ratings.length)) {
  const testRatings = ratings.slice(inputCount);
  return {
    ratings,
    inputRatings: ratings.slice(0, inputCount),
    testRatings,
    relevantItems: getLikedItems(testRatings),
  };
}

export const hasRelevantItems = ({ relevantItems }: { relevantItems: Set<number> }) => relevantItems.size > 0;

export function createHistory(ratings: UserRating[]) {
  return buildHistoryFromRatings(
    ratings.map(({ item }) => item),
    ratings.map(({ rating }) => rating),
  );
}

/** Unlike `createHistory`, includes each rating's `day` and `annotations`. */
export function createDatedHistory(ratings: UserRating[]) {
  const toFeedback = ({ rating, day = 0, annotations }: UserRating) => ({
    state: 'rated' as const,
    rating,
    date: toDateFromEpochDay(day).toISOString().slice(0, 10),
    ...annotations,
  });
  return buildUserHistory(new Map(ratings.map((rating) => [rating.item, toFeedback(rating)])));
}

export async function buildRecommender(source: SourceData) {
  const pool = await createPool();
  const catalog = await buildCatalog(source, { pool, seed: 1, stages: new StageTracker(Date.now) });
  pool.close();
  return new Recommender(catalog, loadKernels());
}

/** Leaves an empty row for each of `users`, so that `source.groupings` stays aligned with the rows. */
export function buildRecommenderExcluding(source: SourceData, users: number[]) {
  const { indptr, indices } = source.ratings;
  const retainMask = new Uint8Array(indices.length).fill(1);
  for (const user of users) retainMask.fill(0, indptr[user], indptr[user + 1]);
  return buildRecommender({ ...source, ratings: filterRatings(source.ratings, (index) => retainMask[index] === 1) });
}

/**
 * Trains a recommender without the test users of `seed`, and splits each one's history. `excludeTuningUsers` drops the
 * users that `TUNING_SEED` also selects, unless `seed` is that seed.
 */
export async function holdOutUsers(source: SourceData, seed: number, { excludeTuningUsers = false } = {}) {
  const { testUserIndices, testUsers, trainingRatings } = splitUsers(source.ratings, new Random(seed));
  const excludedUsers = new Set(
    excludeTuningUsers && seed !== TUNING_SEED
      ? splitUsers(source.ratings, new Random(TUNING_SEED)).testUserIndices
      : [],
  );
  const recommender = await buildRecommender({ ...source, ratings: trainingRatings });
  return {
    recommender,
    trainingRatings,
    users: testUsers
      .filter((_, index) => !excludedUsers.has(testUserIndices[index]))
      .map((ratings) => splitHistory(ratings)),
    fitUser: (ratings: UserRating[]) => recommender.fit(createHistory(ratings)),
  };
}
