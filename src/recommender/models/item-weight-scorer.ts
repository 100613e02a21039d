import type { CsrMatrix } from '../../domain/sources.ts';
import { addRows } from '../../math/csr-matrix.ts';
import type { UserScorer } from './model.ts';
import { createBatchScorer } from './scores.ts';
import { getHistoryIndexes, type UserHistory } from './user-history.ts';

/**
 * Item-to-item weights and their transpose: scoring iterates over the history, and explaining starts from the target
 * item.
 */
export interface BidirectionalWeights {
  byInput: CsrMatrix;
  getByTarget(): CsrMatrix;
  /** The scores of a user with an empty history. */
  defaultScores: Float32Array;
}

/** score(j) = sum over the user's items i of inputWeights(i) * weight(i, j). */
export function createItemWeightScorer(
  { byInput, getByTarget, defaultScores }: BidirectionalWeights,
  userHistory: UserHistory,
  inputWeights: Float32Array,
): UserScorer {
  return {
    ...createBatchScorer(() => addRows(byInput, inputWeights, defaultScores.slice(), userHistory.items)),
    explain(item) {
      const byTarget = getByTarget();
      const historyIndexes = getHistoryIndexes(userHistory, defaultScores.length);
      const byHistory = new Float32Array(inputWeights.length);
      for (let entryIndex = byTarget.indptr[item]; entryIndex < byTarget.indptr[item + 1]; entryIndex++) {
        const historyIndex = historyIndexes[byTarget.indices[entryIndex]];
        if (historyIndex >= 0) byHistory[historyIndex] = inputWeights[historyIndex] * byTarget.values[entryIndex];
      }
      return { base: 0, byHistory };
    },
  };
}
