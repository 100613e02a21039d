import * as v from 'valibot';
import { readSection, type Catalog, type SectionSpec } from '../../../domain/catalog.ts';
import type { Kernels } from '../../../math/kernels.ts';
import { createTypedArraySchema } from '../../../util/array-schemas.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import type { ItemStats } from '../item-stats.ts';
import type { Explanation, ScorerLookup, UserScorer } from '../model.ts';
import { createBatchScorer } from '../scores.ts';
import type { UserHistory } from '../user-history.ts';
import { fitBlend } from './blend.ts';
import { combineExplanations, sumContributions } from './explanations.ts';
import { getWeightCount, runNetwork } from './network.ts';
import { BASE_MODELS, computeItemFeatures, RANKER_FEATURE_COUNT, RankerFeatures } from './ranker-features.ts';

export interface RankerSection {
  /** A feature enters the network as (feature - mean) * scale. */
  means: Float32Array;
  scales: Float32Array;
  weights: Float32Array;
}

export const RANKER_SECTION: SectionSpec<RankerSection> = {
  name: 'hybrid',
  version: 1,
  createSchema: () =>
    v.object({
      means: createTypedArraySchema(Float32Array, RANKER_FEATURE_COUNT),
      scales: createTypedArraySchema(Float32Array, RANKER_FEATURE_COUNT),
      weights: createTypedArraySchema(Float32Array, getWeightCount(RANKER_FEATURE_COUNT)),
    }),
};

/** The hybrid receives its base models' scorers, so it imports none of them and each is created once. */
export interface HybridModel {
  fit(userHistory: UserHistory, getScorer: ScorerLookup): UserScorer;
}

/** Inputs are clamped to this z-score, because the network has no training data beyond it. */
const MAX_Z_SCORE = 5;

/** Compensates in the blend for the models that cannot score a cold-start item. */
const COLD_START_BOOST = 1.7;

export function standardizeFeatures(
  rows: Float32Array,
  { means, scales }: Omit<RankerSection, 'weights'>,
): Float32Array {
  for (let start = 0; start < rows.length; start += RANKER_FEATURE_COUNT) {
    for (let index = 0; index < RANKER_FEATURE_COUNT; index++) {
      const zScore = (rows[start + index] - means[index]) * scales[index];
      rows[start + index] = Math.min(Math.max(zScore, -MAX_Z_SCORE), MAX_Z_SCORE);
    }
  }
  return rows;
}

export function loadHybrid(catalog: Catalog, kernels: Kernels, itemStats: ItemStats): HybridModel {
  const ranker = readSection(catalog, RANKER_SECTION);
  if (!ranker) return { fit: (userHistory, getScorer) => fitBlend(kernels, itemStats, userHistory, getScorer) };
  const itemFeatures = computeItemFeatures(catalog, itemStats);
  const weights = kernels.upload(ranker.weights);
  const scoreRows = (rows: Float32Array): Float32Array =>
    runNetwork(kernels, weights, standardizeFeatures(rows, ranker), RANKER_FEATURE_COUNT);

  // With an empty history, the ranker can only add noise to the fraction of users who like each item.
  const coldStartScorer: UserScorer = {
    ...createBatchScorer(() =>
      itemFeatures.logPopularities.map((logPopularity, item) => logPopularity + Math.log(itemFeatures.likeRates[item])),
    ),
    isLogOdds: true,
    getRetrievalScores: memoizeOnce(() => coldStartScorer.scoreAll().map(Math.exp)),
    explain: (item) => ({ base: coldStartScorer.scoreAll()[item], byHistory: new Float32Array() }),
  };

  return {
    fit(userHistory, getScorer) {
      if (userHistory.items.length + userHistory.unmatchedEntries.length === 0) return coldStartScorer;
      const blend = fitBlend(kernels, itemStats, userHistory, getScorer);
      const rankerFeatures = new RankerFeatures(itemFeatures, userHistory, getScorer, blend);
      const score = (items: Uint32Array): Float32Array => scoreRows(rankerFeatures.buildRows(items));
      // Each base model's weight is a finite difference: subtract half of its history contribution and run the network
      // again.
      const explain = (item: number): Explanation => {
        const explanations = BASE_MODELS.map((name) => getScorer(name)?.explain(item));
        const deltas = explanations.map(
          (modelOutput) => (modelOutput && sumContributions(modelOutput.byHistory) / 2) || 1e-3,
        );
        const repeatedItem = new Uint32Array(BASE_MODELS.length + 1).fill(item);
        const scores = rankerFeatures.getBaseModelScores(repeatedItem);
        scores.forEach((modelOutput, modelIndex) => (modelOutput[modelIndex + 1] -= deltas[modelIndex]));
        const [fullScore, ...perturbedScores] = scoreRows(rankerFeatures.buildRows(repeatedItem, scores));
        const weightedExplanations = explanations.flatMap((explanation, modelIndex) =>
          explanation ? { explanation, weight: (fullScore - perturbedScores[modelIndex]) / deltas[modelIndex] } : [],
        );
        return combineExplanations(weightedExplanations, userHistory, fullScore);
      };
      return {
        score,
        isLogOdds: true,
        scoreAll: memoizeOnce(() => score(new Uint32Array(itemStats.counts.length).map((_, item) => item))),
        getRetrievalScores: memoizeOnce(() => {
          const retrievalScores = blend.scoreAll();
          const { coldStartItems, coldStartWeights } = itemFeatures;
          for (let index = 0; index < coldStartItems.length; index++)
            retrievalScores[coldStartItems[index]] *= 1 + COLD_START_BOOST * coldStartWeights[coldStartItems[index]];
          return retrievalScores;
        }),
        explain,
      };
    },
  };
}
