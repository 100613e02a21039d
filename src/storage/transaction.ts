import { unwrap } from 'idb';
import type { LockRecipients } from '../domain/lock.ts';
import type { Clock, PersonalData, Profile, ProfileRecord } from '../domain/profile.ts';
import { formatClock } from '../profile/clock.ts';
import { compareStrings } from '../profile/json.ts';
import type { RestoreJournal, RowKey } from '../profile/restore-journal.ts';
import { NO_CHANGES, type ChangeCounters, type DeviceState } from './device-state.ts';
import type { DataStore, RowAddress, StoredRow } from './envelope.ts';
import { DATA_STORES } from './profile-schema.ts';
import { getPrefixRange, yieldToEventLoop, type RowStore, type RowWrite, type Transaction } from './row-store.ts';

/** A transaction's task may run this long before `yieldToEventLoop` ends it. */
const TIME_SLICE_MS = 10;
const PROFILE_SCOPED_STORES = ['entries', 'records', 'imports'] as const;
const JOURNAL_ADDRESS: RowAddress = { id: '', profileId: '' };
/** Counters that every write updates. They are never encrypted. */
const COUNTER_KEYS = ['tally', 'clockTime'];

type ProfileScopedStore = (typeof PROFILE_SCOPED_STORES)[number];

/** Reads within one transaction. Awaiting anything else while using it commits the transaction. */
export interface TransactionReader {
  get<Store extends ProfileScopedStore>(
    store: Store,
    profileId: string,
    id: string,
  ): Promise<StoredRow<Store> | undefined>;
  getAll<Store extends ProfileScopedStore>(store: Store, profileId: string): Promise<StoredRow<Store>[]>;
  getProfiles(): Promise<Profile[]>;
  getAllData(): Promise<PersonalData>;
  getDeviceState(): Promise<DeviceState>;
  /** Undefined if the database is not encrypted. */
  readonly lockRecipients?: LockRecipients;
  getRestoreJournal(): Promise<RestoreJournal | undefined>;
  /** Returns a clock at or after `minTime`, and after every clock that this device has committed. */
  createClock(minTime: number): Promise<Clock>;
  /** Yields to the event loop at most once per `TIME_SLICE_MS` and, unlike a timer, keeps the transaction open. */
  yieldToEventLoop(): Promise<unknown>;
}

/**
 * Rows to put, and device state values. Putting a profile marked `deleted` deletes all of its rows, and putting an entry
 * without assertions deletes it.
 */
export interface ChangeSet extends Partial<PersonalData> {
  device?: DeviceState;
  /** Rows to delete without a tombstone. */
  deletions?: RowKey[];
  /** `null` deletes the journal. */
  journal?: RestoreJournal | null;
  /** Set if the user did not edit the entries, so that they do not count towards the backup reminder. */
  skipsReminder?: true;
}

export function createReader(transaction: Transaction, rowStore: RowStore): TransactionReader {
  const device = transaction.objectStore('device');
  let lastYieldAt = performance.now();
  async function readRows<Store extends DataStore>(store: Store, profileId?: string): Promise<StoredRow<Store>[]> {
    const rows = await rowStore.getAll(store, profileId);
    // Records are listed in id order, which their hashed keys do not preserve.
    if (store === 'records')
      (rows as ProfileRecord[]).sort((a, b) => compareStrings(a.profileId, b.profileId) || compareStrings(a.id, b.id));
    return rows as StoredRow<Store>[];
  }
  return {
    lockRecipients: rowStore.recipients,
    get: (store, profileId, id) => rowStore.get(store, { id, profileId }) as Promise<never>,
    getAll: readRows,
    getProfiles: () => readRows('profiles'),
    getAllData: async () => ({
      profiles: await readRows('profiles'),
      entries: await readRows('entries'),
      records: await readRows('records'),
      imports: await readRows('imports'),
    }),
    getRestoreJournal: () => rowStore.get('journal', JOURNAL_ADDRESS) as Promise<RestoreJournal | undefined>,
    async createClock(minTime) {
      const previousTime = ((await device.get('clockTime')) as DeviceState['clockTime']) ?? 0;
      const time = Math.max(minTime, previousTime + 1);
      if (unwrap(transaction).mode === 'readwrite') unwrap(device).put(time, 'clockTime');
      return formatClock(time, crypto.getRandomValues(new Uint32Array(1))[0].toString(36));
    },
    async yieldToEventLoop() {
      if (performance.now() - lastYieldAt < TIME_SLICE_MS) return;
      await yieldToEventLoop(transaction);
      lastYieldAt = performance.now();
    },
    async getDeviceState() {
      const [keys, values] = await Promise.all([device.getAllKeys(), device.getAll()]);
      const decodeField = async (key: string, index: number): Promise<[string, unknown]> => [
        key,
        COUNTER_KEYS.includes(key) ? values[index] : await rowStore.decodeDeviceValue(key, values[index]),
      ];
      return Object.fromEntries(await Promise.all(keys.map(decodeField)));
    },
  };
}

export async function putChanges(transaction: Transaction, rowStore: RowStore, changes: ChangeSet): Promise<void> {
  const rawTransaction = unwrap(transaction);
  const { deletions = [], profiles = [], journal, device = {} } = changes;
  for (const name of DATA_STORES) {
    await rowStore.write(name, [
      ...(changes[name] ?? []).map((row): RowWrite =>
        'assertions' in row && !row.assertions.length ? [row] : [row, row],
      ),
      ...deletions.filter(({ store }) => store === name).map((rowKey): RowWrite => [rowKey]),
    ]);
  }
  const deletedProfiles = [
    ...profiles.filter(({ deleted }) => deleted),
    ...deletions.filter(({ store }) => store === 'profiles'),
  ];
  for (const { id } of deletedProfiles) {
    const range = getPrefixRange(await rowStore.getKeyPrefix(id));
    for (const name of PROFILE_SCOPED_STORES) rawTransaction.objectStore(name).delete(range);
  }
  if (journal) await rowStore.write('journal', [[JOURNAL_ADDRESS, journal]]);
  // The journal can hold rows of a deleted profile.
  else if (journal === null || deletedProfiles.length > 0) rawTransaction.objectStore('journal').clear();
  for (const [key, value] of Object.entries(device)) {
    const storedValue = COUNTER_KEYS.includes(key) ? value : await rowStore.encodeDeviceValue(key, value);
    rawTransaction.objectStore('device').put(storedValue, key);
  }
}

export function incrementCounters(counters: ChangeCounters = NO_CHANGES, changes: ChangeSet): ChangeCounters {
  const isBulkWrite = changes.journal !== undefined || Boolean(changes.imports?.length);
  return {
    writes: counters.writes + Number(isBulkWrite || DATA_STORES.some((name) => changes[name]?.length)),
    entries: counters.entries + (changes.skipsReminder ? 0 : (changes.entries?.length ?? 0)),
    bulkWrites: (counters.bulkWrites ?? 0) + Number(isBulkWrite),
  };
}
