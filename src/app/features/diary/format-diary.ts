import { isScreenKind } from '../../../domain/kinds.ts';
import type { Entry } from '../../../domain/profile.ts';
import { capitalizeFirst, getVocabularyByKind } from '../../services/format.ts';

const dayFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const monthFormat = new Intl.DateTimeFormat('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });

/** Unlike `Date.parse`, accepts a day past the end of its month, as the backup schema does. */
function toTimestamp(isoDate: string): number {
  const [year, month, day = 1] = isoDate.split('-').map(Number);
  return Date.UTC(year, month - 1, day);
}

/** "3 May 2024" for `2024-05-03`. */
export function formatDay(isoDate: string): string {
  return dayFormat.format(toTimestamp(isoDate));
}

/** "May 2024" for `2024-05`. */
export function formatMonth(isoMonth: string): string {
  return monthFormat.format(toTimestamp(isoMonth));
}

/** "Watched", "Read", or the past participle of a custom catalog's vocabulary. */
export function formatViewingVerb(kind: string): string {
  return isScreenKind(kind) ? 'Watched' : capitalizeFirst(getVocabularyByKind(kind).seen);
}

/** "Watched twice", "Read 3 times". `viewingCount` is at least 2. */
export function formatViewingCount(kind: string, viewingCount: number): string {
  return `${formatViewingVerb(kind)} ${viewingCount === 2 ? 'twice' : `${viewingCount} times`}`;
}

/** "Rated 3 May 2024", or "Watched twice, last on 3 May 2024". Undefined if `entry` has no date. */
export function formatEntryDate(entry: Entry): string | undefined {
  const { work, state, viewings = [] } = entry;
  const date = viewings.at(-1) ?? entry.date;
  if (date === undefined) return undefined;
  if (viewings.length > 1) return `${formatViewingCount(work.kind, viewings.length)}, last on ${formatDay(date)}`;
  if (viewings.length === 1) return `${formatViewingVerb(work.kind)} ${formatDay(date)}`;
  return `${{ rated: 'Rated', seen: 'Added', saved: 'Saved', dismissed: 'Turned down' }[state]} ${formatDay(date)}`;
}
