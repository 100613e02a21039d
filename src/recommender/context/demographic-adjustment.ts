import {
  DEMOGRAPHIC_CUTOFF_ENTRY_COUNT,
  type DemographicAttribute,
  type DemographicGroups,
} from '../../domain/context.ts';
import { demographicDefinition } from '../models/demographic/model.ts';
import type { UserHistory } from '../models/user-history.ts';
import type { ScoreAdjustment, UserContext } from '../ranking/recommender.ts';

/** With this many entries, the demographic weight is about half. */
const HALF_WEIGHT_ENTRY_COUNT = 3;

/** Decreases from 1 for an empty history to 0. */
function computeDemographicWeight({ items: { length } }: UserHistory): number {
  return Math.max(1 - length / DEMOGRAPHIC_CUTOFF_ENTRY_COUNT, 0) / (1 + length / HALF_WEIGHT_ENTRY_COUNT);
}

/** The demographic groupings to prompt for. Empty if a selection would not change the ranking. */
export function getDemographicChoices(
  { recommender, userHistory: history }: UserContext,
  model = 'hybrid',
): DemographicAttribute[] {
  const affectsRanking = model === 'demographic' || (model === 'hybrid' && computeDemographicWeight(history) > 0);
  return (affectsRanking && recommender.getModel(demographicDefinition)?.choices) || [];
}

export function computeDemographicAdjustment(
  { recommender, userHistory: history }: UserContext,
  groups: DemographicGroups,
): ScoreAdjustment | undefined {
  const weight = computeDemographicWeight(history);
  const groupLifts = weight > 0 ? recommender.getModel(demographicDefinition)?.getPreferences(groups) : undefined;
  return (
    groupLifts && {
      kind: 'group',
      amounts: groupLifts.logLifts.map((lift) => weight * lift),
      formatReason: groupLifts.formatReason,
    }
  );
}
