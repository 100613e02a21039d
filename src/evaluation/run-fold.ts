import type { Comparison, ComparisonPlan, Metrics } from '../domain/evaluation.ts';
import type { ModelName } from '../domain/recommendation.ts';
import type { SourceData } from '../domain/sources.ts';
import type { Random } from '../math/random.ts';
import type { Recommender } from '../recommender/ranking/recommender.ts';
import { evaluatePredictions } from './evaluate-predictions.ts';
import { evaluateRankings, type RankingEvaluation } from './evaluate-rankings.ts';
import { resolveModelNames, withTrainedRecommender, type ExperimentContext } from './experiment-context.ts';
import { computeModelCosts } from './model-costs.ts';
import { createHistoryGetter } from './model-outputs.ts';
import { sweepRerankWeights } from './rerank-sweep.ts';
import { sampleUsers, type Split } from './splits.ts';
import { createTemporalSnapshot, evaluateTemporalMetrics } from './temporal-metrics.ts';

/** Typical relative cost of each step. */
export const STEP_COSTS = { train: 1, lists: 0.6, stars: 0.2, growthLists: 0.3, curves: 0.3 };

/** The first fold also computes the metrics that need extra training runs or lists, on at most this many users. */
const MAX_USERS_FOR_FIRST_FOLD_METRICS = 250;

export interface Fold {
  source: SourceData;
  split: Split;
  plan: ComparisonPlan;
  random: Random;
  context: ExperimentContext;
  /** Prefix of each step's progress label. */
  labelPrefix: string;
  /** Fraction of the total progress that a step of cost 1 uses. */
  progressPerCost: number;
  isFirstFold: boolean;
}

export interface FoldResult extends Pick<Comparison, 'parts' | 'curves'> {
  evaluations: (RankingEvaluation & { model: ModelName })[];
}

function runStep<Result>(
  { context, labelPrefix, progressPerCost }: Fold,
  name: keyof typeof STEP_COSTS,
  label: string,
  task: (onProgress: (fraction: number) => void) => Result,
): Promise<Result> {
  return context.stages.run({ name, label: labelPrefix + label, share: progressPerCost * STEP_COSTS[name] }, task);
}

function measureTemporalMetrics(fold: Fold, later: Recommender, models: readonly ModelName[]): Promise<Metrics[]> {
  const { source, split, plan, random, context, labelPrefix, progressPerCost } = fold;
  const snapshot = createTemporalSnapshot(split.train, random);
  const users = sampleUsers(snapshot.observed, Math.min(plan.raters, MAX_USERS_FOR_FIRST_FOLD_METRICS), random);
  const trainingOptions = {
    seed: plan.seed,
    models,
    label: `${labelPrefix}Training on earlier ratings`,
    share: progressPerCost * STEP_COSTS.train,
  };
  const trainSource = { ...source, ratings: snapshot.observed };
  return withTrainedRecommender(trainSource, trainingOptions, context, ({ recommender: earlier }) =>
    runStep(fold, 'growthLists', 'Measuring how lists change', (reportProgress) =>
      models.map((model, completedCount) => {
        reportProgress(completedCount / models.length);
        return evaluateTemporalMetrics({ earlier, later }, snapshot, model, {
          users,
          getHistory: createHistoryGetter(trainSource),
          topN: plan.top,
        });
      }),
    ),
  );
}

async function runRerankSweep(fold: Fold, recommender: Recommender, users: Uint32Array): Promise<Comparison['curves']> {
  const { sweep, top: topN } = fold.plan;
  if (!sweep) return undefined;
  const getHistory = createHistoryGetter({ ...fold.source, ratings: fold.split.train });
  const models = resolveModelNames(recommender, fold.plan.models);
  const model = models.includes(sweep.model) ? sweep.model : models[0];
  const points = await runStep(fold, 'curves', 'Moving the dials', (onProgress) =>
    sweepRerankWeights(
      recommender,
      fold.split.test,
      { ...sweep, model },
      { users: users.slice(0, MAX_USERS_FOR_FIRST_FOLD_METRICS), getHistory, topN, onProgress },
    ),
  );
  return { model, points };
}

/** Trains on `split.train`, which is the builder's only input, and evaluates on `split.test`. */
export function runFold(fold: Fold): Promise<FoldResult> {
  const { source, split, plan, random, context, labelPrefix, progressPerCost, isFirstFold } = fold;
  const trainingOptions = {
    seed: plan.seed,
    models: plan.models,
    label: `${labelPrefix}Training`,
    share: progressPerCost * STEP_COSTS.train,
  };
  const trainSource = { ...source, ratings: split.train };
  return withTrainedRecommender(trainSource, trainingOptions, context, async (trained) => {
    const { recommender } = trained;
    const models = resolveModelNames(recommender, plan.models);
    const temporalMetrics = isFirstFold ? await measureTemporalMetrics(fold, recommender, models) : [];
    const users = sampleUsers(split.test, plan.raters, random);
    const rankingEvaluations = await runStep(fold, 'lists', 'Making lists', (onProgress) =>
      evaluateRankings(recommender, split.test, {
        models,
        users,
        getHistory: createHistoryGetter(trainSource),
        topN: plan.top,
        clock: context.clock,
        onProgress,
      }),
    );
    const predictionMetrics = await runStep(fold, 'stars', 'Predicting ratings', (onProgress) =>
      evaluatePredictions(recommender, split, { models, onProgress }),
    );
    const evaluations = models.map((model, index) => ({
      ...rankingEvaluations[index],
      model,
      metrics: {
        ...predictionMetrics[index],
        ...rankingEvaluations[index].metrics,
        ...temporalMetrics[index],
        ...computeModelCosts(trained, model),
      },
    }));
    const splitSizes = { training: split.train.indices.length, test: split.test.indices.length };
    return {
      evaluations,
      parts: splitSizes,
      curves: isFirstFold ? await runRerankSweep(fold, recommender, users) : undefined,
    };
  });
}
