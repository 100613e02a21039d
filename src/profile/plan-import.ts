import type { ImportPreview, ImportRow, MergeOutcome } from '../domain/import.ts';
import type { ItemMetadata } from '../domain/items.ts';
import type { Assertion, Clock, ImportLog, StoredEntry } from '../domain/profile.ts';
import { diffAnnotations } from './annotations.ts';
import { addAssertions, retractImports, type FeedbackValue } from './assertions.ts';
import { forEachBatched, type BatchOptions } from './batching.ts';
import { isDateAfterClock } from './clock.ts';
import { findCounterparts, listEntryChanges } from './entry-changes.ts';
import { createLinks, getNextEditTime } from './entry-edits.ts';
import { EntryIndex, type ItemIdResolver } from './entry-index.ts';
import { EntryTable } from './entry-table.ts';
import { computeEntryId } from './identity.ts';
import { stripUndefined } from './json.ts';
import { RemovalIndex } from './removals.ts';
import { getMemberIds, isEntryEquivalent, isLive, isSameFeedback } from './resolve-entry.ts';

/** One profile's stored rows, including tombstones and undone imports. */
export interface StoredProfileRows {
  profileId: string;
  entries: readonly StoredEntry[];
  imports: readonly ImportLog[];
}

export interface ImportPlan {
  preview: ImportPreview;
  entries: StoredEntry[];
  /** The import's log, or an empty array if the import changes nothing. */
  imports: ImportLog[];
}

interface ImportPlanOptions extends BatchOptions {
  source: string;
  now: number;
  /** Also the id of the import. */
  clock: Clock;
  getItemId?: ItemIdResolver;
}

/** The preview and the commit plan the same rows, and hashing is the slowest step. */
const entryIdCache = new WeakMap<ItemMetadata, string>();

function getEntryId(work: ItemMetadata): string {
  const id = entryIdCache.get(work) ?? computeEntryId(work);
  entryIdCache.set(work, id);
  return id;
}

function createAssertions(row: ImportRow, rowIndex: number | undefined, clock: Clock): Assertion[] {
  const { isExplicit, state, rating, original, date, liked, tags, correction, rejected, setAside } = row;
  const annotations = { liked, tags, correction, rejected, setAside };
  const value: FeedbackValue = stripUndefined({ state, rating, original });
  if (isExplicit && state !== 'rated') value.clearsRating = true;
  // A row that was edited by hand also states the absence of a like.
  const previous = isExplicit && !liked ? { liked: true } : {};
  const statements = [{ field: 'feedback', value, date, index: rowIndex }, ...diffAnnotations(previous, annotations)];
  // Even a row that was edited by hand neither restores a removed viewing nor replaces a note.
  const diaryStatements = diffAnnotations({}, { viewings: row.viewings, note: row.note });
  return [...statements.map((statement) => ({ ...statement, isExplicit })), ...diaryStatements].map((statement) =>
    stripUndefined({ ...statement, source: clock, clock }),
  );
}

/** Returns the rows to write by id, and the id for each import row, or undefined if the user has removed its item. */
async function assertRows(
  rows: readonly ImportRow[],
  stored: StoredProfileRows,
  table: EntryTable,
  options: ImportPlanOptions,
): Promise<{ written: Map<string, StoredEntry>; rowIds: (string | undefined)[] }> {
  const { clock, getItemId } = options;
  const entryIndex = new EntryIndex();
  await forEachBatched(table.listEntries(), options, (entry) => entryIndex.add(entry, getItemId?.(entry.id)));
  const removals = new RemovalIndex(stored.entries);
  const written = new Map<string, StoredEntry>();
  const rowIds: (string | undefined)[] = rows.map(() => undefined);
  await forEachBatched(rows, options, (row, rowIndex) => {
    const { work, item } = row;
    const id = getEntryId(work);
    const previous = written.get(id) ?? table.getRow(id) ?? { id, profileId: stored.profileId, assertions: [] };
    const assertions = createAssertions(row, written.has(id) ? rowIndex : undefined, clock);
    if (!isLive(previous)) {
      const removal = removals.find(id, work) ?? (item && removals.find(id, item.work));
      const isRemoved =
        removal &&
        !row.isExplicit &&
        ![row.date, row.viewings?.at(-1)].some((date) => isDateAfterClock(date, removal.clock));
      const linkedId = entryIndex.claim(work, item, isRemoved ? undefined : id);
      if (linkedId === undefined && isRemoved) return;
      if (linkedId !== undefined) {
        const linkedEntry = table.getEntry(linkedId);
        assertions.push(...createLinks(linkedEntry ? getMemberIds(linkedEntry) : [linkedId], true, clock, clock));
      }
    }
    written.set(id, addAssertions(previous, assertions, previous.work ?? stripUndefined(work)));
    rowIds[rowIndex] = id;
  });
  return { written, rowIds };
}

/** Every row is asserted, even if it changes nothing now, so that it remains when another import is undone. */
export async function planImport(
  rows: readonly ImportRow[],
  stored: StoredProfileRows,
  options: ImportPlanOptions,
): Promise<ImportPlan> {
  const { source, now, clock } = options;
  const [before, after] = [new EntryTable(), new EntryTable()];
  await forEachBatched(stored.entries, options, (row) => [before, after].forEach((table) => table.apply([row])));
  const { written, rowIds } = await assertRows(rows, stored, before, options);
  const entries = [...written.values()];
  await forEachBatched(entries, options, (row) => after.apply([row]));

  const countedIds = new Set<string>();
  const classifyRow = (row: ImportRow, id: string | undefined): MergeOutcome => {
    const entry = id === undefined ? undefined : after.getEntry(id);
    if (!entry) return 'kept';
    if (countedIds.has(entry.id)) return 'unchanged';
    countedIds.add(entry.id);
    const counterparts = findCounterparts(entry, before);
    if (counterparts.length === 0) return 'added';
    if (!counterparts.every((counterpart) => isEntryEquivalent(counterpart, entry))) return 'updated';
    return isSameFeedback(entry, row) ? 'unchanged' : 'kept';
  };
  const changedEntries = await listEntryChanges(before, after, options);
  const preview: ImportPreview = { added: 0, updated: 0, unchanged: 0, kept: 0, outcomes: [], changedEntries };
  await forEachBatched(rows, options, (row, index) => {
    const outcome = classifyRow(row, rowIds[index]);
    preview.outcomes.push(outcome);
    preview[outcome]++;
  });

  const { added, updated } = preview;
  if (added + updated === 0) return { preview, entries: [], imports: [] };
  const log = { id: clock, profileId: stored.profileId, editedAt: now, source, importedAt: now, added, updated };
  return { preview, entries, imports: [log] };
}

/** Retracts the import's assertions. Manual edits and other imports are retained. */
export function planImportUndo(importId: string, stored: StoredProfileRows, now: number): Omit<ImportPlan, 'preview'> {
  return {
    entries: retractImports(stored.entries, new Set([importId])),
    imports: stored.imports
      .filter((log) => log.id === importId && !log.deleted)
      .map((log) => ({ ...log, deleted: true, editedAt: getNextEditTime(log, now) })),
  };
}
