import type { Comparison, ComparisonPlan, MetricName, ModelResult } from '../domain/evaluation.ts';
import type { SourceData } from '../domain/sources.ts';
import { Random } from '../math/random.ts';
import { InputError } from '../util/errors.ts';
import { estimateMean } from './confidence-intervals.ts';
import type { RankingEvaluation } from './evaluate-rankings.ts';
import { summarizeDataset, type ExperimentContext } from './experiment-context.ts';
import { runFold, STEP_COSTS, type FoldResult } from './run-fold.ts';
import { computeMean, RunningMeans } from './running-means.ts';
import { createTestPredicates, splitRatings } from './splits.ts';

/**
 * One user's results in different folds are not independent, so they count as one sample in the confidence interval.
 */
function aggregateFolds(foldResults: RankingEvaluation[]): ModelResult {
  const means = new RunningMeans<MetricName>();
  for (const { metrics } of foldResults) means.add(metrics);
  const resultsByUser = Map.groupBy(
    foldResults.flatMap(({ ndcgByUser }) => [...ndcgByUser]),
    ([user]) => user,
  );
  const estimate = estimateMean(
    Array.from(resultsByUser.values(), (results) => computeMean(results.map(([, ndcg]) => ndcg))),
  );
  if (!estimate) return means.values;
  const { value, low, high } = estimate;
  return { ...means.values, ndcg: value, ndcgInterval: { low: Math.max(low, 0), high: Math.min(high, 1) } };
}

/** Compares models offline on every metric. */
export async function compareModels(
  source: SourceData,
  plan: ComparisonPlan,
  context: ExperimentContext,
): Promise<Comparison> {
  const dataSummary = summarizeDataset(source);
  const random = new Random(plan.seed);
  const testPredicates = createTestPredicates(source.ratings, plan, random);
  const firstFoldCost = STEP_COSTS.train + STEP_COSTS.growthLists + (plan.sweep ? STEP_COSTS.curves : 0);
  const progressPerCost =
    1 / (testPredicates.length * (STEP_COSTS.train + STEP_COSTS.lists + STEP_COSTS.stars) + firstFoldCost);

  const foldResults: FoldResult[] = [];
  for (const [foldIndex, isTest] of testPredicates.entries()) {
    const split = splitRatings(source.ratings, isTest);
    if (split.test.indices.length === 0)
      throw new InputError('This split leaves no ratings to test on. Choose another.');
    const labelPrefix = testPredicates.length > 1 ? `Fold ${foldIndex + 1} of ${testPredicates.length}: ` : '';
    foldResults.push(
      await runFold({
        source,
        split,
        plan,
        random,
        context,
        labelPrefix,
        progressPerCost,
        isFirstFold: foldIndex === 0,
      }),
    );
  }
  const evaluations = foldResults.flatMap((foldResult) => foldResult.evaluations);
  const models = foldResults[0].evaluations.map(({ model }) => [
    model,
    aggregateFolds(evaluations.filter((evaluation) => evaluation.model === model)),
  ]);
  return {
    data: dataSummary,
    plan,
    parts: foldResults[0].parts,
    models: Object.fromEntries(models),
    curves: foldResults[0].curves,
  };
}
