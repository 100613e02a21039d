import * as v from 'valibot';
import { readSection, type SectionSpec } from '../../../domain/catalog.ts';
import { transposeMatrix } from '../../../math/csr-matrix.ts';
import {
  createDefaultScores,
  createItemWeightsSchema,
  unpackItemWeights,
  type ItemWeightMatrix,
} from '../item-weight-matrix.ts';
import { createItemWeightScorer } from '../item-weight-scorer.ts';
import type { Model, ModelDefinition } from '../model.ts';

export interface RegressionSettings {
  regularization: number;
  /** This fraction of a predictor's own sum of squares is added to its regularization. */
  diagonalRegularization: number;
}

export interface RegressionSection extends RegressionSettings {
  /** One row per item, with the weights of the items that predict it. */
  itemWeights: ItemWeightMatrix;
}

export const ITEM_REGRESSION_SECTION: SectionSpec<RegressionSection> = {
  name: 'item-regression',
  version: 1,
  createSchema: (itemCount) =>
    v.object({
      regularization: v.number(),
      diagonalRegularization: v.number(),
      itemWeights: createItemWeightsSchema(itemCount),
    }),
};

/** score(j) = sum over the user's items i of implicitWeights(i) * B(i, j), where B(j, j) = 0. */
export function createRegressionModel(itemWeights: ItemWeightMatrix, itemCount: number): Model {
  const byTarget = unpackItemWeights(itemWeights, itemCount);
  const weights = {
    getByTarget: () => byTarget,
    byInput: transposeMatrix(byTarget, itemCount),
    defaultScores: createDefaultScores(itemWeights, itemCount),
  };
  return { fit: (userHistory) => createItemWeightScorer(weights, userHistory, userHistory.implicitWeights) };
}

export const itemRegressionDefinition: ModelDefinition = {
  name: 'item-regression',
  section: ITEM_REGRESSION_SECTION,
  load(catalog) {
    const section = readSection(catalog, ITEM_REGRESSION_SECTION);
    return section && createRegressionModel(section.itemWeights, catalog.items.ids.length);
  },
};
