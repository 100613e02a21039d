import type { Lock } from '../domain/lock.ts';
import { InputError } from '../util/errors.ts';
import { createRowCipher } from './encrypted-row-store.ts';
import { createPlainRowStore } from './plain-row-store.ts';
import type { ProfileDatabase } from './profile-database.ts';
import { LOCK_KEY, STORES } from './profile-schema.ts';
import { createReader, incrementCounters, putChanges } from './transaction.ts';

/**
 * In one transaction, stores every row again under `nextLock`, or as plaintext if it is undefined. Throws and changes
 * nothing unless the id of the stored lock is `currentLockId`.
 */
export async function changeLock(
  database: ProfileDatabase,
  currentLockId: string | undefined,
  nextLock: Lock | undefined,
): Promise<void> {
  const nextCipher = nextLock && (await createRowCipher(nextLock.secrets));
  await database.changeLock(nextCipher, async (transaction, rowStore) => {
    const lockStore = transaction.objectStore('lock');
    if ((await lockStore.get(LOCK_KEY))?.id !== currentLockId) {
      throw new InputError('The lock was just changed in another tab, so this change was not made.');
    }
    const reader = createReader(transaction, rowStore);
    const data = await reader.getAllData();
    const journal = await reader.getRestoreJournal();
    const device = await reader.getDeviceState();
    await Promise.all(STORES.map((name) => transaction.objectStore(name).clear()));
    // Counting a bulk write makes the automatic backup start a new file.
    const tally = incrementCounters(device.tally, { journal: null });
    const nextRowStore = nextCipher?.createRowStore(transaction) ?? createPlainRowStore(transaction);
    await putChanges(transaction, nextRowStore, { ...data, journal, device: { ...device, tally } });
    if (nextLock) await lockStore.put(nextLock.header, LOCK_KEY);
  });
}
