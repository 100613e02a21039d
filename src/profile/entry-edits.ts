import type { ItemMetadata } from '../domain/items.ts';
import type { Assertion, Clock, Feedback, StoredEntry } from '../domain/profile.ts';
import { diffAnnotations, type Annotations, type Statement } from './annotations.ts';
import { addAssertions, isManual, withAssertions } from './assertions.ts';
import { canLink } from './entry-table.ts';
import { isJsonEqual, stripUndefined } from './json.ts';
import { createRemoval } from './removals.ts';
import {
  collectAssertions,
  getFeedbackValue,
  isLive,
  isSameFeedback,
  resolveEntry,
  selectFeedback,
  type LiveEntry,
} from './resolve-entry.ts';

/**
 * Returns a time after `previous.editedAt` even if the clock was set back, or a backup came from a device whose clock
 * is ahead.
 */
export function getNextEditTime(previous: { editedAt: number } | undefined, now: number): number {
  return Math.max(now, (previous?.editedAt ?? 0) + 1);
}

/** Formats `time` as YYYY-MM-DD in the local time zone. */
export function formatLocalDate(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A JSON round trip, as in a backup: removes undefined fields and proxies, which IndexedDB cannot clone. */
export function cloneAsJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

/** The input of a manual edit. */
export interface EditContext {
  /** The rows of the edited entry. The first may be a tombstone or empty. */
  rows: StoredEntry[];
  work: ItemMetadata;
  clock: Clock;
  now: number;
}

/** Returns the rows to write, or none if the edit changes nothing. */
export type EntryEdit = (context: EditContext) => StoredEntry[];

export function writeStatements({ rows, work, clock }: EditContext, statements: Statement[]): StoredEntry[] {
  const row = rows.find(isLive) ?? rows[0];
  const assertions = statements.map((statement) => ({ ...statement, clock }));
  return [addAssertions(row, assertions, row.work ?? work)];
}

export function setFeedback(context: EditContext, { state, rating, liked }: Feedback): StoredEntry[] {
  if (state === 'rated' && !(rating !== undefined && rating >= 0 && rating <= 5)) {
    throw new RangeError('A rating is from 0 to 5 stars.');
  }
  const current = selectFeedback(collectAssertions(context.rows));
  const previous = current && getFeedbackValue(current);
  const isRatingCleared = state !== 'rated' && (previous?.state === 'rated' || previous?.clearsRating);
  const value = stripUndefined({
    state,
    rating: state === 'rated' ? rating : undefined,
    clearsRating: isRatingCleared || undefined,
  });
  const isManualFeedback = current?.field === 'feedback' && current.source === undefined;
  if (isManualFeedback && previous && isSameFeedback(previous, value) && liked === undefined) return [];
  // The date of a rating or a `seen` mark is that of the viewing, which a change of opinion does not move.
  const isSameViewing = [state, previous?.state].every((candidate) => candidate === 'rated' || candidate === 'seen');
  const date = (isSameViewing && current?.date) || formatLocalDate(context.now);
  const statements = diffAnnotations({}, { liked });
  return writeStatements(context, [{ field: 'feedback', value, date }, ...statements]);
}

/** The feedback that remains if all other feedback of `entry` is retracted. */
export function createFallback({ state, rating, original, liked, date }: Feedback): Statement {
  return stripUndefined({ field: 'fallback', value: stripUndefined({ state, rating, original, liked }), date });
}

/**
 * Asserts only the difference from `displayed`, the entry as the user saw it, so that a concurrent edit is retained. The
 * fallback retains the entry if the import that added it is undone.
 */
export function setAnnotations(context: EditContext, displayed: Annotations, annotations: Annotations): StoredEntry[] {
  const liveRows = context.rows.filter(isLive);
  if (liveRows.length === 0) return [];
  const entry = resolveEntry(liveRows);
  const statements = diffAnnotations(displayed, annotations);
  const isApplied = (statement: Statement): boolean =>
    diffAnnotations(entry, annotations).every(({ field, key }) => field !== statement.field || key !== statement.key);
  const pending = statements.filter((statement) => !isApplied(statement));
  return pending.length === 0 ? [] : writeStatements(context, [...pending, createFallback(entry)]);
}

export function removeEntry({ rows, clock }: EditContext): StoredEntry[] {
  return rows.filter(isLive).map((row) => addAssertions(row, [createRemoval(row.work, clock)]));
}

/** Returns to `seen`, or to `saved` if the user had only saved it. An entry with only manual ratings is removed. */
export function removeRating(context: EditContext): StoredEntry[] {
  const assertions = collectAssertions(context.rows);
  const current = selectFeedback(assertions);
  if (!current || getFeedbackValue(current).state !== 'rated') return [];
  const others = assertions.filter(
    (assertion) =>
      !['removal', 'retraction', 'fallback', 'link'].includes(assertion.field) &&
      !(assertion.field === 'feedback' && isManual(assertion) && getFeedbackValue(assertion).state === 'rated'),
  );
  if (others.length === 0) return removeEntry(context);
  const wasOnlySaved = others.every(({ value }) => isJsonEqual(value, { state: 'saved' }));
  return setFeedback(context, { state: wasOnlySaved ? 'saved' : 'seen' });
}

export function createLinks(ids: readonly string[], isLinked: boolean, clock: Clock, source?: string): Assertion[] {
  return ids.map((key) => stripUndefined({ field: 'link', key, value: isLinked, source, clock }));
}

export function separateRows({ rows, clock }: EditContext): StoredEntry[] {
  const ids = rows.map(({ id }) => id);
  return rows.slice(1).map((row, index) => addAssertions(row, createLinks(ids.slice(0, index + 1), false, clock)));
}

/**
 * Links `groups`, the rows of entries that match one catalog item, where `canLink` allows. A link that follows from a
 * match correction is retracted with that correction.
 */
export function linkGroups(groups: readonly LiveEntry[][], clock: Clock): StoredEntry[] {
  const findCorrection = (rows: LiveEntry[]): Assertion | undefined =>
    collectAssertions(rows).findLast(({ field }) => field === 'correction');
  const getCorrectionTime = (rows: LiveEntry[]): string => findCorrection(rows)?.clock ?? '';
  const [joined, ...others] = groups.toSorted((a, b) => getCorrectionTime(a).localeCompare(getCorrectionTime(b), 'en'));
  const joinedRows = [...joined];
  return others.flatMap((group) => {
    if (!canLink(joinedRows, group)) return [];
    const correction = findCorrection(group);
    const row = group.find(({ assertions }) => correction && assertions.includes(correction)) ?? group[0];
    const ids = joinedRows.map(({ id }) => id);
    joinedRows.push(...group);
    return addAssertions(row, createLinks(ids, true, clock, correction?.source ?? correction?.clock));
  });
}

/** Retracts the edit made at `editClock` from `current`, and reinstates what that edit removed from `before`. */
export function undoEdit(
  current: StoredEntry,
  before: StoredEntry,
  editClock: Clock,
  clock: Clock,
  undoneImportIds: ReadonlySet<string>,
): StoredEntry {
  const wasRemoval = current.assertions.some(
    (assertion) => assertion.field === 'removal' && assertion.clock === editClock,
  );
  const reinstated = (wasRemoval ? before.assertions : [])
    .filter(({ field }) => field !== 'removal' && field !== 'retraction')
    .map((assertion) => ({ ...assertion, reinstatedAt: clock }));
  const retraction: Assertion = { field: 'retraction', key: editClock, value: true, clock };
  const header = { ...current, work: current.work ?? before.work };
  return withAssertions(header, [...current.assertions, ...reinstated, retraction], undoneImportIds);
}
