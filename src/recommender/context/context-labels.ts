import { addRow, computeRowDot } from '../../math/csr-matrix.ts';
import type { UserHistory } from '../models/user-history.ts';
import type { ScoreAdjustment, UserContext } from '../ranking/recommender.ts';
import type { HistorySubset } from './history-subset.ts';

/** With this many labeled entries, the subset and the full history have equal weight. */
const HALF_WEIGHT_ENTRY_COUNT = 3;
/** Log-odds for an item identical to the labeled items and dissimilar to all the others. */
const MAX_CONTRAST_LOG_ODDS = 9;

export function selectLabeledEntries({ feedback }: UserHistory, label: string): HistorySubset {
  const historyIndices = [...feedback.keys()].filter((index) => feedback[index].occasions?.includes(label));
  return {
    historyIndices,
    weights: historyIndices.map(() => 1),
    blendWeight: historyIndices.length / (historyIndices.length + HALF_WEIGHT_ENTRY_COUNT),
  };
}

/**
 * Scores items by the mean content vector of the entries with `label`, minus that of the full history. A scorer fitted
 * to a few items alone is dominated by popularity, and would recommend popular dramas in a context for children.
 */
export function computeLabelAdjustment(
  { recommender: { features }, userHistory: history }: UserContext,
  label: string,
): ScoreAdjustment | undefined {
  const { historyIndices, blendWeight } = selectLabeledEntries(history, label);
  if (historyIndices.length === 0) return undefined;
  // The contrast of a few items is mostly noise, so its weight grows more slowly than `blendWeight`.
  const weight = MAX_CONTRAST_LOG_ODDS * blendWeight ** 2;
  const contrast = new Float32Array(features.featureCount);
  const addEntryFeatures = (index: number, scale: number): void =>
    addRow(features, history.items[index], scale * history.implicitWeights[index], contrast);
  for (const index of historyIndices) addEntryFeatures(index, weight / historyIndices.length);
  for (let index = 0; index < history.items.length; index++) addEntryFeatures(index, -weight / history.items.length);
  const amounts = new Float32Array(features.indptr.length - 1);
  for (let item = 0; item < amounts.length; item++) amounts[item] = computeRowDot(features, item, contrast);
  return {
    kind: 'occasion',
    amounts,
    formatReason: (item) => `${amounts[item] > 0 ? 'Like' : 'Unlike'} the titles that you marked “${label}”`,
  };
}
