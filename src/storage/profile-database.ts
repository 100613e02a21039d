import { deleteDB } from 'idb';
import type { LockHeader, LockStatus } from '../domain/lock.ts';
import { DEFAULT_PROFILE, type PersonalData } from '../domain/profile.ts';
import type { ChangeCounters } from './device-state.ts';
import { createPlainRowStore } from './plain-row-store.ts';
import {
  DATA_STORES,
  LOCK_KEY,
  openProfileDatabase,
  PROFILE_DATABASE,
  STORES,
  type ProfileConnection,
} from './profile-schema.ts';
import { ROWS_PER_BATCH, type RowCipher, type RowStore, type Transaction } from './row-store.ts';
import { StorageError, type StorageErrorCode } from './storage-error.ts';
import { createReader, incrementCounters, putChanges, type ChangeSet, type TransactionReader } from './transaction.ts';

export type { ChangeSet, TransactionReader };

/** An open request queued behind another tab's upgrade fires no event, so it is detected by a timeout. */
const BLOCKED_TIMEOUT_MS = 3000;

type Mode = 'readonly' | 'readwrite';
type Operation<Result> = (transaction: Transaction, rowStore: RowStore) => Promise<Result>;

export type DatabaseEvent =
  | { type: 'changed'; changes: Partial<PersonalData>; deviceKeys: string[]; here: boolean }
  /** Rows were deleted, or another tab wrote more rows than are broadcast. */
  | { type: 'stale' }
  | { type: 'erased' }
  /** `mustReload` is set when a tab that had access is locked and has no pending write. */
  | { type: 'lock'; status: LockStatus; mustReload?: true }
  | { type: 'problem'; problem: StorageErrorCode };

/** Entries are broadcast by key, because messages can arrive in any order and an entry has no version to compare. */
type ChannelMessage = DatabaseEvent & { entryKeys?: { id: string; profileId: string }[] };

/**
 * All personal data, shared by all tabs. Catalogs are stored in a separate database. Each transaction first reads the
 * lock header, which decides how it stores rows. While the tab lacks the header's key, reads and writes wait.
 */
export class ProfileDatabase {
  #connection?: Promise<ProfileConnection>;
  readonly #listeners = new Set<(event: DatabaseEvent) => void>();
  readonly #channel = new BroadcastChannel(PROFILE_DATABASE);
  /** During a lock change, holds both the current and the next cipher. */
  #ciphers: RowCipher[] = [];
  #lockStatus?: LockStatus;
  #isLockRequested = false;
  #keyWaiters: (() => void)[] = [];
  /** Resolves when every write that has been requested so far has settled. */
  #writesSettled: Promise<unknown> = Promise.resolve();

  constructor() {
    this.#channel.onmessage = ({ data }) => void this.#handleMessage(data);
  }

  subscribe(listener: (event: DatabaseEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async read<Result>(read: (reader: TransactionReader) => Promise<Result>): Promise<Result> {
    return read(createReader(...(await this.#beginWithRowStore('readonly'))));
  }

  /**
   * The only write path. `change` reads and returns the rows to put within one transaction, so no other tab can
   * interleave. Resolves when the rows are durable; if it rejects, nothing has changed.
   */
  async write<Result extends ChangeSet>(change: (reader: TransactionReader) => Promise<Result>): Promise<Result> {
    const result = await this.#runTransaction(async (transaction, rowStore) => {
      const reader = createReader(transaction, rowStore);
      const countersPromise = transaction.objectStore('device').get('tally') as Promise<ChangeCounters | undefined>;
      const [previousCounters, changes] = await Promise.all([countersPromise, change(reader)]);
      await putChanges(transaction, rowStore, {
        ...changes,
        device: { ...changes.device, tally: incrementCounters(previousCounters, changes) },
      });
      return changes;
    });
    const { profiles, entries, records, imports, deletions, device = {} } = result;
    const changes = { profiles, records, imports };
    const event = { type: 'changed', changes, deviceKeys: Object.keys(device), here: false } as const;
    // An undo of a restore writes older versions of rows, which listeners would ignore.
    this.#emit(deletions ? { type: 'stale' } : { ...event, changes: { ...changes, entries }, here: true });
    const isSmallChange = !deletions && DATA_STORES.every((name) => (result[name]?.length ?? 0) <= ROWS_PER_BATCH);
    const entryKeys = isSmallChange ? entries?.map(({ id, profileId }) => ({ id, profileId })) : undefined;
    this.#channel.postMessage(isSmallChange ? { ...event, entryKeys } : { type: 'stale' });
    return result;
  }

  async readLockHeader(): Promise<LockHeader | undefined> {
    return (await this.#beginTransaction('readonly')).objectStore('lock').get(LOCK_KEY);
  }

  /** Resumes the waiting reads and writes, if `cipher` belongs to the stored lock header. */
  unlock(cipher: RowCipher): Promise<void> {
    this.#ciphers = [cipher];
    this.#isLockRequested = false;
    return this.#refreshLockStatus();
  }

  /** Every tab reports the status `locked` at once, and discards its key after its pending writes have settled. */
  lockAllTabs(): void {
    this.#channel.postMessage({ type: 'lock', status: 'locked' });
    this.#lockTab();
  }

  /** Runs `rewrite`, which must store every row for `nextCipher` and replace the lock header, as one transaction. */
  async changeLock(nextCipher: RowCipher | undefined, rewrite: Operation<void>): Promise<void> {
    if (nextCipher) this.#ciphers.push(nextCipher);
    await this.#runTransaction(rewrite);
    this.#ciphers = this.#ciphers.filter((cipher) => cipher === nextCipher);
    this.#channel.postMessage({ type: 'stale' });
    await this.#refreshLockStatus();
    this.#emit({ type: 'changed', changes: {}, deviceKeys: [], here: true });
  }

  /**
   * Needs no key. Clearing the stores is atomic and cannot be blocked by another tab. Deleting the database then removes
   * its files.
   */
  async erase(): Promise<void> {
    await this.#runTransaction(async (transaction, rowStore) => {
      await Promise.all(STORES.map((name) => transaction.objectStore(name).clear()));
      await putChanges(transaction, rowStore, { profiles: [DEFAULT_PROFILE] });
    }, true);
    await this.#disconnect();
    await new Promise((resolve, reject) => deleteDB(PROFILE_DATABASE, { blocked: resolve }).then(resolve, reject));
    this.#channel.postMessage({ type: 'erased' });
    this.#emit({ type: 'erased' });
  }

  async close(): Promise<void> {
    this.#channel.close();
    await this.#disconnect();
  }

  async #handleMessage({ entryKeys, ...event }: ChannelMessage): Promise<void> {
    if (event.type === 'lock') return this.#lockTab();
    // A locked tab must not retain rows. It only checks whether the lock has been turned off.
    if (this.#lockStatus === 'locked' && event.type !== 'erased')
      return this.#refreshLockStatus().catch(() => undefined);
    if (event.type !== 'changed' || !entryKeys) return this.#emit(event);
    const readEntries = (reader: TransactionReader): Promise<PersonalData['entries']> =>
      Promise.all(
        entryKeys.map(
          async (key) => (await reader.get('entries', key.profileId, key.id)) ?? { ...key, assertions: [] },
        ),
      );
    await this.read(readEntries).then(
      (entries) => this.#emit({ ...event, changes: { ...event.changes, entries } }),
      () => this.#emit({ type: 'stale' }),
    );
  }

  /** Returns undefined if the database is encrypted and this tab lacks the key. */
  async #createRowStore(transaction: Transaction): Promise<RowStore | undefined> {
    const header = await transaction.objectStore('lock').get(LOCK_KEY);
    const cipher = this.#ciphers.find(({ lockId }) => lockId === header?.id);
    this.#isLockRequested &&= header !== undefined;
    this.#setLockStatus(header ? (cipher && !this.#isLockRequested ? 'unlocked' : 'locked') : 'off');
    return header ? cipher?.createRowStore(transaction) : createPlainRowStore(transaction);
  }

  async #refreshLockStatus(): Promise<void> {
    await this.#createRowStore(await this.#beginTransaction('readonly'));
  }

  #setLockStatus(status: LockStatus): void {
    if (status === this.#lockStatus) return;
    if (status === 'locked' && this.#lockStatus) void this.#discardKey();
    this.#lockStatus = status;
    if (status !== 'locked') for (const resolve of this.#keyWaiters.splice(0)) resolve();
    this.#emit({ type: 'lock', status });
  }

  #lockTab(): void {
    if (this.#lockStatus !== 'unlocked') return;
    this.#isLockRequested = true;
    this.#setLockStatus('locked');
  }

  /** If another tab has changed the lock, a pending write settles only after this tab is unlocked. */
  async #discardKey(): Promise<void> {
    for (let settled; settled !== this.#writesSettled;) {
      await (settled = this.#writesSettled);
      // A caller may follow one write with another.
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (this.#lockStatus !== 'locked') return;
    this.#ciphers = [];
    this.#emit({ type: 'lock', status: 'locked', mustReload: true });
  }

  async #beginWithRowStore(mode: Mode, ignoresLock = false): Promise<[Transaction, RowStore]> {
    for (;;) {
      const transaction = await this.#beginTransaction(mode);
      const rowStore = ignoresLock ? createPlainRowStore(transaction) : await this.#createRowStore(transaction);
      if (rowStore) return [transaction, rowStore];
      await new Promise<void>((resolve) => this.#keyWaiters.push(resolve));
    }
  }

  /** Reconnects once if the browser closed the connection without a `close` event, as mobile Safari is reported to. */
  async #beginTransaction(mode: Mode): Promise<Transaction> {
    const begin = (connection: ProfileConnection): Transaction =>
      connection.transaction(STORES, mode, { durability: 'strict' }) as Transaction;
    const connectionPromise = this.#open();
    const connection = await connectionPromise;
    try {
      return begin(connection);
    } catch {
      connection.close();
      if (this.#connection === connectionPromise) this.#connection = undefined;
      return begin(await this.#open());
    }
  }

  #runTransaction<Result>(operation: Operation<Result>, ignoresLock?: boolean): Promise<Result> {
    const result = this.#commitOperation(operation, ignoresLock);
    // The results are discarded, because they hold rows.
    this.#writesSettled = Promise.allSettled([this.#writesSettled, result]).then(() => undefined);
    return result;
  }

  async #commitOperation<Result>(operation: Operation<Result>, ignoresLock?: boolean): Promise<Result> {
    let transaction: Transaction | undefined;
    try {
      let rowStore: RowStore;
      [transaction, rowStore] = await this.#beginWithRowStore('readwrite', ignoresLock);
      const [result] = await Promise.all([operation(transaction, rowStore), transaction.done]);
      return result;
    } catch (error) {
      const cause = transaction?.error ?? error;
      try {
        transaction?.abort();
      } catch {
        // The browser has already aborted the transaction.
      }
      if (!(cause instanceof DOMException)) throw error;
      throw this.#reportError(cause.name === 'QuotaExceededError' ? 'full' : 'failed', cause);
    }
  }

  /** Connects lazily, and reconnects after a failure: some browsers close the connection of a background tab. */
  #open(): Promise<ProfileConnection> {
    if (this.#connection) return this.#connection;
    const blockedTimer = setTimeout(() => this.#reportError('blocked'), BLOCKED_TIMEOUT_MS);
    this.#connection = openProfileDatabase({
      onBlocking: (reason) => {
        void this.#disconnect();
        if (reason === 'upgrade') this.#reportError('newer');
      },
      onTerminated: () => (this.#connection = undefined),
    })
      .catch((error: Error) => {
        this.#connection = undefined;
        const codeByErrorName: Record<string, StorageErrorCode> = { VersionError: 'newer', QuotaExceededError: 'full' };
        throw this.#reportError(codeByErrorName[error.name] ?? 'unavailable', error);
      })
      .finally(() => clearTimeout(blockedTimer));
    return this.#connection;
  }

  async #disconnect(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    (await connection)?.close();
  }

  #reportError(errorCode: StorageErrorCode, cause?: unknown): StorageError {
    this.#emit({ type: 'problem', problem: errorCode });
    return new StorageError(errorCode, { cause });
  }

  #emit(event: DatabaseEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
