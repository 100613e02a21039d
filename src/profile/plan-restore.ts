import type { MatchedItem, RestorePreview } from '../domain/import.ts';
import { IMPRESSIONS_RECORD } from '../domain/impressions.ts';
import type {
  Assertion,
  Clock,
  Entry,
  ImportLog,
  PersonalData,
  ProfileRecord,
  StoredEntry,
  VersionedRow,
} from '../domain/profile.ts';
import { diffAnnotations, type Annotations } from './annotations.ts';
import { addAssertions, compactRow, getUndoneImportIds, mergeStoredEntries, retractImports } from './assertions.ts';
import { forEachBatched, type BatchOptions } from './batching.ts';
import { getClockTime } from './clock.ts';
import { findCounterparts, listEntryChanges } from './entry-changes.ts';
import { createLinks, getNextEditTime } from './entry-edits.ts';
import { EntryIndex, getEffectiveMetadata, type ItemIdResolver } from './entry-index.ts';
import { EntryTable } from './entry-table.ts';
import { compareJson, isJsonEqual, stripUndefined } from './json.ts';
import { getProfileRows, selectRestoreTarget, type ProfileRows } from './profile-matching.ts';
import { createQuarantineCopy } from './quarantine.ts';
import {
  collectAssertions,
  getAnnotations,
  getMemberIds,
  isEntryEquivalent,
  isSameFeedback,
  selectFeedback,
} from './resolve-entry.ts';

export interface RestoreOptions extends BatchOptions {
  now: number;
  /** Must sort after every clock in the backup and on the device. */
  clock: Clock;
  /** Restores the backup's entries and records even if they were changed or removed locally since. */
  preferBackup?: boolean;
  /** The user confirmed that the backup's default profile is their own. */
  isSameUser?: boolean;
  /** A lower bound of how far the clock of the backup's device is ahead of `now`, in milliseconds. */
  clockSkewMs?: number;
  /** Whether this version can parse a record. One that it cannot is quarantined before it is overwritten. */
  canReadRecord?: (record: ProfileRecord) => boolean;
  /** Resolve local and backup entries to catalog items, to link title variants of one item. */
  getItemId?: ItemIdResolver;
  getBackupItem?: (entryId: string) => MatchedItem | undefined;
}

/** The rows to write. */
export interface RestorePlan extends PersonalData {
  previews: RestorePreview[];
}

type RestoreCounts = Omit<RestorePreview, 'name' | 'isNew'>;

/** Ties are broken by content, so every device selects the same row. */
export function selectLatestRow<Row extends { editedAt: number }>(a: Row, b: Row): Row {
  return (a.editedAt - b.editedAt || compareJson(a, b)) >= 0 ? a : b;
}

/** The rows of `incoming` that are not in `local`, and the results of `merge` that differ from the local row. */
function findChangedRows<Row extends VersionedRow>(
  local: Row[],
  incoming: Row[],
  merge: (a: Row, b: Row) => Row,
): Row[] {
  const localById = new Map(local.map((row) => [row.id, row]));
  return incoming.flatMap((row) => {
    const localRow = localById.get(row.id);
    const merged = localRow ? merge(localRow, row) : row;
    return localRow && isJsonEqual(localRow, merged) ? [] : merged;
  });
}

/** An import that is undone on either side is undone on both. */
function mergeImportLogs(a: ImportLog, b: ImportLog): ImportLog {
  if (a.deleted === b.deleted) return selectLatestRow(a, b);
  return a.deleted ? a : b;
}

function mergeRecords(local: ProfileRecord[], incoming: ProfileRecord[], options: RestoreOptions): ProfileRecord[] {
  const { now, preferBackup, canReadRecord } = options;
  const records = findChangedRows(local, incoming, (localRow, row) =>
    preferBackup && !row.deleted && !isJsonEqual(localRow.value, row.value)
      ? { ...row, editedAt: getNextEditTime(selectLatestRow(localRow, row), now) }
      : selectLatestRow(localRow, row),
  );
  const changedIds = new Set(records.map(({ id }) => id));
  const unreadable = local.filter((row) => changedIds.has(row.id) && !row.deleted && canReadRecord?.(row) === false);
  return [...unreadable.map(createQuarantineCopy).filter(({ id }) => !changedIds.has(id)), ...records];
}

/** The entry tables of a restore. `merged` includes every row in `written`. */
class EntryMerge {
  readonly local = new EntryTable();
  readonly backup = new EntryTable();
  readonly merged = new EntryTable();
  readonly written = new Map<string, StoredEntry>();

  addLocalRow(row: StoredEntry): void {
    this.local.apply([row]);
    this.merged.apply([row]);
  }

  write(row: StoredEntry): void {
    this.written.set(row.id, row);
    this.merged.apply([row]);
  }

  /** Asserts the feedback and `annotations` of `entry` as a manual edit, so that they also win on other devices. */
  reassert(entry: Entry, annotations: Annotations, clock: Clock): void {
    const { id, profileId, state, rating, original, date } = entry;
    const row = this.merged.getRow(id) ?? { id, profileId, assertions: [] };
    const value = stripUndefined({ state, rating, original, clearsRating: state !== 'rated' || undefined });
    const statements = [
      stripUndefined({ field: 'feedback', value, date }),
      ...diffAnnotations(this.merged.getEntry(id) ?? {}, annotations),
    ];
    const assertions = statements.map((statement) => ({ ...statement, clock }));
    this.write(addAssertions(row, assertions, row.work ?? entry.work));
  }
}

/** Links each entry that is new to this device to the local entry for the same item, if there is one. */
async function linkNewEntries(merge: EntryMerge, options: RestoreOptions): Promise<void> {
  const localEntries = merge.local.listEntries().filter(({ id }) => merge.merged.getEntry(id));
  if (localEntries.length === 0) return;
  await options.yieldToEventLoop?.();
  const newEntries: Entry[] = [];
  await forEachBatched(merge.merged.listEntries(), options, (entry) => {
    if (findCounterparts(entry, merge.local).length === 0) newEntries.push(entry);
  });
  if (newEntries.length === 0) return;
  const entryIndex = new EntryIndex();
  await forEachBatched(localEntries, options, (entry) => entryIndex.add(entry, options.getItemId?.(entry.id)));
  await forEachBatched(newEntries, options, (entry) => {
    if (entry.correction === 'none') return;
    const linkedId = entryIndex.claim(getEffectiveMetadata(entry), options.getBackupItem?.(entry.id));
    const [row, linkedEntry] = [merge.merged.getRow(entry.id), linkedId && merge.merged.getEntry(linkedId)];
    if (row && linkedEntry)
      merge.write(addAssertions(row, createLinks(getMemberIds(linkedEntry), true, options.clock)));
  });
}

/** Reasserts each local rating that lost to a concurrent one only because the other device's clock is ahead. */
async function compensateClockSkew(merge: EntryMerge, options: RestoreOptions): Promise<void> {
  const { clockSkewMs = 0, now, clock } = options;
  if (clockSkewMs <= 0) return;
  const getAssertions = (entry: Entry, table: EntryTable): Assertion[] =>
    collectAssertions(getMemberIds(entry).flatMap((id) => table.getRow(id) ?? []));
  for (const { before, after } of await listEntryChanges(merge.local, merge.merged, options)) {
    if (!after || before.state !== 'rated' || isSameFeedback(before, after)) continue;
    const loser = selectFeedback(getAssertions(before, merge.local));
    const winner = selectFeedback(getAssertions(after, merge.merged));
    if (!loser || !winner) continue;
    const isConcurrent = getAssertions(after, merge.backup).every((assertion) => assertion.clock !== loser.clock);
    const localTime = getClockTime(loser.clock);
    const isLater = localTime > getClockTime(winner.clock) - clockSkewMs && localTime <= now;
    if (loser.source === undefined && isConcurrent && isLater) merge.reassert(before, {}, clock);
  }
}

/** Returns the rows to write to `local`. `incoming` must have the same `profileId`. */
export async function mergeProfile(
  local: ProfileRows,
  incoming: ProfileRows,
  options: RestoreOptions,
): Promise<ProfileRows & { counts: RestoreCounts }> {
  const imports = findChangedRows(local.imports, incoming.imports, mergeImportLogs);
  const records = mergeRecords(local.records, incoming.records, options);
  const undoneImportIds = getUndoneImportIds([...local.imports, ...incoming.imports]);

  const merge = new EntryMerge();
  await forEachBatched(local.entries, options, (row) => merge.addLocalRow(row));
  for (const row of retractImports(local.entries, undoneImportIds)) merge.write(row);
  await forEachBatched(incoming.entries, options, (incomingRow) => {
    const localRow = merge.merged.getRow(incomingRow.id);
    const row = localRow && isJsonEqual(localRow, incomingRow) ? localRow : compactRow(incomingRow);
    merge.backup.apply([row]);
    if (row === localRow) return;
    if (localRow) {
      const merged = mergeStoredEntries(localRow, row, undoneImportIds);
      if (!isJsonEqual(localRow, merged)) merge.write(merged);
    } else {
      const added = undoneImportIds.size > 0 ? compactRow(row, undoneImportIds) : row;
      if (added.assertions.length > 0) merge.write(added);
    }
  });
  await linkNewEntries(merge, options);
  await compensateClockSkew(merge, options);

  const counts = { added: 0, unchanged: 0, kept: 0 };
  await forEachBatched(merge.backup.listEntries(), options, (backupEntry) => {
    let entry: Entry | undefined = findCounterparts(backupEntry, merge.merged).at(0);
    if (options.preferBackup && !(entry && isEntryEquivalent(entry, backupEntry))) {
      const clearedFields = Object.keys(entry ? getAnnotations(entry) : {}).map((field) => [field, undefined]);
      merge.reassert(
        backupEntry,
        { ...Object.fromEntries(clearedFields), ...getAnnotations(backupEntry) },
        options.clock,
      );
      entry = merge.merged.getEntry(backupEntry.id);
    }
    const localEntry = entry && findCounterparts(entry, merge.local).at(0);
    if (!entry) counts.kept++;
    else if (!localEntry) counts.added++;
    else if (isEntryEquivalent(localEntry, entry))
      counts[isEntryEquivalent(entry, backupEntry) ? 'unchanged' : 'kept']++;
  });
  const changedEntries = await listEntryChanges(merge.local, merge.merged, options);
  const updated = changedEntries.filter(({ after }) => after).length;
  const removed = changedEntries.length - updated;
  const settingCount = records.filter(({ type }) => type !== IMPRESSIONS_RECORD.type).length;
  return {
    entries: [...merge.written.values()],
    records,
    imports,
    counts: { ...counts, updated, removed, records: settingCount, changedEntries },
  };
}

/** Merges `backup` into `stored`, one profile at a time. */
export async function planRestore(
  stored: PersonalData,
  backup: PersonalData,
  options: RestoreOptions,
): Promise<RestorePlan> {
  const profilePlans: RestorePlan[] = [];
  const targetIds = new Set<string>();
  for (const [index, backupProfile] of backup.profiles.entries()) {
    const target = selectRestoreTarget(backupProfile, backup, stored, options);
    await options.yieldToEventLoop?.();
    // Each plan is made from `stored`, so two plans for one profile would overwrite each other.
    const profile = targetIds.has(target.profile.id)
      ? { ...backupProfile, id: `${options.clock}${index}` }
      : target.profile;
    targetIds.add(profile.id);
    const localRow = stored.profiles.find(({ id }) => id === profile.id);
    const isNew = !localRow || localRow.deleted === true;
    // A restore can undelete a profile, but never deletes one.
    const merged = isNew ? profile : profile.deleted ? localRow : selectLatestRow(localRow, profile);
    const { counts, ...rows } = await mergeProfile(
      getProfileRows(stored, profile.id),
      getProfileRows(backup, backupProfile.id, profile.id),
      options,
    );
    const { possibleOwner } = target;
    const preview = { name: merged.name, isNew, possibleOwner, ...counts };
    profilePlans.push({
      ...rows,
      previews: profile.deleted ? [] : [preview],
      profiles: isJsonEqual(localRow, merged) ? [] : [merged],
    });
  }
  return {
    previews: profilePlans.flatMap((plan) => plan.previews),
    profiles: profilePlans.flatMap((plan) => plan.profiles),
    entries: profilePlans.flatMap((plan) => plan.entries),
    records: profilePlans.flatMap((plan) => plan.records),
    imports: profilePlans.flatMap((plan) => plan.imports),
  };
}
