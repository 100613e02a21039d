import { fillAspectRatings, predictOverallRating } from '../../domain/context.ts';
import { selectTopK } from '../../math/top-k.ts';
import { INTERACTION_BONUS } from '../models/content/content.ts';
import type { UserScorer } from '../models/model.ts';
import { selectHistorySubset, type UserHistory } from '../models/user-history.ts';
import { formatStarRating } from '../ranking/reasons.ts';
import type { ScoreAdjustment, UserContext } from '../ranking/recommender.ts';
import { fitAspectWeights } from './aspect-weights.ts';

/** Maximum log-odds from each model, approached as the number of aspect ratings grows. */
const MAX_CONTENT_LOG_ODDS = 3.5;
const MAX_NEIGHBOR_LOG_ODDS = 1;
/** With this many aspect ratings, the adjustment is shrunk by half. */
const PRIOR_RATING_COUNT = 3;
/** The score magnitude at this rank normalizes a model's scores. */
const NORMALIZATION_RANK = 30;
const TYPICAL_RATING = 3.25;

export function findAspectRatingIndices({ feedback }: UserHistory, aspect: string): number[] {
  return [...feedback.keys()].filter(
    (index) => feedback[index].aspects && Object.hasOwn(feedback[index].aspects, aspect),
  );
}

/**
 * For each entry, how far the rating of `aspect` exceeds the weighted sum of its aspects and `TYPICAL_RATING`. Most of
 * the mean is subtracted; otherwise uniformly low ratings would only lower scores and raise none.
 */
function computeAspectResiduals(aspectHistory: UserHistory, aspects: string[], aspect: string): Float32Array {
  const aspectWeights = { ...fitAspectWeights(aspects, aspectHistory.feedback), intercept: 0 };
  const residuals = Float32Array.from(aspectHistory.feedback, (feedback) => {
    const aspectRatings = fillAspectRatings(aspects, feedback.aspects) ?? [];
    const aspectRating = aspectRatings[aspects.indexOf(aspect)];
    return aspectRating - predictOverallRating(aspectWeights, aspectRatings) + (aspectRating - TYPICAL_RATING) / 2;
  });
  const mean = residuals.reduce((total, residual) => total + residual) / (residuals.length + 2);
  return residuals.map((residual) => residual - mean);
}

/** Scales the scores of `scorer` so that those of the largest magnitude reach `maxAmount`. */
function createScaledScorers(
  scorer: UserScorer | undefined,
  maxAmount: number,
): { scorer: UserScorer; slope: number; maxAmount: number }[] {
  if (!scorer) return [];
  const scores = scorer.scoreAll();
  const magnitudes = new Float32Array(scores.length);
  for (let item = 0; item < magnitudes.length; item++) magnitudes[item] = Math.abs(scores[item]);
  const referenceItem = selectTopK(magnitudes, NORMALIZATION_RANK).findLast((item) => magnitudes[item] > 1e-6);
  return referenceItem === undefined ? [] : [{ scorer, slope: maxAmount / magnitudes[referenceItem], maxAmount }];
}

/**
 * Catalogs have no aspect ratings, so the user's own are propagated to similar items by the content and item-kNN
 * models.
 */
export function computeAspectAdjustment(
  { recommender, userHistory: history }: UserContext,
  aspect: string,
): ScoreAdjustment | undefined {
  const { info, items } = recommender.catalog;
  const historyIndices = findAspectRatingIndices(history, aspect);
  if (!info.aspects?.includes(aspect) || historyIndices.length === 0) return undefined;
  const aspectHistory = selectHistorySubset(history, historyIndices);
  const residuals = computeAspectResiduals(aspectHistory, info.aspects, aspect);
  const confidence = historyIndices.length / (historyIndices.length + PRIOR_RATING_COUNT);
  const scaledScorers = [
    createScaledScorers(
      recommender
        .fit({ ...aspectHistory, normalizedRatings: residuals.map((residual) => residual - INTERACTION_BONUS) })
        .getScorer('content'),
      confidence * MAX_CONTENT_LOG_ODDS,
    ),
    createScaledScorers(
      recommender
        .fit({ ...aspectHistory, normalizedRatings: residuals, implicitWeights: residuals })
        .getScorer('item-knn'),
      confidence * MAX_NEIGHBOR_LOG_ODDS,
    ),
  ].flat();
  const amounts = new Float32Array(items.ids.length);
  for (const { scorer, slope, maxAmount } of scaledScorers) {
    const scores = scorer.scoreAll();
    for (let item = 0; item < amounts.length; item++)
      amounts[item] += Math.min(Math.max(slope * scores[item] || 0, -maxAmount), maxAmount);
  }
  return {
    kind: 'aspect',
    amounts,
    formatReason(item) {
      const contributions = new Float32Array(historyIndices.length);
      for (const { scorer, slope } of scaledScorers) {
        scorer
          .explain(item)
          .byHistory.forEach(
            (contribution, index) => (contributions[index] += Math.sign(amounts[item]) * slope * contribution),
          );
      }
      const [index] = selectTopK(contributions, 1);
      const formattedRating = formatStarRating(aspectHistory.feedback[index].aspects?.[aspect] ?? 0);
      return `You gave ${items.titles[aspectHistory.items[index]]} ${formattedRating} for its ${aspect}`;
    },
  };
}
