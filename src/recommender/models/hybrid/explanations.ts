import type { Explanation } from '../model.ts';
import type { UserHistory } from '../user-history.ts';

interface WeightedExplanation {
  explanation: Explanation;
  /** The derivative of the combined score with respect to this model's score. */
  weight: number;
}

export function sumContributions(contributions: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < contributions.length; index++) sum += contributions[index];
  return sum;
}

/** Sums the models' weighted explanations. `base` is the part of `score` that is not attributed to the history. */
export function combineExplanations(
  weightedExplanations: WeightedExplanation[],
  userHistory: UserHistory,
  score: number,
): Explanation {
  const byHistory = new Float32Array(userHistory.items.length);
  const byFeature: Explanation['byFeature'] = [];
  for (const { explanation, weight } of weightedExplanations) {
    // The base models are collinear, so the ranker can learn a negative weight for one to offset the others. That would
    // invert the model's attributions and report a liked item as evidence against, so its share stays in `base`.
    if (!(weight > 0)) continue;
    for (let index = 0; index < byHistory.length; index++) byHistory[index] += weight * explanation.byHistory[index];
    for (const { feature, amount } of explanation.byFeature ?? []) byFeature.push({ feature, amount: weight * amount });
  }
  return { base: score - sumContributions(byHistory), byHistory, byFeature };
}
