import type { Metrics } from '../domain/evaluation.ts';
import { getRowCount } from '../math/csr-matrix.ts';
import { buildHistoryFromRatings, buildHistoryFromRow } from '../recommender/models/user-history.ts';
import type { Recommender } from '../recommender/ranking/recommender.ts';
import type { RankingEvaluationOptions } from './evaluate-rankings.ts';
import { ErrorAccumulator, IntervalAccumulator } from './metrics/accuracy.ts';
import { buildHeadMask } from './metrics/coverage.ts';
import { predictModelRatings } from './model-outputs.ts';
import type { Split } from './splits.ts';

function computeRatingRange({ train, test }: Split): number {
  let [minRating, maxRating] = [Infinity, -Infinity];
  for (const { values } of [train, test]) {
    for (let index = 0; index < values.length; index++) {
      minRating = Math.min(minRating, values[index]);
      maxRating = Math.max(maxRating, values[index]);
    }
  }
  return maxRating - minRating;
}

class PredictionAccumulator {
  readonly all = new ErrorAccumulator();
  readonly head = new ErrorAccumulator();
  readonly tail = new ErrorAccumulator();
  readonly weighted = new ErrorAccumulator();
  readonly intervals = new IntervalAccumulator();

  getMetrics(range: number): Metrics {
    const [head, tail, weighted] = [this.head, this.tail, this.weighted].map((errors) => errors.getMetrics(range));
    return {
      ...this.all.getMetrics(range),
      ...this.intervals.metrics,
      headRmse: head.rmse,
      headMae: head.mae,
      tailRmse: tail.rmse,
      tailMae: tail.mae,
      weightedRmse: weighted.rmse,
      weightedMae: weighted.mae,
    };
  }
}

/**
 * Predicts every test rating from the user's training ratings. Results are in the order of `models`, with NaN for a
 * model that predicts no ratings.
 */
export function evaluatePredictions(
  recommender: Recommender,
  split: Split,
  { models, onProgress }: Pick<RankingEvaluationOptions, 'models' | 'onProgress'>,
): Metrics[] {
  const { train, test } = split;
  const { counts, popularity } = recommender.itemStats;
  const isHead = buildHeadMask(counts);
  const emptyUserContext = recommender.fit(buildHistoryFromRatings([], []));
  const accumulators = models.map((model) => ({ model, accumulator: new PredictionAccumulator() }));
  const predictors = accumulators.filter(({ model }) => predictModelRatings(emptyUserContext, model, [0]).length > 0);
  for (let user = 0; user < getRowCount(test) && predictors.length > 0; user++) {
    const rowStart = test.indptr[user];
    const items = [...test.indices.subarray(rowStart, test.indptr[user + 1])];
    if (items.length === 0) continue;
    const userContext = recommender.fit(buildHistoryFromRow(train, user));
    for (const { model, accumulator } of predictors) {
      predictModelRatings(userContext, model, items).forEach((prediction, index) => {
        const actual = test.values[rowStart + index];
        accumulator.all.add(prediction.rating, actual);
        (isHead[items[index]] ? accumulator.head : accumulator.tail).add(prediction.rating, actual);
        accumulator.weighted.add(prediction.rating, actual, 1 / popularity[items[index]]);
        accumulator.intervals.add(prediction, actual);
      });
    }
    onProgress(user / getRowCount(test));
  }
  const range = computeRatingRange(split);
  return accumulators.map(({ accumulator }) => accumulator.getMetrics(range));
}
