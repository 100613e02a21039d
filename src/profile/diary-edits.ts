import { MAX_VIEWING_COUNT, MIN_VIEWING_DATE } from '../domain/diary.ts';
import type { Entry, StoredEntry, VersionVector } from '../domain/profile.ts';
import { InputError } from '../util/errors.ts';
import { diffAnnotations, type Statement } from './annotations.ts';
import { createFallback, formatLocalDate, writeStatements, type EditContext } from './entry-edits.ts';
import { isJsonEqual } from './json.ts';
import { collectAssertions, isLive, resolveEntry } from './resolve-entry.ts';

/** ISO dates. With both, the viewing moves from `removedDate` to `addedDate`. */
export interface ViewingChange {
  addedDate?: string;
  removedDate?: string;
}

export interface NoteVersion {
  text: string;
  /** Unique to one editor instance, whose versions replace each other. */
  editorId: string;
  /** The versions that `text` is based on. */
  replaces: VersionVector;
}

function findEntry({ rows }: EditContext): Entry | undefined {
  const liveRows = rows.filter(isLive);
  return liveRows.length > 0 ? resolveEntry(liveRows) : undefined;
}

function validateViewingDate(date: string, now: number): void {
  const isCalendarDate = new Date(date).toJSON()?.slice(0, 10) === date;
  if (!isCalendarDate || date < MIN_VIEWING_DATE || date > formatLocalDate(now))
    throw new InputError(`Choose a day from ${MIN_VIEWING_DATE.slice(0, 4)} to today.`);
}

/** Adding a viewing marks a new or saved entry as seen. */
export function changeViewing(context: EditContext, { addedDate, removedDate }: ViewingChange): StoredEntry[] {
  if (addedDate !== undefined) validateViewingDate(addedDate, context.now);
  const entry = findEntry(context);
  const viewings = new Set(entry?.viewings);
  if (removedDate !== undefined) viewings.delete(removedDate);
  if (addedDate !== undefined) viewings.add(addedDate);
  if (removedDate === undefined && viewings.size > MAX_VIEWING_COUNT)
    throw new InputError(`A title can have ${MAX_VIEWING_COUNT.toLocaleString('en')} dates at most.`);
  const statements = diffAnnotations({ viewings: entry?.viewings }, { viewings: [...viewings] });
  if (statements.length === 0) return [];
  const isStateRetained = entry && (entry.state !== 'saved' || removedDate !== undefined);
  const feedback: Statement = isStateRetained
    ? createFallback(entry)
    : { field: 'feedback', value: { state: 'seen' }, date: addedDate };
  return writeStatements(context, [...statements, feedback]);
}

/**
 * A title that is not in the library becomes a saved entry. The edit has no undo, because storage drops the versions
 * that it replaces.
 */
export function writeNote(context: EditContext, { text, editorId, replaces }: NoteVersion): StoredEntry[] {
  const entry = findEntry(context);
  if (!entry && !text) return [];
  const note: Statement = { field: 'note', key: editorId, value: text || null, replaces };
  if (!entry)
    return writeStatements(context, [
      note,
      { field: 'feedback', value: { state: 'saved' }, date: formatLocalDate(context.now) },
    ]);
  // One fallback per keystroke would grow the row without bound.
  const fallback = createFallback(entry);
  const lastFallback = collectAssertions(context.rows).findLast(({ field }) => field === 'fallback');
  return writeStatements(context, isJsonEqual(lastFallback?.value, fallback.value) ? [note] : [note, fallback]);
}
