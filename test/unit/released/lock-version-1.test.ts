import { Decrypter } from 'age-encryption';
import { IDBFactory } from 'fake-indexeddb';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBackup } from '../../../src/formats/backup/backup-file.ts';
import { openLock } from '../../../src/formats/lock/lock-header.ts';
import { createPassphraseKeyPair } from '../../../src/formats/lock/locked-file.ts';
import { loadDatabaseDump, readProfileFixture } from '../../support/database-dump.ts';
import { readStoredData } from '../profile/helpers.ts';
import { openLockedTab, PASSPHRASE, recoveryKeyPair, unlockTab } from '../storage/lock-helpers.ts';

const backupText = readProfileFixture('assertions-backup-v2.json');
const { format, version, createdAt, ...expectedRows } = JSON.parse(backupText);
const recoveryKey = readProfileFixture('locked-recovery-key.txt').trim();
const lockedBackup = readFileSync(new URL('../../fixtures/profile/locked-backup-v2.json.age', import.meta.url));
const databaseDump = readProfileFixture('locked-database-v3.json');
const header = JSON.parse(databaseDump).stores.lock.rows[0].value;

test.each([
  ['its passphrase, with a decomposed accent', PASSPHRASE.normalize('NFD')],
  ['its recovery key, in lower case with spaces', ` ${recoveryKey.toLowerCase().replace(/.{6}/g, '$& ')}\n`],
])('a version 1 lock opens its database and its backup with %s', async (_name, secret) => {
  globalThis.indexedDB = new IDBFactory();
  await loadDatabaseDump(databaseDump);
  const library = await openLockedTab();
  await unlockTab(library, await openLock({ header: await library.database.readLockHeader(), secret }));
  expect(await readStoredData(library)).toEqual(expectedRows);
  expect(await library.database.read((reader) => reader.getDeviceState())).toMatchObject({ idleTimeoutMinutes: 5 });
  expect(await library.database.read((reader) => reader.getRestoreJournal())).toHaveProperty('addedEntryIds');
  expect(await readBackup(new Blob([lockedBackup]), secret)).toEqual({ createdAt, ...expectedRows });
});

test('a locked backup is a standard age file for the recovery key', async () => {
  const decrypter = new Decrypter();
  decrypter.addIdentity(recoveryKey);
  expect(await decrypter.decrypt(new Uint8Array(lockedBackup), 'text')).toBe(backupText);
});

test('a wrong secret, a truncated backup and a newer lock version are each refused', async () => {
  await expect(openLock({ header, secret: 'wrong horse' })).rejects.toThrow('does not open');
  await expect(openLock({ header, secret: recoveryKeyPair.identity })).rejects.toThrow('does not open');
  await expect(openLock({ header, secret: recoveryKey.slice(0, -1) })).rejects.toThrow('typing mistake');
  await expect(openLock({ header: { ...header, version: 2 }, secret: recoveryKey })).rejects.toThrow('newer Hushpick');
  await expect(readBackup(new Blob([lockedBackup]), recoveryKeyPair.identity)).rejects.toThrow('does not open');
  await expect(readBackup(new Blob([lockedBackup.subarray(0, -1)]), recoveryKey)).rejects.toThrow('cut short');
  await expect(createPassphraseKeyPair(recoveryKey)).rejects.toThrow('recovery key');
});
