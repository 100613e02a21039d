import type { MatchedEntry, MergeCounts } from '../../../domain/import.ts';
import type { ItemMetadata } from '../../../domain/items.ts';
import { ENTRY_STATES, type EntryState, type Feedback } from '../../../domain/profile.ts';
import { formatRating } from '../../services/format.ts';

function formatEntryState(state: EntryState, kind: string): string {
  return {
    rated: 'rated',
    seen: kind === 'book' ? 'read' : 'seen',
    saved: 'saved for later',
    dismissed: 'not interested',
  }[state];
}

function formatCountList(counts: [count: number, what: string][]): string {
  return counts.flatMap(([count, label]) => (count > 0 ? `${count.toLocaleString('en')} ${label}` : [])).join(', ');
}

export function formatFeedback({ state, rating, liked, work: metadata }: Feedback & { work: ItemMetadata }): string {
  return `${rating === undefined ? formatEntryState(state, metadata.kind) : formatRating(rating)}${liked ? ', liked' : ''}`;
}

/** For example, "110 rated, 50 seen, 40 saved for later". */
export function formatStateCounts(entries: readonly MatchedEntry[]): string {
  const countEntries = (state: EntryState): number => entries.filter((entry) => entry.state === state).length;
  return formatCountList(
    ENTRY_STATES.map((state) => [countEntries(state), formatEntryState(state, entries.at(0)?.work.kind ?? '')]),
  );
}

/** For example, "12 added, 3 updated". */
export function formatChangeCounts({ added, updated }: Pick<MergeCounts, 'added' | 'updated'>): string {
  return formatCountList([
    [added, 'added'],
    [updated, 'updated'],
  ]);
}

export function formatTitleWithYear({ title, year }: ItemMetadata): string {
  return year === undefined ? title : `${title} (${year})`;
}
