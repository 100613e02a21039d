import { armor, Encrypter } from 'age-encryption';
import { IDBFactory } from 'fake-indexeddb';
import * as fc from 'fast-check';
import { openDB } from 'idb';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readBackup, writeBackup } from '../../../../src/formats/backup/backup-file.ts';
import { migrateDataV1 } from '../../../../src/profile/migrate-v1.ts';
import { openNewDevice, openTab, readStoredData, sortStoredData, summarizeEntries } from '../../profile/helpers.ts';
import { restoreIntoLibrary } from '../../profile/histories.ts';

const PASSPHRASE = 'correct horse é';
const readFixture = (name) => readFileSync(new URL(`../../../fixtures/profile/${name}`, import.meta.url));
const text = readFixture('backup-v1.json').toString();
const { format, version, ...backupV1 } = JSON.parse(text);
const { createdAt, ...dataV1 } = backupV1;
const data = migrateDataV1(dataV1);
const backup = { createdAt, ...data };
const EXPECTED_SUMMARY = { Amélie: 4.5, Babe: 'dismissed', Emma: 3.75, Heat: 4, Solaris: 'seen' };

function createModifiedBackup(modifyFile, fileText = text) {
  const file = JSON.parse(fileText);
  modifyFile(file);
  return new Blob([JSON.stringify(file)]);
}

describe('version 1', () => {
  it('of the backup is restored completely', async () => {
    const library = await openNewDevice();
    await restoreIntoLibrary(library, await readBackup(new Blob([text])));
    expect(await readStoredData(library)).toEqual(sortStoredData(data));
  });

  it.each(['backup-v1.json.age', 'backup-v1.armored.age'])('opens as %s from the age command', async (name) => {
    expect(await readBackup(new Blob([readFixture(name)]), PASSPHRASE)).toEqual(backup);
  });

  it('of the database opens with all its data', async () => {
    const dump = JSON.parse(readFixture('database-v1.json').toString());
    globalThis.indexedDB = new IDBFactory();
    const legacyDatabase = await openDB(dump.name, dump.version, {
      upgrade(database) {
        for (const [name, { keyPath, rows }] of Object.entries(dump.stores)) {
          const store = database.createObjectStore(name, { keyPath });
          for (const { key, value } of rows) void store.put(value, key);
        }
      },
    });
    legacyDatabase.close();
    const library = await openTab();
    expect([summarizeEntries(library.entries), await readStoredData(library)]).toEqual([
      EXPECTED_SUMMARY,
      sortStoredData(data),
    ]);
  });
});

it('encrypts a backup, and distinguishes a wrong passphrase from a truncated file', async () => {
  const file = await writeBackup(backup, PASSPHRASE);
  expect(await file.text()).not.toContain('Heat');
  expect(await readBackup(file, PASSPHRASE)).toEqual(backup);
  await expect(readBackup(file, 'wrong')).rejects.toThrow('passphrase does not open');
  await expect(readBackup(file.slice(0, -20), PASSPHRASE)).rejects.toThrow('cut short');
});

it('reads a backup that an editor has reformatted', async () => {
  const reordered = JSON.stringify({ ...dataV1, createdAt, version, format }, null, 4).replaceAll('\n', '\r\n');
  expect(await readBackup(new Blob(['\uFEFF', reordered]))).toEqual(backup);
});

it.each([
  ['made by a newer Hushpick', createModifiedBackup((file) => (file.version = 3))],
  ['cut short', new Blob([text.slice(0, -3)])],
  ['is empty', new Blob([])],
  ['not a Hushpick backup', new Blob(['Name,Year\nHeat,1995'])],
  ['not a Hushpick backup', new Blob(['null'])],
  ['too large', { size: 401e6 }],
  ['entries are missing', createModifiedBackup((file) => delete file.entries)],
  ['number 1 of its entries has a bad "rating"', createModifiedBackup((file) => (file.entries[0].rating = 9))],
  ['number 1 of its entries cannot be read', createModifiedBackup((file) => delete file.entries[0].rating)],
  ['have the same id', createModifiedBackup((file) => file.entries.push(file.entries[0]))],
  ['belong to no profile', createModifiedBackup((file) => file.profiles.pop())],
  ['nested more than', new Blob([text.replace('"funny"', `${'['.repeat(1e5)}${']'.repeat(1e5)}`)])],
])('rejects a file with "%s"', async (message, file) => {
  await expect(readBackup(file)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

describe('a file with corrupt bytes', () => {
  const splicesArbitrary = fc.array(
    fc.record({
      index: fc.nat(),
      deleteCount: fc.oneof(fc.nat(3), fc.nat(4000)),
      insertedBytes: fc.uint8Array({ maxLength: 4 }),
    }),
    { minLength: 1, maxLength: 3 },
  );
  const applySplices = (bytes, splices) =>
    splices.reduce(
      (elements, { index, deleteCount, insertedBytes }) =>
        elements.toSpliced(index % (elements.length || 1), deleteCount, ...insertedBytes),
      [...bytes],
    );
  const tryReadBackup = (bytes) =>
    readBackup(new Blob([Uint8Array.from(bytes)]), PASSPHRASE).catch((error) => {
      expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(/backup|empty|unlock/) });
    });

  it('is rejected with an InputError, or is still a valid backup', () =>
    fc.assert(
      fc.property(splicesArbitrary, async (splices) => {
        const parsedBackup = await tryReadBackup(applySplices(readFixture('backup-v1.json'), splices));
        if (parsedBackup) expect(await readBackup(await writeBackup(parsedBackup))).toEqual(parsedBackup);
      }),
      { seed: 1, numRuns: 1000 },
    ));

  it.each(['binary', 'armored'])('is never misread when encrypted and %s', async (encoding) => {
    const encrypter = new Encrypter();
    encrypter.setPassphrase(PASSPHRASE);
    // With the default work factor, each decryption would take about one second.
    encrypter.setScryptWorkFactor(2);
    const ciphertext = await encrypter.encrypt(text);
    const bytes = encoding === 'armored' ? Buffer.from(armor.encode(ciphertext)) : ciphertext;
    expect(await tryReadBackup(bytes)).toEqual(backup);
    await fc.assert(
      fc.property(splicesArbitrary, async (splices) => {
        expect([undefined, backup]).toContainEqual(await tryReadBackup(applySplices(bytes, splices)));
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

it.each([1, 2])('rejects a corrupt version %i backup, or restores it to a library that can be backed up', (version) => {
  const fileText = readFixture(`backup-v${version}.json`).toString();
  const listProperties = (value) =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[value, key], ...listProperties(value[key])])
      : [];
  const valueArbitrary = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom(undefined, true, 'none', 'first', 0, 8e15),
  );
  return fc.assert(
    fc.property(fc.nat(), valueArbitrary, async (index, value) => {
      const corruptFile = createModifiedBackup((file) => {
        const elements = listProperties(file);
        const [parent, key] = elements[index % elements.length];
        parent[key] = value;
      }, fileText);
      const parsedBackup = await readBackup(corruptFile).catch((error) => void expect(error.name).toBe('InputError'));
      if (!parsedBackup) return;
      const library = await openNewDevice();
      for (const restoredBackup of [backup, parsedBackup]) await restoreIntoLibrary(library, restoredBackup);
      const secondBackup = { createdAt, ...(await readStoredData(library)) };
      expect(await readBackup(await writeBackup(secondBackup))).toEqual(JSON.parse(JSON.stringify(secondBackup)));
    }),
    { seed: 1, numRuns: 400 },
  );
});
