import type { ItemMetadata } from '../domain/items.ts';
import type { Assertion, Clock, Feedback, ImportLog, StoredEntry } from '../domain/profile.ts';
import { compareJson, compareStrings, isJsonEqual, serializeCanonicalJson } from './json.ts';
import { isNote, isNoteReplaced } from './notes.ts';

/** The value of a `feedback` assertion. */
export interface FeedbackValue extends Pick<Feedback, 'state' | 'rating' | 'original'> {
  /** The user replaced a rating with this state. Without it, a rating outranks `seen` and `saved`. */
  clearsRating?: true;
}

const NO_IMPORTS: ReadonlySet<string> = new Set();

export function isManual({ source, isExplicit }: Assertion): boolean {
  return source === undefined || isExplicit === true;
}

export function getWriteClock({ clock, reinstatedAt }: Assertion): Clock {
  return reinstatedAt ?? clock;
}

export function compareAssertions(a: Assertion, b: Assertion): number {
  return (
    compareStrings(a.clock, b.clock) ||
    (a.index ?? 0) - (b.index ?? 0) ||
    compareStrings(a.field, b.field) ||
    compareJson(a, b)
  );
}

export function getUndoneImportIds(imports: readonly ImportLog[]): Set<string> {
  return new Set(imports.filter((log) => log.deleted).map((log) => log.id));
}

/**
 * Returns `row` with `assertions`, except those that are retracted, removed, from an undone import or a replaced
 * version of a note. Each of the causes is permanent, so dropping them early gives the same result in any order of merging.
 */
export function withAssertions(
  { id, profileId, work }: Omit<StoredEntry, 'assertions'>,
  assertions: readonly Assertion[],
  undoneImportIds = NO_IMPORTS,
): StoredEntry {
  let removedAt = '';
  const retractedClocks: (string | undefined)[] = [];
  for (const { field, key = '', clock } of assertions) {
    if (field === 'removal' && clock > removedAt) removedAt = clock;
    if (field === 'retraction') retractedClocks.push(key);
  }
  const retained = assertions.filter((assertion) => {
    const { field, clock, source } = assertion;
    if (field === 'retraction') return true;
    if (getWriteClock(assertion) < removedAt) return false;
    if (field === 'removal') return true;
    if (isNote(assertion) && assertion.replaces) {
      // Only a version with `replaces` cannot be retracted. A removal that drops a later one also drops this one.
      const laterAssertions = assertions.filter(
        (other) => other.replaces && getWriteClock(other) > getWriteClock(assertion),
      );
      if (isNoteReplaced(assertion, laterAssertions)) return false;
    }
    if (source !== undefined && (undoneImportIds.has(source) || retractedClocks.includes(source))) return false;
    return !retractedClocks.includes(clock);
  });
  if (retained.length > 1) retained.sort(compareAssertions);
  const isLive = work !== undefined && retained.some(({ field }) => field === 'feedback' || field === 'fallback');
  return isLive ? { id, profileId, work, assertions: retained } : { id, profileId, assertions: retained };
}

/** Like `withAssertions` with the row's own assertions, but returns `row` itself if that changes nothing. */
export function compactRow(row: StoredEntry, undoneImportIds = NO_IMPORTS): StoredEntry {
  const compacted = withAssertions(row, row.assertions, undoneImportIds);
  return isJsonEqual(compacted, row) ? row : compacted;
}

export function addAssertions(row: StoredEntry, assertions: readonly Assertion[], work = row.work): StoredEntry {
  return withAssertions({ id: row.id, profileId: row.profileId, work }, [...row.assertions, ...assertions]);
}

/** Metadata with one id can differ in optional fields. The longer one is retained. */
function selectMetadata(a: ItemMetadata | undefined, b: ItemMetadata | undefined): ItemMetadata | undefined {
  if (!a || !b) return a ?? b;
  return (JSON.stringify(a).length - JSON.stringify(b).length || compareJson(a, b)) >= 0 ? a : b;
}

/** Set union: commutative, associative and idempotent. */
export function mergeStoredEntries(a: StoredEntry, b: StoredEntry, undoneImportIds = NO_IMPORTS): StoredEntry {
  const union = new Map([...a.assertions, ...b.assertions].map((value) => [serializeCanonicalJson(value), value]));
  return withAssertions({ ...a, work: selectMetadata(a.work, b.work) }, [...union.values()], undoneImportIds);
}

/** Returns the rows that lose an assertion to `undoneImportIds`, without those assertions. */
export function retractImports(rows: Iterable<StoredEntry>, undoneImportIds: ReadonlySet<string>): StoredEntry[] {
  return [...rows]
    .filter((row) => row.assertions.some(({ source }) => source !== undefined && undoneImportIds.has(source)))
    .map((row) => withAssertions(row, row.assertions, undoneImportIds));
}
