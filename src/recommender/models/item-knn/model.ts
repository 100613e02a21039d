import * as v from 'valibot';
import { readSection, type SectionSpec } from '../../../domain/catalog.ts';
import type { CsrMatrix } from '../../../domain/sources.ts';
import { transposeMatrix } from '../../../math/csr-matrix.ts';
import { createTypedArraySchema } from '../../../util/array-schemas.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import { computeUserBias } from '../damped-biases.ts';
import {
  createDefaultScores,
  createItemWeightsSchema,
  unpackItemWeights,
  type ItemWeightMatrix,
} from '../item-weight-matrix.ts';
import { createItemWeightScorer } from '../item-weight-scorer.ts';
import type { Model, ModelDefinition, UserScorer } from '../model.ts';
import type { UserHistory } from '../user-history.ts';

export interface ItemKnnSection {
  /** One row per item, with its similarities to its nearest neighbors. */
  itemWeights: ItemWeightMatrix;
  mean: number;
  biases: Float32Array;
  /** Added to the similarity sum, which shrinks a prediction toward the baseline. */
  damping: number;
  /** The 80th percentile of the absolute prediction error on held-out users. */
  margin: number;
}

export const ITEM_KNN_SECTION: SectionSpec<ItemKnnSection> = {
  name: 'item-knn',
  version: 1,
  createSchema: (itemCount) =>
    v.object({
      itemWeights: createItemWeightsSchema(itemCount),
      mean: v.number(),
      biases: createTypedArraySchema(Float32Array, itemCount),
      damping: v.number(),
      margin: v.number(),
    }),
};

const clampRating = (rating: number): number => Math.min(Math.max(rating, 0.5), 5);

/** rating(j) = baseline(j) + sum_i sim(j, i)^2 (rating(i) - baseline(i)) / (damping + sum_i sim(j, i)^2). */
function createRatingPredictor(
  section: ItemKnnSection,
  rows: CsrMatrix,
  userHistory: UserHistory,
): Required<UserScorer>['predict'] {
  const { mean, biases, damping, margin } = section;
  const getResiduals = memoizeOnce(() => {
    const residuals = new Map<number, number>();
    userHistory.ratings.forEach((rating, index) => {
      if (!Number.isNaN(rating))
        residuals.set(userHistory.items[index], rating - mean - biases[userHistory.items[index]]);
    });
    const total = [...residuals.values()].reduce((sum, residual) => sum + residual, 0);
    return { residuals, userBias: computeUserBias(total, residuals.size) };
  });
  return (item) => {
    const { residuals, userBias } = getResiduals();
    let [weightedSum, totalWeight] = [0, damping];
    for (let entryIndex = rows.indptr[item]; entryIndex < rows.indptr[item + 1]; entryIndex++) {
      const residual = residuals.get(rows.indices[entryIndex]);
      if (residual === undefined) continue;
      weightedSum += rows.values[entryIndex] ** 2 * (residual - userBias);
      totalWeight += rows.values[entryIndex] ** 2;
    }
    const rating = clampRating(mean + (biases[item] ?? 0) + userBias + weightedSum / totalWeight);
    return { rating, low: clampRating(rating - margin), high: clampRating(rating + margin) };
  };
}

/** score(j) = sum of sim(i, j) * inputWeights(i), over the user's items i that have j as a neighbor. */
export function createItemKnnModel(section: ItemKnnSection): Model {
  const itemCount = section.biases.length;
  const byInput = unpackItemWeights(section.itemWeights, itemCount);
  const weights = {
    byInput,
    getByTarget: memoizeOnce(() => transposeMatrix(byInput, itemCount)),
    defaultScores: createDefaultScores(section.itemWeights, itemCount),
  };
  return {
    fit(userHistory) {
      const inputWeights = userHistory.normalizedRatings.map(
        (normalizedRating, index) => (normalizedRating + userHistory.implicitWeights[index]) / 2,
      );
      return {
        ...createItemWeightScorer(weights, userHistory, inputWeights),
        predict: createRatingPredictor(section, byInput, userHistory),
      };
    },
  };
}

export const itemKnnDefinition: ModelDefinition = {
  name: 'item-knn',
  section: ITEM_KNN_SECTION,
  load(catalog) {
    const section = readSection(catalog, ITEM_KNN_SECTION);
    return section && createItemKnnModel(section);
  },
};
