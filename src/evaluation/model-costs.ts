import { sum } from 'd3-array';
import type { Metrics } from '../domain/evaluation.ts';
import type { ModelName } from '../domain/recommendation.ts';
import { RATING_COUNTS_SECTION } from '../recommender/models/item-stats.ts';
import type { TrainedRecommender } from './experiment-context.ts';

/** The build stage that a model depends on in addition to its own. */
const SHARED_STAGES: Partial<Record<ModelName, string>> = {
  popularity: 'count',
  demographic: 'occasions',
  'item-knn': 'co-ratings',
  'item-regression': 'co-ratings',
};

function countBytes(tree: unknown): number {
  if (ArrayBuffer.isView(tree)) return tree.byteLength;
  if (typeof tree !== 'object' || tree === null) return 0;
  return Object.values(tree).reduce((sum: number, child) => sum + countBytes(child), 0);
}

/** `hybrid` depends on every other model, so its cost is the total. */
export function computeModelCosts({ recommender, seconds }: TrainedRecommender, model: ModelName): Metrics {
  const { sections } = recommender.catalog;
  const stages = model === 'hybrid' ? Object.keys(seconds) : [model, SHARED_STAGES[model] ?? ''];
  const parametersByModel: Partial<Record<ModelName, unknown>> = {
    hybrid: [sections, recommender.features],
    popularity: sections[RATING_COUNTS_SECTION.name],
    content: recommender.features,
  };
  return {
    trainSeconds: sum(stages, (stage) => seconds[stage] ?? 0),
    megabytes: countBytes(parametersByModel[model] ?? sections[model]) / 1e6,
  };
}
