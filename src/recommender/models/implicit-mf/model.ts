import { readSection } from '../../../domain/catalog.ts';
import { BlockSumCache } from '../../../math/block-sum-cache.ts';
import type { Kernels } from '../../../math/kernels.ts';
import {
  computeRowProducts,
  copyMatrixRow,
  solveSystem,
  solveWithCholesky,
  sumTerms,
  type HeapMatrix,
} from '../../../math/linear-algebra.ts';
import { uploadQuantized } from '../../../math/quantization.ts';
import type { Model, ModelDefinition, UserScorer } from '../model.ts';
import { gatherValues } from '../scores.ts';
import type { UserHistory } from '../user-history.ts';
import { getConfidenceWeight, getRhsWeight, IMPLICIT_MF_SECTION, type ImplicitData } from './section.ts';

export interface ImplicitScorer extends UserScorer {
  /** The user's factors. An item's score is their dot product with the item's factors. */
  factors: Float32Array;
}

export interface ImplicitModel extends Model {
  /** One row per item. Its direction encodes the latent taste, and its norm grows with the item's rating count. */
  factors: HeapMatrix;
  fit(userHistory: UserHistory): ImplicitScorer;
}

const SHORT_HISTORY_LENGTH = 20;

/** The normal equations of a history's items, from their implicit weights. */
type TermSums = BlockSumCache<[items: Uint32Array, implicitWeights: Float32Array]>;

type ImplicitParameters = Omit<ImplicitData, 'factors'>;

/**
 * x = A^-1 sum of t y, where A = Y'Y + sum of w y y' + regularization I. So item j adds t_j y_j' A^-1 y to the score of
 * y.
 */
function fitUser(
  kernels: Kernels,
  factors: HeapMatrix,
  data: ImplicitParameters,
  termSums: TermSums,
  { items, implicitWeights }: UserHistory,
): ImplicitScorer {
  const { width } = factors;
  // A short history is best explained by the dominant factors, which stronger regularization favors. `rhsScale`
  // compensates for the shrinkage, so that scores keep their scale.
  const regularizationMultiplier =
    1 + data.shortHistoryRegularization / (1 + (items.length / SHORT_HISTORY_LENGTH) ** 2);
  const rhsScale = Math.sqrt(regularizationMultiplier);
  const sums = termSums.getSum(items, implicitWeights);
  const matrix = sums.subarray(0, width * width);
  for (let index = 0; index < matrix.length; index++) matrix[index] += data.gram[index];
  const regularization =
    regularizationMultiplier * data.regularization * (data.ratedItemCount + data.confidence * items.length);
  for (let index = 0; index < width; index++) matrix[index * width + index] += regularization;
  const vector = sums.subarray(matrix.length).map((value) => rhsScale * value);
  const { solution, cholesky } = solveSystem(kernels, { matrix, vector });

  function computeContributions(item: number, entryItems: Uint32Array, entryWeights: Float32Array): Float32Array {
    const sensitivity = solveWithCholesky(kernels, cholesky, copyMatrixRow(factors, item));
    const contributions = computeRowProducts(kernels, factors, sensitivity, entryItems);
    for (let index = 0; index < contributions.length; index++)
      contributions[index] *= rhsScale * getRhsWeight(entryWeights[index], data);
    return contributions;
  }

  return {
    factors: solution,
    scoreAll: () => computeRowProducts(kernels, factors, solution),
    score: (selectedItems) => computeRowProducts(kernels, factors, solution, selectedItems),
    explain: (item) => ({ base: 0, byHistory: computeContributions(item, items, implicitWeights) }),
    explainEntries: (item, historyIndexes) =>
      computeContributions(
        item,
        historyIndexes.map((index) => items[index]),
        gatherValues(implicitWeights, historyIndexes),
      ),
  };
}

export function createImplicitModel(kernels: Kernels, factors: HeapMatrix, data: ImplicitParameters): ImplicitModel {
  const termSums: TermSums = new BlockSumCache((rows, implicitWeights) =>
    sumTerms(kernels, factors, {
      rows,
      weights: implicitWeights.map((value) => getConfidenceWeight(value, data)),
      rhsWeights: implicitWeights.map((value) => getRhsWeight(value, data)),
    }),
  );
  return { factors, fit: (userHistory) => fitUser(kernels, factors, data, termSums, userHistory) };
}

export const implicitMfDefinition: ModelDefinition<ImplicitModel> = {
  name: 'implicit-mf',
  section: IMPLICIT_MF_SECTION,
  load(catalog, kernels) {
    const data = readSection(catalog, IMPLICIT_MF_SECTION);
    return data && createImplicitModel(kernels, uploadQuantized(kernels, data.factors), data);
  },
};
