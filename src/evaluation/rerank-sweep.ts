import type { RecommenderSettings, SweepPoint } from '../domain/evaluation.ts';
import type { RatingMatrix } from '../domain/sources.ts';
import { computeListDiversity, computeListNovelty } from '../recommender/ranking/list-stats.ts';
import type { Recommender } from '../recommender/ranking/recommender.ts';
import type { RankingEvaluationOptions } from './evaluate-rankings.ts';
import { computeRankingMetrics, getLikedItems } from './metrics/ranking.ts';
import { getRankedItems } from './model-outputs.ts';
import { RunningMeans } from './running-means.ts';
import { getRatingsByItem } from './splits.ts';

const SWEEP_VALUES = [0, 0.2, 0.4, 0.6, 0.8, 1];

/** Evaluates the base setting, then each rerank weight over `SWEEP_VALUES` with the other held constant. */
export function sweepRerankWeights(
  recommender: Recommender,
  test: RatingMatrix,
  { model, ...baseWeights }: RecommenderSettings,
  { users, getHistory, topN, onProgress }: Omit<RankingEvaluationOptions, 'models' | 'clock'>,
): SweepPoint[] {
  const variations = (['novelty', 'diversity'] as const).flatMap((weightName) =>
    SWEEP_VALUES.filter((weightValue) => weightValue !== baseWeights[weightName]).map((weightValue) => ({
      moved: weightName,
      dials: { ...baseWeights, [weightName]: weightValue },
    })),
  );
  const points = [{ dials: baseWeights }, ...variations].map((variation) => ({
    variation,
    means: new RunningMeans<'ndcg' | 'novelty' | 'diversity'>(),
  }));
  users.forEach((user, completedCount) => {
    const userContext = recommender.fit(getHistory(user));
    const likes = getLikedItems(getRatingsByItem(test, user));
    for (const { variation, means } of points) {
      const list = getRankedItems(userContext, { model, topN, ...variation.dials });
      const ndcg = computeRankingMetrics(list, likes, topN)?.ndcg;
      means.add({
        ndcg,
        novelty: computeListNovelty(recommender, list),
        diversity: computeListDiversity(recommender, list),
      });
    }
    onProgress(completedCount / users.length);
  });
  return points.map(({ variation, means }) => ({ ...variation, ndcg: 0, novelty: 0, diversity: 0, ...means.values }));
}
