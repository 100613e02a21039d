import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { ItemMetadata } from '../../domain/items.ts';
import type { LockStatus } from '../../domain/lock.ts';
import {
  DEFAULT_PROFILE,
  type Entry,
  type ImportLog,
  type Profile,
  type ProfileRecord,
  type StoredEntry,
} from '../../domain/profile.ts';
import type { RecordType } from '../../domain/record-type.ts';
import type { BatchOptions } from '../../profile/batching.ts';
import { EntryTable } from '../../profile/entry-table.ts';
import { compareStrings } from '../../profile/json.ts';
import { isUnreadable } from '../../profile/quarantine.ts';
import { getMemberIds } from '../../profile/resolve-entry.ts';
import type { DatabaseEvent, ProfileDatabase } from '../../storage/profile-database.ts';
import { StorageError, type StorageErrorCode } from '../../storage/storage-error.ts';
import { LiveRows } from './live-rows.svelte.ts';
import { findUnreadableRecords, Records, type Commit, type UnreadableRecord } from './records.ts';

export interface EntryChanges {
  /** Whether `entries` is the whole library and replaces the listener's copy. */
  reset: boolean;
  /** If `reset` is false, includes removed entries, marked `deleted`. */
  entries: readonly Entry[];
}

/** The result of applying `rows` to the table as it was at `revision`. */
interface PreparedTable {
  rows: readonly StoredEntry[];
  revision: number;
  table: EntryTable;
  changedEntries: Entry[];
}

/** Applying more rows than this at once would block the main thread. */
const MAX_UNPREPARED_ROW_COUNT = 1000;

/** The committed state of the active profile. An edit from any tab appears only after its transaction commits. */
export class ProfileState {
  readonly database: ProfileDatabase;
  /** Resolves when `isReady` becomes true. */
  readonly whenReady: Promise<void>;
  /** Whether the first load has finished. If it failed, `storageError` is set and the library is empty. */
  isReady = $state(false);
  profiles: readonly Profile[] = $state.raw([DEFAULT_PROFILE]);
  profileId = $state(DEFAULT_PROFILE.id);
  /** The last storage error. Cleared by a successful write. */
  storageError: StorageErrorCode | undefined = $state();
  /** Undefined until the database has opened. While it is `locked`, reads and writes wait. */
  lockStatus: LockStatus | undefined = $state();

  readonly now: () => number;
  #table = new EntryTable();
  #preparedTable?: PreparedTable;
  /** One signal for all entries, since a library may hold 20,000. */
  #tableRevision = $state(0);
  readonly #entries: readonly Entry[] = $derived(this.#getTrackedTable().listEntries());
  readonly #records = new LiveRows<ProfileRecord>(({ type }) => this.#recordTypes.get(type)?.isUntracked);
  readonly #imports = new LiveRows<ImportLog>();
  readonly #recordTypes = new SvelteMap<string, RecordType<unknown>>();
  #listeners: ((changes: EntryChanges) => void)[] = [];
  #isLoaded = false;
  #pendingWriteCount = $state(0);
  #lastWriteStatus: 'idle' | 'saved' | 'failed' = $state('idle');

  constructor(database: ProfileDatabase, now: () => number = Date.now) {
    this.database = database;
    this.now = now;
    database.subscribe((event) => this.#handleDatabaseEvent(event));
    this.whenReady = this.#load();
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** The imports that have not been undone. */
  get imports(): readonly ImportLog[] {
    return this.#imports.all;
  }

  /** A record is validated only once `getRecords` has been called with its type, since features load lazily. */
  get unreadableRecords(): UnreadableRecord[] {
    return findUnreadableRecords(this.#records.all, this.#recordTypes);
  }

  get saveStatus(): 'idle' | 'saving' | 'saved' | 'failed' {
    return this.#pendingWriteCount > 0 ? 'saving' : this.#lastWriteStatus;
  }

  /** `id` can also be one of the entry's `linkedIds`. */
  getEntry(id: string): Entry | undefined {
    return this.#getTrackedTable().getEntry(id);
  }

  getRow(id: string): StoredEntry | undefined {
    return this.#getTrackedTable().getRow(id);
  }

  /** The stored rows that are shown as `entry`. */
  getRows(entry: Entry): StoredEntry[] {
    return getMemberIds(entry).flatMap((id) => this.getRow(id) ?? []);
  }

  getLinkedWorks(entry: Entry): ItemMetadata[] {
    return this.getRows(entry).flatMap(({ work }) => work ?? []);
  }

  /** False also if `getRecords` has not been called with the record's type. */
  canReadRecord(record: ProfileRecord): boolean {
    const recordType = this.#recordTypes.get(record.type);
    return recordType !== undefined && !isUnreadable(record, recordType);
  }

  /** Calls `listener` with the whole library as soon as it is loaded, then after each commit. */
  subscribe(listener: (changes: EntryChanges) => void): () => void {
    this.#listeners = [...this.#listeners, listener];
    if (this.isReady) listener({ reset: true, entries: this.entries });
    return () => (this.#listeners = this.#listeners.filter((other) => other !== listener));
  }

  getRecords<Value>(type: RecordType<Value>): Records<Value> {
    // `untrack` permits the write when the caller is a `$derived` expression.
    untrack(() => this.#recordTypes.set(type.type, type));
    return new Records(type, this.#records, this.commit);
  }

  async switchProfile(id: string): Promise<void> {
    await this.commit(async () => ({ device: { activeProfile: id } }));
    await this.#load();
  }

  readonly commit: Commit = async (transaction) => {
    await this.whenReady;
    const { profileId } = this;
    this.#pendingWriteCount++;
    try {
      const result = await this.database.write(async (reader) => {
        const changes = await transaction(reader, profileId, this.now());
        if (changes.entries && changes.entries.length > MAX_UNPREPARED_ROW_COUNT && !changes.deletions)
          await this.#prepareTable(changes.entries, reader);
        return changes;
      });
      this.#lastWriteStatus = 'saved';
      this.storageError = undefined;
      if (!this.#isLoaded || result.deletions) await this.#load();
      return result;
    } catch (error) {
      this.#lastWriteStatus = 'failed';
      throw error;
    } finally {
      if (--this.#pendingWriteCount === 0) this.#preparedTable = undefined;
    }
  };

  #getTrackedTable(): EntryTable {
    void this.#tableRevision;
    return this.#table;
  }

  #filterActiveProfile<Row extends { profileId: string }>(rows: readonly Row[] = []): Row[] {
    return rows.filter((row) => row.profileId === this.profileId);
  }

  /** Applies `rows` to a clone of the table, which replaces it once they are committed. */
  async #prepareTable(rows: readonly StoredEntry[], options: BatchOptions): Promise<void> {
    const [revision, table] = [this.#tableRevision, this.#table.clone()];
    const changedEntries = await table.applyBatched(this.#filterActiveProfile(rows), options);
    this.#preparedTable = { rows, revision, table, changedEntries };
  }

  #applyRows(rows: readonly StoredEntry[] = []): Entry[] {
    const prepared = this.#preparedTable;
    if (prepared?.rows !== rows || prepared.revision !== this.#tableRevision)
      return this.#table.apply(this.#filterActiveProfile(rows));
    this.#table = prepared.table;
    return prepared.changedEntries;
  }

  async #load(): Promise<void> {
    try {
      await this.database.read(async (reader) => {
        const [stored, { activeProfile }] = await Promise.all([reader.getProfiles(), reader.getDeviceState()]);
        const profiles = stored.filter((profile) => !profile.deleted);
        const { id } = profiles.find((profile) => profile.id === activeProfile) ?? DEFAULT_PROFILE;
        const [entries, records, imports] = await Promise.all([
          reader.getAll('entries', id),
          reader.getAll('records', id),
          reader.getAll('imports', id),
        ]);
        const table = new EntryTable();
        // Storage returns entries in hash order, which exports would otherwise show.
        await table.applyBatched(
          entries.sort((a, b) => compareStrings(a.work?.title ?? '', b.work?.title ?? '')),
          reader,
        );
        this.profiles = profiles;
        this.profileId = id;
        this.#table = table;
        this.#tableRevision++;
        this.#records.replace(records);
        this.#imports.replace(imports);
      });
      this.#isLoaded = true;
      this.storageError = undefined;
    } catch (error) {
      this.storageError ??= error instanceof StorageError ? error.code : 'unavailable';
    }
    this.isReady = true;
    this.#notifyListeners({ reset: true, entries: this.entries });
  }

  #handleDatabaseEvent(event: DatabaseEvent): void {
    if (event.type === 'problem') {
      this.storageError = event.problem;
    } else if (event.type === 'lock') {
      // A locked tab receives no changes.
      if (this.isReady && this.lockStatus === 'locked' && event.status !== 'locked') void this.#load();
      this.lockStatus = event.status;
    } else if (event.type !== 'changed' || (!event.here && event.deviceKeys.includes('activeProfile'))) {
      void this.#load();
    } else {
      this.#records.apply(this.#filterActiveProfile(event.changes.records));
      this.#imports.apply(this.#filterActiveProfile(event.changes.imports));
      const entries = this.#applyRows(event.changes.entries);
      if (entries.length > 0) {
        this.#tableRevision++;
        this.#notifyListeners({ reset: false, entries });
      }
      if (event.changes.profiles?.length) void this.#load();
    }
  }

  #notifyListeners(changes: EntryChanges): void {
    for (const listener of this.#listeners) listener(changes);
  }
}
