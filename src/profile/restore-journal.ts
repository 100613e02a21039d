import type { ItemMetadata } from '../domain/items.ts';
import type { Assertion, Clock, PersonalData, Profile, StoredEntry, VersionedRow } from '../domain/profile.ts';
import { getUndoneImportIds, getWriteClock, withAssertions } from './assertions.ts';
import { serializeCanonicalJson } from './json.ts';

/** How a restore changed one stored entry. It holds a title only if the restore removed that title. */
interface EntryDelta {
  id: string;
  profileId: string;
  /** The write clocks of the row's assertions before the restore. */
  clocks: Clock[];
  dropped: Assertion[];
  work?: ItemMetadata;
}

interface RowDelta<Row> {
  id: string;
  profileId?: string;
  before?: Row;
  /** The `editedAt` that the restore wrote. A row with another value has been edited since. */
  editedAt: number;
}

type ReplacedStore = 'profiles' | 'records' | 'imports';
type RowDeltas = { [Store in ReplacedStore]: RowDelta<PersonalData[Store][number]>[] };

/**
 * What is needed to undo the last restore. It stays on the device: a retraction that other devices merged would delete
 * the assertions there too, where they were made.
 */
export interface RestoreJournal extends RowDeltas {
  clock: Clock;
  restoredAt: number;
  /** The ids of the rows that the restore created, by profile id. */
  addedEntryIds: [profileId: string, ids: string[]][];
  entries: EntryDelta[];
}

export interface RowKey {
  store: ReplacedStore;
  id: string;
  profileId?: string;
}

function indexRows<Row extends { id: string; profileId?: string }>(
  rows: readonly Row[],
): (key: { id: string; profileId?: string }) => Row | undefined {
  const rowsByProfile = new Map(
    [...Map.groupBy(rows, ({ profileId }) => profileId)].map(([profileId, profileRows]) => [
      profileId,
      new Map(profileRows.map((row) => [row.id, row])),
    ]),
  );
  return ({ id, profileId }) => rowsByProfile.get(profileId)?.get(id);
}

function createEntryDelta(before: StoredEntry, after: StoredEntry): EntryDelta {
  const retained = new Set(after.assertions.map(serializeCanonicalJson));
  return {
    id: before.id,
    profileId: before.profileId,
    clocks: before.assertions.map(getWriteClock),
    dropped: before.assertions.filter((assertion) => !retained.has(serializeCanonicalJson(assertion))),
    work: after.work ? undefined : before.work,
  };
}

export function createRestoreJournal(
  stored: PersonalData,
  written: PersonalData,
  clock: Clock,
  restoredAt: number,
): RestoreJournal {
  const createDeltas = <Row extends (Profile | VersionedRow) & { profileId?: string }>(
    storedRows: Row[],
    writtenRows: Row[],
  ): RowDelta<Row>[] => {
    const findRow = indexRows(storedRows);
    return writtenRows.map((row) => ({
      id: row.id,
      profileId: row.profileId,
      before: findRow(row),
      editedAt: row.editedAt,
    }));
  };
  const findEntry = indexRows(stored.entries);
  const addedEntries = written.entries.filter((row) => !findEntry(row));
  return {
    clock,
    restoredAt,
    addedEntryIds: [...Map.groupBy(addedEntries, ({ profileId }) => profileId)].map(([profileId, rows]) => [
      profileId,
      rows.map(({ id }) => id),
    ]),
    entries: written.entries.flatMap((row) => {
      const before = findEntry(row);
      return before ? createEntryDelta(before, row) : [];
    }),
    profiles: createDeltas(stored.profiles, written.profiles),
    records: createDeltas(stored.records, written.records),
    imports: createDeltas(stored.imports, written.imports),
  };
}

/** Drops what the restore added and reinstates what it dropped. Edits and imports made since are retained. */
export function planRestoreUndo(journal: RestoreJournal, stored: PersonalData): PersonalData & { deletions: RowKey[] } {
  const deletions: RowKey[] = [];
  const revertRows = <Row extends Profile | VersionedRow>(
    store: ReplacedStore,
    deltas: RowDelta<Row>[],
    storedRows: Row[],
  ): Row[] => {
    const findRow = indexRows(storedRows);
    const uneditedDeltas = deltas.filter((delta) => findRow(delta)?.editedAt === delta.editedAt);
    for (const { id, profileId, before } of uneditedDeltas) if (!before) deletions.push({ store, id, profileId });
    return uneditedDeltas.flatMap(({ before }) => before ?? []);
  };
  const records = revertRows('records', journal.records, stored.records);
  const imports = revertRows('imports', journal.imports, stored.imports);
  const undoneImportIds = getUndoneImportIds(stored.imports);
  for (const { id, deleted } of imports) if (!deleted) undoneImportIds.delete(id);

  const findEntry = indexRows(stored.entries);
  const addedDeltas = journal.addedEntryIds.flatMap(([profileId, ids]) =>
    ids.map((id): EntryDelta => ({ id, profileId, clocks: [], dropped: [] })),
  );
  const entries = [...journal.entries, ...addedDeltas].map(({ id, profileId, clocks, dropped, work }) => {
    const current = findEntry({ id, profileId });
    const retained = (current?.assertions ?? []).filter(
      (assertion) => getWriteClock(assertion) > journal.clock || clocks.includes(getWriteClock(assertion)),
    );
    return withAssertions({ id, profileId, work: current?.work ?? work }, [...retained, ...dropped], undoneImportIds);
  });

  const findReverted = indexRows(entries);
  const usedProfileIds = new Set(
    stored.entries.filter((row) => (findReverted(row) ?? row).work).map(({ profileId }) => profileId),
  );
  const profileDeltas = journal.profiles.filter(
    ({ id, before }) => (before && !before.deleted) || !usedProfileIds.has(id),
  );
  return { profiles: revertRows('profiles', profileDeltas, stored.profiles), entries, records, imports, deletions };
}
