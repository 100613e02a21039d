import { readSection } from '../../../domain/catalog.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import type { Model, ModelDefinition, UserScorer } from '../model.ts';
import { createBatchScorer, gatherValues } from '../scores.ts';
import type { UserHistory } from '../user-history.ts';
import { findNearestUsers, sumRatingRows, uploadUserKnnIndex, type UserKnnIndex } from './knn-index.ts';
import { buildNeighborhood, type Neighborhood } from './neighborhood.ts';
import { unpackSample, USER_KNN_SECTION } from './user-sample.ts';

/** score(j) = the fraction of the nearest neighbors who liked j, each weighted by a power of their similarity. */
function fitUser(knnIndex: UserKnnIndex, neighborCount: number, userHistory: UserHistory): UserScorer {
  const { kernels, byUser, byItem, itemCounts, implicitWeightTable, likeTable, userScales } = knnIndex;
  const { itemWeights, users, similarities, userWeights } = findNearestUsers(knnIndex, userHistory, neighborCount);
  const getNeighborScales = memoizeOnce(() => {
    const scaleByUser = new Float32Array(byUser.rowCount);
    users.forEach(
      (user, neighborIndex) =>
        (scaleByUser[user] = (userWeights[neighborIndex] * userScales.view[user]) / similarities[neighborIndex]),
    );
    return scaleByUser;
  });
  return {
    ...createBatchScorer(() => {
      const scores = kernels.withScope(() =>
        sumRatingRows(kernels, byUser, likeTable, users, userWeights, itemCounts.length).copy(),
      );
      return users.length > 0 ? scores : scores.fill(NaN);
    }),
    // Each neighbor's weight is split across the user's items in proportion to their contribution to that neighbor's
    // similarity.
    explain(item) {
      const [indptr, ratings, likeIndicators] = [byItem.indptr.view, byItem.ratings.view, likeTable.view];
      const likingNeighbors: number[] = [];
      for (let index = indptr[item]; index < indptr[item + 1]; index++) {
        if (getNeighborScales()[ratings[index] >>> 8] * likeIndicators[ratings[index] & 255] > 0)
          likingNeighbors.push(ratings[index] >>> 8);
      }
      const rows = new Uint32Array(likingNeighbors);
      const byHistory = kernels.withScope(() =>
        gatherValues(
          sumRatingRows(
            kernels,
            byUser,
            implicitWeightTable,
            rows,
            gatherValues(getNeighborScales(), rows),
            itemCounts.length,
          ).view,
          userHistory.items,
        ),
      );
      for (let index = 0; index < byHistory.length; index++) byHistory[index] *= itemWeights[index];
      return { base: 0, byHistory };
    },
  };
}

export interface UserKnnModel extends Model {
  buildNeighborhood(userHistory: UserHistory, unknownItems: readonly number[]): Neighborhood;
}

export function createUserKnnModel(knnIndex: UserKnnIndex, neighborCount: number): UserKnnModel {
  return {
    fit: (userHistory) => fitUser(knnIndex, neighborCount, userHistory),
    buildNeighborhood: (userHistory, unknownItems) => buildNeighborhood(knnIndex, userHistory, unknownItems),
  };
}

export const userKnnDefinition: ModelDefinition<UserKnnModel> = {
  name: 'user-knn',
  section: USER_KNN_SECTION,
  load(catalog, kernels) {
    const sample = readSection(catalog, USER_KNN_SECTION);
    return (
      sample &&
      createUserKnnModel(
        uploadUserKnnIndex(kernels, unpackSample(sample), catalog.items.ids.length),
        sample.neighborCount,
      )
    );
  },
};
