import { openDB, unwrap, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import type { LockHeader } from '../domain/lock.ts';
import { DEFAULT_PROFILE } from '../domain/profile.ts';
import { getLatestClockTime } from '../profile/clock.ts';
import { migrateDataV1, type PersonalDataV1 } from '../profile/migrate-v1.ts';
import { createEnvelope, getEnvelopeKey, type Envelope, type EnvelopeKey, type RowStoreName } from './envelope.ts';

export const PROFILE_DATABASE = 'hushpick-profile';
export const DATA_STORES = ['profiles', 'entries', 'records', 'imports'] as const;
export const STORES = [...DATA_STORES, 'journal' as const, 'device' as const, 'lock' as const];
export const LOCK_KEY = 'header';

/** `journal` has at most one row, and is excluded from backups. */
type RowStores = Record<RowStoreName, { key: EnvelopeKey; value: Envelope<unknown> }>;

export interface ProfileSchema extends DBSchema, RowStores {
  /** Has a row exactly if the other stores are encrypted. */
  lock: { key: typeof LOCK_KEY; value: LockHeader };
  /** The fields of `DeviceState`, keyed by name. */
  device: { key: string; value: unknown };
}

export type ProfileConnection = IDBPDatabase<ProfileSchema>;

type UpgradeTransaction = IDBPTransaction<unknown, string[], 'versionchange'>;

/**
 * Migration n upgrades the database from version n to n + 1. Append new migrations, and never change a released one.
 * All run in one transaction, so they may await only its requests.
 */
const MIGRATIONS: ((database: IDBPDatabase, transaction: UpgradeTransaction) => Promise<void>)[] = [
  async (database, transaction) => {
    database.createObjectStore('profiles', { keyPath: 'id' });
    for (const store of ['entries', 'records', 'imports'] as const) {
      database.createObjectStore(store, { keyPath: ['profileId', 'id'] });
    }
    database.createObjectStore('device');
    await transaction.objectStore('profiles').put(DEFAULT_PROFILE);
  },
  async (database, transaction) => {
    const [profiles, entries, records, imports] = await Promise.all(
      DATA_STORES.map((name) => transaction.objectStore(name).getAll()),
    );
    const data = migrateDataV1({ profiles, entries, records, imports } as PersonalDataV1);
    const keyPath = ['profileId', 'key'];
    for (const name of DATA_STORES) {
      database.deleteObjectStore(name);
      const store = unwrap(database.createObjectStore(name, { keyPath }));
      for (const row of data[name]) store.put(createEnvelope(getEnvelopeKey(name, row), row));
    }
    database.createObjectStore('journal', { keyPath });
    await transaction.objectStore('device').put(getLatestClockTime(data), 'clockTime');
  },
  // The new version number also stops tabs of older versions, which would write plaintext into an encrypted database.
  async (database) => void database.createObjectStore('lock'),
];

async function runMigrations(transaction: UpgradeTransaction, oldVersion: number): Promise<void> {
  // The open request reports a failure.
  transaction.done.catch(() => undefined);
  try {
    for (const migrate of MIGRATIONS.slice(oldVersion)) await migrate(transaction.db, transaction);
  } catch {
    // An exception in asynchronous code does not abort the transaction, which would commit a partial migration.
    if (!transaction.error) transaction.abort();
  }
}

export interface ConnectionEvents {
  /** Another tab requested an upgrade or deletion of the database. The handler must close the connection. */
  onBlocking(reason: 'upgrade' | 'delete'): void;
  /** The browser closed the connection. */
  onTerminated(): void;
}

export async function openProfileDatabase(events: ConnectionEvents): Promise<ProfileConnection> {
  return openDB<ProfileSchema>(PROFILE_DATABASE, MIGRATIONS.length, {
    upgrade: (_database, oldVersion, _newVersion, transaction) =>
      void runMigrations(transaction as unknown as UpgradeTransaction, oldVersion),
    blocking: (_version, requestedVersion) => events.onBlocking(requestedVersion === null ? 'delete' : 'upgrade'),
    terminated: events.onTerminated,
  });
}
