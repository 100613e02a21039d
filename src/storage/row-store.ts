import type { IDBPTransaction } from 'idb';
import type { LockRecipients } from '../domain/lock.ts';
import type { RowAddress, RowStoreName } from './envelope.ts';
import type { ProfileSchema, STORES } from './profile-schema.ts';

/** The event loop can render after each batch. */
export const ROWS_PER_BATCH = 500;

export type Transaction = IDBPTransaction<ProfileSchema, typeof STORES, 'readwrite'>;

/** An undefined `row` deletes the row at `address`. */
export type RowWrite = [address: RowAddress, row?: unknown];

/** Maps rows to stored values within one transaction. Every promise resolves while the transaction is active. */
export interface RowStore {
  /** Undefined if the rows are not encrypted. */
  recipients?: LockRecipients;
  get(store: RowStoreName, address: RowAddress): Promise<unknown>;
  /** Sorted by profile id and then by id, except for `records`, whose order is unspecified. */
  getAll(store: RowStoreName, profileId?: string): Promise<unknown[]>;
  write(store: RowStoreName, writes: RowWrite[]): Promise<void>;
  /** The first part of the stored keys of the rows of `profileId`. */
  getKeyPrefix(profileId: string): Promise<string>;
  encodeDeviceValue(key: string, value: unknown): Promise<unknown>;
  decodeDeviceValue(key: string, storedValue: unknown): Promise<unknown>;
}

/** Creates the `RowStore` of a database that is encrypted under the lock `lockId`. */
export interface RowCipher {
  lockId: string;
  createRowStore(transaction: Transaction): RowStore;
}

/** An array key sorts after every string, so this range covers exactly the keys that start with `prefix`. */
export function getPrefixRange(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound([prefix], [prefix, []]);
}

/** Unlike a timer, a request keeps `transaction` open. */
export function yieldToEventLoop(transaction: Transaction): Promise<unknown> {
  return transaction.objectStore('device').get('');
}
