import type { EntryChange } from '../domain/import.ts';
import type { Entry } from '../domain/profile.ts';
import { forEachBatched, type BatchOptions } from './batching.ts';
import type { EntryTable } from './entry-table.ts';
import { getMemberIds, isEntryEquivalent } from './resolve-entry.ts';

/** The entries of `table` that share a row with `entry`. */
export function findCounterparts(entry: Entry, table: EntryTable): Entry[] {
  if (!entry.linkedIds) {
    const counterpart = table.getEntry(entry.id);
    return counterpart ? [counterpart] : [];
  }
  return [...new Set(getMemberIds(entry).flatMap((id) => table.getEntry(id) ?? []))];
}

/** The entries of `before` that have another value in `after`, or are missing from it. */
export async function listEntryChanges(
  before: EntryTable,
  after: EntryTable,
  options: BatchOptions,
): Promise<EntryChange[]> {
  const changes: EntryChange[] = [];
  await forEachBatched(before.listEntries(), options, (entry) => {
    const counterpart = findCounterparts(entry, after).at(0);
    if (!counterpart || !isEntryEquivalent(entry, counterpart)) changes.push({ before: entry, after: counterpart });
  });
  return changes;
}
