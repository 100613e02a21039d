import { openDB } from 'idb';
import { onTestFinished, vi } from 'vitest';
import { Library } from '../../../src/app/services/library.svelte.ts';
import { createLock } from '../../../src/formats/lock/lock-header.ts';
import { createPassphraseKeyPair, generateKeyPair } from '../../../src/formats/lock/locked-file.ts';
import { changeLock } from '../../../src/storage/change-lock.ts';
import { createRowCipher } from '../../../src/storage/encrypted-row-store.ts';
import { ProfileDatabase } from '../../../src/storage/profile-database.ts';
import { PROFILE_DATABASE } from '../../../src/storage/profile-schema.ts';

export const PASSPHRASE = 'correct horse é';
export const recoveryKeyPair = await generateKeyPair();
export const recipients = {
  passphrase: await createPassphraseKeyPair(PASSPHRASE),
  recovery: recoveryKeyPair.recipient,
};

/** Turns the lock on, or replaces the lock `currentLockId`. Returns the new lock's secrets. */
export async function enableLock(library, currentLockId?: string) {
  const lock = await createLock({ recipients });
  await changeLock(library.database, currentLockId, lock);
  return lock.secrets;
}

export async function openLockedTab() {
  const library = new Library(new ProfileDatabase());
  onTestFinished(() => library.database.close());
  await waitForLockStatus(library, 'locked');
  return library;
}

export function waitForLockStatus(library, status: string) {
  return vi.waitUntil(() => library.lockStatus === status, { timeout: 30_000, interval: 5 });
}

export async function unlockTab(library, secrets) {
  await library.database.unlock(await createRowCipher(secrets));
  await library.whenReady;
  return library;
}

export async function withRawDatabase(operation) {
  const database = await openDB(PROFILE_DATABASE);
  try {
    return await operation(database);
  } finally {
    database.close();
  }
}

/** Returns every key and value of the profile database as text, with binary values decoded as Latin-1. */
export function dumpRawText(): Promise<string> {
  return withRawDatabase(async (database) => {
    const stores = [];
    for (const name of database.objectStoreNames)
      stores.push(await database.getAllKeys(name), await database.getAll(name));
    return JSON.stringify(stores, (_key, value) =>
      value instanceof ArrayBuffer ? Buffer.from(value).toString('latin1') : value,
    );
  });
}
