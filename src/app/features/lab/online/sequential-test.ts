// An anytime-valid test of a Bernoulli probability: Robbins's mixture martingale, with Ville's inequality.
import { findBoundary, type Estimate } from '../../../../util/estimate.ts';

/** If the win probability is 0.5, the likelihood ratio ever reaches this value with probability at most 1/20. */
export const EVIDENCE_THRESHOLD = 20;
/** The mixture over alternatives is Beta(5, 5), because the win ratio of two good models rarely exceeds 3:1. */
const PRIOR = 5;

export interface OutcomeCounts {
  wins: number;
  losses: number;
}

/** Log probability of the outcome sequence under the mixture, by the rule of succession. */
function computeLogMarginalLikelihood({ wins, losses }: OutcomeCounts): number {
  let sum = 0;
  for (let winIndex = 0; winIndex < wins; winIndex++) sum += Math.log((PRIOR + winIndex) / (2 * PRIOR + winIndex));
  for (let lossIndex = 0; lossIndex < losses; lossIndex++)
    sum += Math.log((PRIOR + lossIndex) / (2 * PRIOR + wins + lossIndex));
  return sum;
}

/** Likelihood of `outcomes` under the mixture, divided by their likelihood under `winProbability`. */
export function computeLikelihoodRatio(winProbability: number, outcomes: OutcomeCounts): number {
  return Math.exp(
    computeLogMarginalLikelihood(outcomes) -
      outcomes.wins * Math.log(winProbability) -
      outcomes.losses * Math.log(1 - winProbability),
  );
}

/**
 * The win rate with its confidence sequence: all probabilities not yet rejected. It is valid at all sample sizes
 * simultaneously.
 */
export function estimateWinProbability(outcomes: OutcomeCounts): Estimate {
  const value = outcomes.wins + outcomes.losses > 0 ? outcomes.wins / (outcomes.wins + outcomes.losses) : 0.5;
  const findBound = (limit: number): number =>
    findBoundary(
      value,
      limit,
      (winProbability) => computeLikelihoodRatio(winProbability, outcomes) >= EVIDENCE_THRESHOLD,
    );
  return { value, low: findBound(0), high: findBound(1) };
}
