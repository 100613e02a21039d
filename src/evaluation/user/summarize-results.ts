import type { Catalog } from '../../domain/catalog.ts';
import {
  MIN_FAVORITE_COUNT,
  type HeldOutPrediction,
  type ModelScore,
  type SplitResult,
} from '../../domain/evaluation.ts';
import { createItemCard } from '../../domain/items.ts';
import type { ModelName } from '../../domain/recommendation.ts';
import { estimateProportion } from '../../util/estimate.ts';
import { estimateCorrelation, estimateMean, estimatePairedDifference } from '../confidence-intervals.ts';
import { computeSpearman } from '../metrics/correlation.ts';
import type { HeldOutResult } from './held-out-results.ts';

const LARGEST_ERROR_COUNT = 6;

export interface ScoringOptions {
  catalog: Catalog;
  /** In the order of `HeldOutResult.isListedBySetting`. */
  models: readonly ModelName[];
  /** The model that is compared with the popularity baseline. */
  evaluatedModel: ModelName;
  favouriteStars: number;
}

/** For each held-out favorite, whether the list of the setting at `settingIndex` contained it. */
export function getFavoriteHits(
  results: readonly HeldOutResult[],
  settingIndex: number,
  favoriteThreshold: number,
): boolean[] {
  return results
    .filter(({ rating }) => rating >= favoriteThreshold)
    .map(({ isListedBySetting }) => isListedBySetting[settingIndex]);
}

function computeModelScore(
  results: readonly HeldOutResult[],
  model: ModelName,
  { models, favouriteStars: favoriteThreshold }: ScoringOptions,
): ModelScore {
  const [hits, popularityHits] = [model, 'popularity' as const].map((name) =>
    getFavoriteHits(results, models.indexOf(name), favoriteThreshold),
  );
  const actual = results.map(({ rating }) => rating);
  const modelOutputs = results.flatMap(({ byModel }) => byModel.get(model) ?? []);
  const orderingScores = modelOutputs.map(({ orderingScore }) => orderingScore);
  return {
    model,
    recall: estimateProportion(hits.filter(Boolean).length, hits.length),
    recallGain: model === 'popularity' ? { value: 0, low: 0, high: 0 } : estimatePairedDifference(hits, popularityHits),
    rankCorrelation: estimateCorrelation(computeSpearman(orderingScores, actual), actual.length),
    mae: estimateMean(
      modelOutputs.flatMap(({ prediction }, index) => (prediction ? Math.abs(prediction.rating - actual[index]) : [])),
    ),
  };
}

/** Returns undefined if there are too few favorites for an estimate. */
export function summarizeResults(results: readonly HeldOutResult[], options: ScoringOptions): SplitResult | undefined {
  const favoriteCount = getFavoriteHits(results, 0, options.favouriteStars).length;
  if (favoriteCount < MIN_FAVORITE_COUNT) return undefined;
  const models = options.models.map((model) => computeModelScore(results, model, options));
  const { recallGain } = models[options.models.indexOf(options.evaluatedModel)];
  const { catalog } = options;
  const predictedItems = results.flatMap(({ item, rating, byModel }) => {
    const prediction = byModel.get('hybrid')?.prediction;
    return prediction ? { item, prediction: { title: catalog.items.titles[item], actual: rating, ...prediction } } : [];
  });
  const getAbsoluteError = ({ rating, actual }: HeldOutPrediction): number => Math.abs(rating - actual);
  const largestErrors = predictedItems
    .toSorted((a, b) => getAbsoluteError(b.prediction) - getAbsoluteError(a.prediction))
    .slice(0, LARGEST_ERROR_COUNT);
  return {
    heldOutCount: results.length,
    favoriteCount,
    outcome: recallGain.low > 0 ? 'better' : recallGain.high < 0 ? 'worse' : 'unclear',
    models,
    baselineMae: estimateMean(results.map(({ rating, trainMean }) => Math.abs(rating - trainMean))),
    predictions: predictedItems.map(({ prediction }) => prediction),
    outliers: largestErrors.map(({ item, prediction }) => ({ ...createItemCard(catalog, item), prediction })),
  };
}
