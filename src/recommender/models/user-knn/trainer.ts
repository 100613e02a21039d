import type { CsrMatrix } from '../../../domain/sources.ts';
import { getRowCount } from '../../../math/csr-matrix.ts';
import { copyRows, getRowLengths } from '../../../math/heap-ratings.ts';
import { searchByHillClimbing } from '../../../math/hill-climbing.ts';
import { Random } from '../../../math/random.ts';
import { selectTopK } from '../../../math/top-k.ts';
import { MAX_TUNED_RATING_COUNT, type Trainer, type TrainingContext } from '../trainer.ts';
import { uploadUserKnnIndex } from './knn-index.ts';
import { createUserKnnModel } from './model.ts';
import { packSample, USER_KNN_SECTION, type UserSample } from './user-sample.ts';

/** The sample size, which bounds both the catalog's file size and the time to fit a user. */
const MAX_RATING_COUNT = 2_000_000;
/** Short histories take less space and are as often the nearest neighbors, so sampling is biased toward them. */
const LENGTH_BIAS_EXPONENT = 0.7;
const NEIGHBOR_COUNTS = [20, 60, 150, 300];
const DEFAULT_NEIGHBOR_COUNT_INDEX = 2;

function sampleUsers({ byUser, seed }: TrainingContext): CsrMatrix {
  const random = new Random(seed);
  const lengths = getRowLengths(byUser);
  const priorities = new Float64Array(lengths).map((length) => -random.next() * length ** LENGTH_BIAS_EXPONENT);
  let remainingCapacity = MAX_RATING_COUNT;
  const selectedUsers = selectTopK(priorities, lengths.length).filter((user) => {
    const fits = lengths[user] > 1 && lengths[user] <= remainingCapacity;
    if (fits) remainingCapacity -= lengths[user];
    return fits;
  });
  return copyRows(byUser, selectedUsers);
}

function tuneNeighborCount(context: TrainingContext, userRatings: CsrMatrix): Promise<number> {
  return context.pool.withScopeAsync(async () => {
    if (getRowCount(context.heldOut) === 0 || context.ratingCount > MAX_TUNED_RATING_COUNT)
      return NEIGHBOR_COUNTS[DEFAULT_NEIGHBOR_COUNT_INDEX];
    const knnIndex = uploadUserKnnIndex(context.pool, userRatings, context.items.ids.length);
    return searchByHillClimbing(NEIGHBOR_COUNTS, DEFAULT_NEIGHBOR_COUNT_INDEX, (count) =>
      context.computeRankingScore(createUserKnnModel(knnIndex, count)),
    );
  });
}

export const userKnnTrainer: Trainer<UserSample> = {
  spec: USER_KNN_SECTION,
  async train(context, previous) {
    const userRatings = sampleUsers(context);
    return packSample(userRatings, previous?.neighborCount ?? (await tuneNeighborCount(context, userRatings)));
  },
};
