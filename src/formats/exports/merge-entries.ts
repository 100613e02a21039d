import type { ExportEntry, SkippedRow } from '../../domain/import.ts';
import type { ItemMetadata } from '../../domain/items.ts';
import { normalizeTags, type EntryState } from '../../domain/profile.ts';
import { normalizeText } from '../../util/text.ts';
import { joinReviews } from './reviews.ts';
import { sortDates } from './viewings.ts';

/** The highest value wins: an item that is rated, watched and on the watchlist is `rated`. */
const STATE_PRECEDENCE: Record<EntryState, number> = { saved: 0, dismissed: 1, seen: 2, rated: 3 };
/** Id schemes whose values differ between editions of one book. */
const EDITION_SCHEMES = ['isbn', 'goodreads'];
const MAX_SAME_NAME_GROUPS = 8;

/** The rows of one item, with the union of their ids and the first of their years. */
interface RowGroup extends Pick<ItemMetadata, 'ids' | 'year'> {
  rows: ExportEntry[];
}

/** A series key has no year, because an episode does not give the year of its series. */
function getNameKey({ kind, title, year, creators }: ItemMetadata): string {
  const author = kind === 'book' ? creators?.[0] : undefined;
  return normalizeText(`${kind}|${title}|${author ?? (kind === 'series' ? '' : year)}`).replace(/\s+/g, ' ');
}

function hasConflictingIds(group: RowGroup, { ids }: ItemMetadata): boolean {
  return Object.entries(ids).some(
    ([scheme, id]) => !EDITION_SCHEMES.includes(scheme) && (group.ids[scheme] ?? id) !== id,
  );
}

function hasConflictingYear(group: RowGroup, { kind, year }: ItemMetadata): boolean {
  return kind === 'series' && year !== undefined && (group.year ?? year) !== year;
}

/** One file spells a director's name one way, so its rows with different directors are different items. */
function hasConflictingCreators(first: ExportEntry, second: ExportEntry): boolean {
  const [firstName, secondName] = [first, second].map(({ work }) => normalizeText(work.creators?.[0] ?? ''));
  return first.file === second.file && firstName !== '' && secondName !== '' && firstName !== secondName;
}

/**
 * Groups rows by item: rows match if they share an id, or share a name key and have no conflicting ids. Two rows of one
 * of `distinctRowFiles` never match.
 */
export function groupByItem(
  rows: readonly ExportEntry[],
  distinctRowFiles: ReadonlySet<string> = new Set(),
): ExportEntry[][] {
  const groups: RowGroup[] = [];
  const groupById = new Map<string, RowGroup>();
  const groupsByName = new Map<string, RowGroup[]>();
  const hasIds = ({ work: metadata }: ExportEntry): boolean => Object.keys(metadata.ids).length > 0;

  // Rows with ids are processed first, so that a row without ids cannot merge two distinct items.
  for (const row of [...rows.filter(hasIds), ...rows.filter((other) => !hasIds(other))]) {
    const { work: metadata, file } = row;
    const idKeys = Object.entries(metadata.ids).map(([scheme, id]) => `${scheme}:${id}`);
    const nameKey = getNameKey(metadata);
    const sameNameGroups = groupsByName.get(nameKey) ?? [];
    const homonyms = sameNameGroups.filter((candidate) => !hasConflictingYear(candidate, metadata));
    const canJoin = (candidate?: RowGroup): boolean =>
      candidate !== undefined &&
      !hasConflictingIds(candidate, metadata) &&
      !(distinctRowFiles.has(file) && candidate.rows.some((other) => other.file === file));
    let group =
      idKeys.map((key) => groupById.get(key)).find(canJoin) ??
      homonyms.find((candidate) => canJoin(candidate) && !hasConflictingCreators(candidate.rows[0], row));
    if (!group) {
      groups.push((group = { rows: [], ids: {} }));
      if (sameNameGroups.length < MAX_SAME_NAME_GROUPS) groupsByName.set(nameKey, [...sameNameGroups, group]);
      // Title matching cannot distinguish two items with the same name and year, whichever of them a catalog contains.
      for (const { work } of homonyms.length > 0 && !distinctRowFiles.has(file) ? [homonyms[0].rows[0], row] : [])
        if (!work.ids.imdb) work.doubtful = true;
    }
    group.rows.push(row);
    group.year ??= metadata.year;
    Object.assign(group.ids, metadata.ids);
    for (const key of idKeys) groupById.set(key, group);
  }
  const rowIndexes = new Map(rows.map((row, index) => [row, index]));
  return groups.map((group) => group.rows).sort(([a], [b]) => (rowIndexes.get(a) ?? 0) - (rowIndexes.get(b) ?? 0));
}

function compareByPrecedence(a: ExportEntry, b: ExportEntry): number {
  const [dateA, dateB] = [a.date ?? '', b.date ?? ''];
  return STATE_PRECEDENCE[b.state] - STATE_PRECEDENCE[a.state] || Number(dateB > dateA) - Number(dateB < dateA);
}

/** Equal for rows of one file that give the same viewings and note. */
function getRowKey(file: string, { viewings, playbackDates, note }: ExportEntry): string {
  return [file, viewings, playbackDates, note].join('|');
}

function mergeDiaryFields(entry: ExportEntry, group: readonly ExportEntry[]): void {
  for (const field of ['viewings', 'playbackDates'] as const) {
    const dates = group.flatMap((row) => row[field] ?? []);
    if (dates.length > 0) entry[field] = sortDates(dates);
  }
  // In date order, so that the note from a later export starts with the note from an earlier one.
  const reviewedRows = group
    .filter(({ note }) => note)
    .sort((a, b) => (a.date ?? '').localeCompare(b.date ?? '', 'en'));
  if (reviewedRows.length > 0) entry.note = joinReviews(reviewedRows.map(({ note = '' }) => note));
}

/**
 * Merges the rows of one item into one entry. A second row from the same file is appended to `skipped` as a duplicate,
 * unless the item is a series or the row has another viewing or note.
 */
export function mergeEntries<Entry extends ExportEntry>(group: readonly Entry[], skipped: SkippedRow[]): Entry {
  if (group.length === 1) return group[0];
  const [primary, ...duplicates] = group.toSorted(compareByPrecedence);
  const entry = { ...primary, work: group[0].work, duplicateLocations: [...primary.duplicateLocations] };
  const rowKeys = new Set([primary, ...primary.duplicateLocations].map(({ file }) => getRowKey(file, primary)));
  for (const duplicate of duplicates) {
    const locations = [duplicate, ...duplicate.duplicateLocations];
    for (const { file, line } of locations) {
      if (rowKeys.has(getRowKey(file, duplicate)) && entry.work.kind !== 'series')
        skipped.push({ file, line, title: duplicate.work.title, reason: 'A repeat of another row' });
      else entry.duplicateLocations.push({ file, line });
    }
    for (const { file } of locations) rowKeys.add(getRowKey(file, duplicate));
  }
  mergeDiaryFields(entry, group);
  for (const { work: metadata, liked, tags, correction, rejected, setAside } of group) {
    entry.work = { ...metadata, ...entry.work, ids: { ...metadata.ids, ...entry.work.ids } };
    if (liked) entry.liked = true;
    if (setAside) entry.setAside = true;
    if (tags) entry.tags = normalizeTags([...(entry.tags ?? []), ...tags]);
    if (correction) entry.correction ??= correction;
    if (rejected) entry.rejected ??= rejected;
  }
  // A row in Netflix's viewing activity confirms that an ambiguous title is a film.
  if (group.some(({ work: metadata }) => !metadata.uncertainKind)) delete entry.work.uncertainKind;
  return entry;
}
