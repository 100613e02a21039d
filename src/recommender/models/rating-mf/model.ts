import { readSection } from '../../../domain/catalog.ts';
import type { Kernels } from '../../../math/kernels.ts';
import { allocateLazyMatrix } from '../../../math/lazy-matrix.ts';
import {
  computeRowInverseForms,
  computeRowProducts,
  copyMatrixRow,
  solveWithCholesky,
} from '../../../math/linear-algebra.ts';
import { uploadQuantized } from '../../../math/quantization.ts';
import type { Explanation, ModelDefinition } from '../model.ts';
import {
  createPredictionMethods,
  selectRatedItems,
  type RatingEstimates,
  type RatingHistory,
  type RatingPredictor,
  type RatingScorer,
} from '../rating-predictor.ts';
import { gatherValues } from '../scores.ts';
import { computeUserPosterior, createRatingSums, type HeapItemParameters, type RatingSums } from './posterior.ts';
import {
  FACTOR_COUNT,
  getImplicitScale,
  ITEM_BIAS_INDEX,
  RATING_MF_SECTION,
  unpackMeans,
  unpackVariances,
  type RatingData,
} from './section.ts';

/** Scores are unclamped predicted ratings, so that items above the maximum rating keep their order. */
function fitUser(itemParameters: HeapItemParameters, ratingSums: RatingSums, history: RatingHistory): RatingScorer {
  const { kernels, data, means, variances, implicitFactors } = itemParameters;
  const itemCount = data.biases.length - 1;
  const rated = selectRatedItems(history);
  const { mean, cholesky, noisePrecision } = computeUserPosterior(itemParameters, ratingSums, rated);

  const scoreItems = (items?: Uint32Array): Float32Array => {
    const scores = computeRowProducts(kernels, means, mean, items);
    for (let index = 0; index < scores.length; index++) scores[index] += data.mean;
    return scores;
  };

  function estimateRatings(items: ArrayLike<number>): RatingEstimates {
    const rows = new Uint32Array(items.length).map((_, index) => (items[index] < 0 ? itemCount : items[index]));
    const itemVariances = computeRowProducts(
      kernels,
      variances,
      mean.map((value) => value * value),
      rows,
    );
    const totalVariances = computeRowInverseForms(kernels, means, cholesky, rows).map(
      (userVariance, index) =>
        userVariance + itemVariances[index] + 1 / (noisePrecision * data.relativePrecisions[rows[index]]),
    );
    return { ratings: scoreItems(rows), variances: totalVariances };
  }

  /** The posterior mean is linear in each rating's residual and in each item's implicit factors. */
  function explainScore(item: number, entryItems: Uint32Array, entryRatings: Float32Array): Explanation {
    const sensitivity = solveWithCholesky(kernels, cholesky, copyMatrixRow(means, item));
    sensitivity[ITEM_BIAS_INDEX] = 0;
    const priorSensitivity = sensitivity.map((value, factorIndex) => value * data.userPrecisions[factorIndex]);
    const similarities = computeRowProducts(kernels, means, sensitivity, entryItems);
    const implicitContributions = computeRowProducts(kernels, implicitFactors, priorSensitivity, entryItems);
    const byHistory = new Float32Array(entryItems.length);
    const implicitScale = getImplicitScale(rated.items.length);
    for (let index = 0; index < entryItems.length; index++) {
      if (Number.isNaN(entryRatings[index])) continue;
      const ratedItem = entryItems[index];
      const residual = entryRatings[index] - data.mean - data.biases[ratedItem];
      byHistory[index] =
        noisePrecision * data.relativePrecisions[ratedItem] * residual * similarities[index] +
        implicitScale * implicitContributions[index];
    }
    const base = priorSensitivity.reduce(
      (sum, value, factorIndex) => sum + value * data.priorIntercept[factorIndex],
      data.mean + data.biases[item],
    );
    return { base, byHistory };
  }

  return {
    scoreAll: () => scoreItems().subarray(0, itemCount),
    score: scoreItems,
    explain: (item) => explainScore(item, history.items, history.ratings),
    explainEntries: (item, historyIndexes) =>
      explainScore(
        item,
        historyIndexes.map((index) => history.items[index]),
        gatherValues(history.ratings, historyIndexes),
      ).byHistory,
    ...createPredictionMethods(data, rated, estimateRatings),
  };
}

export function createRatingModel(kernels: Kernels, data: RatingData): RatingPredictor {
  const [means, variances] = [unpackMeans, unpackVariances].map((unpack) =>
    allocateLazyMatrix(kernels, data.biases.length, FACTOR_COUNT, (output, startRow, endRow, outputRow) =>
      unpack(data, output, startRow, endRow, outputRow),
    ),
  );
  const itemParameters = {
    kernels,
    data,
    means,
    variances,
    implicitFactors: uploadQuantized(kernels, data.implicitFactors),
  };
  const ratingSums = createRatingSums(itemParameters);
  return { fit: (history) => fitUser(itemParameters, ratingSums, history) };
}

export const ratingMfDefinition: ModelDefinition<RatingPredictor> = {
  name: 'rating-mf',
  section: RATING_MF_SECTION,
  load(catalog, kernels) {
    const data = readSection(catalog, RATING_MF_SECTION);
    return data && createRatingModel(kernels, data);
  },
};
