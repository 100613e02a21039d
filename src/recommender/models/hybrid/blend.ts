import type { ModelName } from '../../../domain/recommendation.ts';
import { declareKernel, type HeapFloats, type HeapIndexes, type Kernels } from '../../../math/kernels.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import type { ItemStats } from '../item-stats.ts';
import type { ScorerLookup, UserScorer } from '../model.ts';
import { createBatchScorer } from '../scores.ts';
import type { UserHistory } from '../user-history.ts';
import { combineExplanations } from './explanations.ts';

const MODEL_WEIGHTS: [ModelName, number][] = [
  ['item-regression', 1],
  ['implicit-mf', 0.8],
  ['user-knn', 0.6],
  ['content', 0.15],
];
const POPULARITY_WEIGHT = 0.1;

const findMaxScore = declareKernel<
  [scores: HeapFloats, count: number, excludedItems: HeapIndexes, excludedCount: number],
  number
>('findMaxScore');
const addScaledScores =
  declareKernel<[sums: HeapFloats, slope: number, scores: HeapFloats, count: number]>('addScaledScores');

export interface BlendScorer extends UserScorer {
  /** Returns a model's maximum score over the items outside the user's history, which sets its scale. */
  getMaxScore(name: ModelName): number;
}

/**
 * A fixed linear blend. It retrieves the ranker's candidates, and replaces the ranker if there was too little data to
 * train one.
 */
export function fitBlend(
  kernels: Kernels,
  { popularity, userCount }: ItemStats,
  userHistory: UserHistory,
  getScorer: ScorerLookup,
): BlendScorer {
  const findMaxUnseenScore = (scores: Float32Array): number =>
    kernels.withScope(() =>
      kernels.call(
        findMaxScore,
        kernels.upload(scores),
        scores.length,
        kernels.upload(userHistory.items),
        userHistory.items.length,
      ),
    );
  const getComponents = memoizeOnce(() =>
    MODEL_WEIGHTS.flatMap(([name, weight]) => {
      const scorer = getScorer(name);
      if (!scorer) return [];
      const maxScore = findMaxUnseenScore(scorer.scoreAll());
      // With only dislikes no score is positive, and the scores must still contribute.
      return { name, scorer, maxScore, weight: (userCount === 0 ? 1 : weight) / Math.max(maxScore, 0.05) };
    }),
  );
  const scores = createBatchScorer(() => {
    const weightedScores = getComponents().map(({ scorer, weight }) => ({ weight, modelScores: scorer.scoreAll() }));
    return kernels.withScope(() => {
      const sums = kernels.allocateFloats(popularity.length);
      for (const { weight, modelScores } of [
        { weight: POPULARITY_WEIGHT / (findMaxUnseenScore(popularity) || 1), modelScores: popularity },
        ...weightedScores,
      ]) {
        kernels.withScope(() =>
          kernels.call(addScaledScores, sums, weight, kernels.upload(modelScores), modelScores.length),
        );
      }
      return sums.copy();
    });
  });
  return {
    ...scores,
    getMaxScore: (name) => getComponents().find((component) => component.name === name)?.maxScore ?? 0,
    explain(item) {
      const weightedExplanations = getComponents().map(({ scorer, weight }) => ({
        explanation: scorer.explain(item),
        weight,
      }));
      return combineExplanations(weightedExplanations, userHistory, scores.scoreAll()[item]);
    },
  };
}
