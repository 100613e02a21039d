import * as v from 'valibot';
import { readSection, type SectionSpec } from '../../../domain/catalog.ts';
import { createFiniteFloatsSchema, positiveNumberSchema } from '../../../math/number-schemas.ts';
import { createTypedArraySchema } from '../../../util/array-schemas.ts';
import { USER_DAMPING } from '../damped-biases.ts';
import type { ModelDefinition } from '../model.ts';
import {
  createPredictionMethods,
  RATING_DISTRIBUTION_SCHEMA,
  selectRatedItems,
  type RatingDistribution,
  type RatingHistory,
  type RatingPredictor,
  type RatingScorer,
} from '../rating-predictor.ts';
import { gatherValues } from '../scores.ts';

/** A user's rating variance is shrunk toward the global variance with this pseudo-count. */
const VARIANCE_PRIOR_COUNT = 10;
/** The fraction of the rating variance that an unknown bias adds when there are no ratings. */
const BIAS_VARIANCE_RATIO = 0.25;

export interface BaselineData extends RatingDistribution {
  biases: Float32Array;
  counts: Uint32Array;
  /** The variance of the rating residuals. */
  variance: number;
}

export const BASELINE_SECTION: SectionSpec<BaselineData> = {
  name: 'baseline',
  version: 1,
  createSchema: (itemCount) =>
    v.object({
      ...RATING_DISTRIBUTION_SCHEMA,
      biases: createFiniteFloatsSchema(itemCount),
      counts: createTypedArraySchema(Uint32Array, itemCount),
      variance: positiveNumberSchema,
    }),
};

/** rating = mean + item bias + user bias, where the user bias is the user's damped mean residual. */
function fitUser(data: BaselineData, history: RatingHistory): RatingScorer {
  const { mean, biases, counts } = data;
  const rated = selectRatedItems(history);
  const residuals = rated.ratings.map((rating, index) => rating - mean - biases[rated.items[index]]);
  const dampedCount = residuals.length + USER_DAMPING;
  const userBias = residuals.reduce((sum, residual) => sum + residual, 0) / dampedCount;
  const sumOfSquares = residuals.reduce(
    (sum, residual) => sum + (residual - userBias) ** 2,
    VARIANCE_PRIOR_COUNT * data.variance,
  );
  const userVariance = sumOfSquares / (residuals.length + VARIANCE_PRIOR_COUNT);
  const getBiasUncertainty = (count: number): number => BIAS_VARIANCE_RATIO / (1 + BIAS_VARIANCE_RATIO * count);
  return {
    scoreAll: () => biases.map((bias) => mean + userBias + bias),
    score: (items) => gatherValues(biases, items).map((bias) => mean + userBias + bias),
    explain(item) {
      const byHistory = new Float32Array(history.items.length);
      rated.historyIndexes.forEach((historyIndex, index) => (byHistory[historyIndex] = residuals[index] / dampedCount));
      return { base: mean + biases[item], byHistory };
    },
    ...createPredictionMethods(data, rated, (items) => ({
      ratings: Float32Array.from(items, (item) => mean + userBias + (item < 0 ? 0 : biases[item])),
      variances: Float32Array.from(
        items,
        (item) =>
          userVariance * (1 + getBiasUncertainty(residuals.length) + getBiasUncertainty(item < 0 ? 0 : counts[item])),
      ),
    })),
  };
}

export function createBaselineModel(data: BaselineData): RatingPredictor {
  return { fit: (history) => fitUser(data, history) };
}

export const baselineDefinition: ModelDefinition<RatingPredictor> = {
  name: 'baseline',
  section: BASELINE_SECTION,
  load(catalog) {
    const data = readSection(catalog, BASELINE_SECTION);
    return data && createBaselineModel(data);
  },
};
