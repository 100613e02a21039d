import type { RecommenderSettings, SettingsSuggestion } from '../../domain/evaluation.ts';
import { estimatePairedDifference } from '../confidence-intervals.ts';

/** One-sided 0.5% for each of up to ten challengers, so the family-wise false positive rate is at most 5%. */
const Z_99 = 2.5758293035489;

/**
 * Whether the list contained each held-out favorite, in cross-validation and in the temporal split, which may be empty.
 */
export interface HitVectors {
  crossValidation: boolean[];
  temporal: boolean[];
}

export interface SettingComparison {
  setting: RecommenderSettings;
  challenger: HitVectors;
  champion: HitVectors;
}

/**
 * The challenger with the highest lower confidence bound, if that is above zero and it is no worse on the temporal
 * split.
 */
export function selectSuggestedSetting(comparisons: readonly SettingComparison[]): SettingsSuggestion | undefined {
  const countHits = (hits: boolean[]): number => hits.filter(Boolean).length;
  return comparisons
    .filter(({ challenger, champion }) => countHits(challenger.temporal) >= countHits(champion.temporal))
    .map(({ setting: settings, challenger, champion }) => ({
      settings,
      recallGain: estimatePairedDifference(challenger.crossValidation, champion.crossValidation, Z_99),
    }))
    .filter(({ recallGain }) => recallGain.low > 0)
    .sort((a, b) => b.recallGain.low - a.recallGain.low)[0];
}
