import type { CsrMatrix } from '../../domain/sources.ts';
import { getRatingLevel, POPULARITY_BAND_COUNT, RATING_LEVEL_COUNT, type RatingStats } from './rating-stats.ts';
import { SIGNAL_PRESENT_THRESHOLD, type ShillingSignal } from './signals.ts';

/**
 * An item whose top or bottom ratings come from suspects far more often than both those of similarly popular items and
 * its own ratings at other levels.
 */
export interface AttackTarget {
  item: number;
  level: number;
  signal: ShillingSignal;
  /** Fraction of the ratings at `level` that come from suspects. */
  suspectShare: number;
  /** Negative natural logarithm of the probability of `suspectShare` by chance. */
  surprisal: number;
}

export const MIN_GROUP_SIZE = 5;
const MIN_SURPRISAL = 14;
/** Pseudo-count that shrinks the suspect rate of an item's other levels toward that of its popularity band. */
const PRIOR_RATING_COUNT = 20;
/** The more common a signal is among genuine users, the larger the fraction of an item's ratings that must show it. */
const MIN_SUSPECT_SHARE: Record<ShillingSignal, number> = {
  randomSelection: 0.1,
  fullyRandomSelection: 0.1,
  randomRatings: 0.5,
  zeroBias: 0.7,
};

/** Exponent of the Chernoff bound on `hitCount` or more successes in `trialCount` trials with `probability`. */
function computeChernoffExponent(hitCount: number, trialCount: number, probability: number): number {
  const share = hitCount / trialCount;
  if (share <= probability) return 0;
  const missTerm = hitCount < trialCount ? (trialCount - hitCount) * Math.log((1 - share) / (1 - probability)) : 0;
  return hitCount * Math.log(share / probability) + missTerm;
}

export function findAttackTargets(
  { indptr, indices, values }: CsrMatrix,
  stats: RatingStats,
  signal: ShillingSignal,
  signalScores: Float32Array,
): AttackTarget[] {
  const { counts, levelCounts, bands } = stats;
  const suspectCounts = new Uint32Array(levelCounts.length);
  for (let user = 0; user < signalScores.length; user++) {
    if (!(signalScores[user] > SIGNAL_PRESENT_THRESHOLD)) continue;
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++)
      suspectCounts[indices[index] * RATING_LEVEL_COUNT + getRatingLevel(values[index])]++;
  }

  const targets: AttackTarget[] = [];
  for (const level of [0, RATING_LEVEL_COUNT - 1]) {
    const [bandHitCounts, bandTrialCounts] = [
      new Float64Array(POPULARITY_BAND_COUNT),
      new Float64Array(POPULARITY_BAND_COUNT),
    ];
    bands.forEach((band, item) => {
      bandHitCounts[band] += suspectCounts[item * RATING_LEVEL_COUNT + level];
      bandTrialCounts[band] += levelCounts[item * RATING_LEVEL_COUNT + level];
    });
    bands.forEach((band, item) => {
      const [hitCount, trialCount] = [
        suspectCounts[item * RATING_LEVEL_COUNT + level],
        levelCounts[item * RATING_LEVEL_COUNT + level],
      ];
      if (hitCount < MIN_GROUP_SIZE || hitCount < MIN_SUSPECT_SHARE[signal] * trialCount) return;
      const bandRate = (bandHitCounts[band] - hitCount + 1) / (bandTrialCounts[band] - trialCount + 2);
      // Some items attract atypical users, which raises the suspect rate at every level. An attack raises it at one.
      const otherLevelHitCount = suspectCounts
        .subarray(item * RATING_LEVEL_COUNT, (item + 1) * RATING_LEVEL_COUNT)
        .reduce((sum, count) => sum + count, -hitCount);
      const itemRate =
        (otherLevelHitCount + PRIOR_RATING_COUNT * bandRate) / (counts[item] - trialCount + PRIOR_RATING_COUNT);
      const surprisal = computeChernoffExponent(hitCount, trialCount, Math.max(bandRate, itemRate));
      if (surprisal >= MIN_SURPRISAL)
        targets.push({ item, level, signal, suspectShare: hitCount / trialCount, surprisal });
    });
  }
  return targets;
}
