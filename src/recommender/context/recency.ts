import { BULK_ENTRY_THRESHOLD } from '../../domain/context.ts';
import { getActivityDate } from '../../domain/diary.ts';
import type { UserHistory } from '../models/user-history.ts';
import type { HistorySubset } from './history-subset.ts';

/** An entry's weight halves after this many later entries. */
const HALF_LIFE_ENTRIES = 15;
const MIN_WEIGHT = 0.2;
/** The full history keeps some weight even when `recency` is 1. */
const MAX_BLEND_WEIGHT = 0.8;
/** With this many recent entries, the blend weight is half its limit. */
const HALF_WEIGHT_ENTRY_COUNT = 3;

/**
 * History indices of the entries with a reliable date, grouped by day, latest day first. `BULK_ENTRY_THRESHOLD` applies
 * separately to entries with and without viewings, so that bulk rating does not discard a viewing of the same day.
 */
export function groupEntriesByDay({ feedback }: UserHistory): number[][] {
  const byDay = Map.groupBy(feedback.keys(), (index) => getActivityDate(feedback[index]) ?? '');
  byDay.delete('');
  return [...byDay]
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .map(([, dayIndices]) =>
      [...Map.groupBy(dayIndices, (index) => feedback[index].viewings !== undefined).values()]
        .filter((historyIndices) => historyIndices.length <= BULK_ENTRY_THRESHOLD)
        .flat(),
    )
    .filter((dayIndices) => dayIndices.length > 0);
}

/** Age is measured in entries, not days, so it is independent of rating frequency and of the current time. */
export function selectRecentEntries(history: UserHistory, recency: number): HistorySubset {
  const historyIndices: number[] = [];
  const weights: number[] = [];
  for (const dayIndices of groupEntriesByDay(history)) {
    const weight = 0.5 ** (historyIndices.length / HALF_LIFE_ENTRIES);
    if (weight < MIN_WEIGHT) break;
    historyIndices.push(...dayIndices);
    weights.push(...dayIndices.map(() => weight));
  }
  return {
    historyIndices,
    weights,
    blendWeight:
      (recency * MAX_BLEND_WEIGHT * historyIndices.length) / (historyIndices.length + HALF_WEIGHT_ENTRY_COUNT),
  };
}
