import type { ModelName } from '../../domain/recommendation.ts';
import type { UserScorer } from '../models/model.ts';
import { selectHistorySubset } from '../models/user-history.ts';
import { buildUnseenMask, requireScorer, selectTopCandidates } from '../ranking/rank-items.ts';
import type { UserContext } from '../ranking/recommender.ts';

/** A subset of the user's entries that gets extra weight in the ranking. */
export interface HistorySubset {
  /** Indices into the arrays of the user's history. */
  historyIndices: number[];
  /** Weight of each entry, from 0 to 1. */
  weights: number[];
  /** Fraction of each score that comes from the subset, from 0 to 1. The rest comes from the full history. */
  blendWeight: number;
}

/**
 * Log-odds are directly comparable. Other scores grow with the history length, so those of `subsetScorer` are scaled to
 * those of `fullScorer`.
 */
function computeScoreScale(userContext: UserContext, fullScorer: UserScorer, subsetScorer: UserScorer): number {
  if (fullScorer.isLogOdds) return 1;
  const allowed = buildUnseenMask(userContext);
  const [fullTopScore, subsetTopScore] = [fullScorer.scoreAll(), subsetScorer.scoreAll()].map(
    (scores) => scores[selectTopCandidates(scores, allowed, userContext.recommender.itemStats.popularity, 1)[0]],
  );
  return fullTopScore > 0 && subsetTopScore > 0 ? fullTopScore / subsetTopScore : 1;
}

function blendScorers(
  fullScorer: UserScorer,
  subsetScorer: UserScorer,
  { historyIndices, blendWeight }: HistorySubset,
  scale: number,
): UserScorer {
  const [fullWeight, subsetWeight] = [1 - blendWeight, blendWeight * scale];
  const blendScores = (first: Float32Array, second: Float32Array): Float32Array => {
    const blended = new Float32Array(first.length);
    for (let index = 0; index < blended.length; index++)
      blended[index] = fullWeight * first[index] + subsetWeight * (second[index] || 0);
    return blended;
  };
  const [getFullRetrievalScores, getSubsetRetrievalScores] = [
    fullScorer.getRetrievalScores,
    subsetScorer.getRetrievalScores,
  ];
  return {
    ...fullScorer,
    explainEntries: undefined,
    explainBriefly: undefined,
    score: (items) => blendScores(fullScorer.score(items), subsetScorer.score(items)),
    scoreAll: () => blendScores(fullScorer.scoreAll(), subsetScorer.scoreAll()),
    getRetrievalScores:
      getFullRetrievalScores &&
      getSubsetRetrievalScores &&
      (() => blendScores(getFullRetrievalScores(), getSubsetRetrievalScores())),
    explain(item) {
      const [first, second] = [fullScorer.explain(item), subsetScorer.explain(item)];
      const byHistory = first.byHistory.map((amount) => fullWeight * amount);
      historyIndices.forEach(
        (historyIndex, index) => (byHistory[historyIndex] += subsetWeight * second.byHistory[index]),
      );
      const amounts = new Map<number, number>();
      for (const { feature, amount } of first.byFeature ?? []) amounts.set(feature, fullWeight * amount);
      for (const { feature, amount } of second.byFeature ?? []) {
        amounts.set(feature, (amounts.get(feature) ?? 0) + subsetWeight * amount);
      }
      const byFeature = Array.from(amounts, ([feature, amount]) => ({ feature, amount }));
      return { ...first, base: fullWeight * first.base + subsetWeight * second.base, byHistory, byFeature };
    },
  };
}

/**
 * Blends the scorer of `model` with one fitted to `subset` alone. Downweighting the other entries instead would give
 * the ranker out-of-distribution input, and a small subset would have no effect in a large library.
 */
export function blendHistorySubset(userContext: UserContext, subset: HistorySubset, model: ModelName): UserContext {
  const { recommender, userHistory: history, getScorer } = userContext;
  const { historyIndices, weights, blendWeight } = subset;
  if (historyIndices.length === 0 || blendWeight === 0) return userContext;
  const fullScorer = requireScorer(userContext, model);
  const subsetScorer = requireScorer(recommender.fit(selectHistorySubset(history, historyIndices, weights)), model);
  const blended = blendScorers(
    fullScorer,
    subsetScorer,
    subset,
    computeScoreScale(userContext, fullScorer, subsetScorer),
  );

  // Genre calibration uses the normalized ratings, so they are reweighted too; otherwise reranking would undo the
  // blend.
  const normalizedRatings = history.normalizedRatings.map((normalizedRating) => (1 - blendWeight) * normalizedRating);
  const gain = (blendWeight * history.items.length) / weights.reduce((sum, weight) => sum + weight);
  historyIndices.forEach(
    (historyIndex, index) =>
      (normalizedRatings[historyIndex] += gain * weights[index] * history.normalizedRatings[historyIndex]),
  );
  return {
    ...userContext,
    userHistory: { ...history, normalizedRatings },
    getScorer: (name) => (name === model ? blended : getScorer(name)),
  };
}
