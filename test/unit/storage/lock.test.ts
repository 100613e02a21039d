import * as fc from 'fast-check';
import { IDBFactory } from 'fake-indexeddb';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { commitRestore, undoRestore } from '../../../src/app/features/backup/restore-actions.ts';
import { readBackup } from '../../../src/formats/backup/backup-file.ts';
import { hashKey } from '../../../src/profile/identity.ts';
import { changeLock } from '../../../src/storage/change-lock.ts';
import { createRowCipher } from '../../../src/storage/encrypted-row-store.ts';
import { ProfileDatabase } from '../../../src/storage/profile-database.ts';
import { loadDatabaseDump, readProfileFixture } from '../../support/database-dump.ts';
import {
  createFilm,
  createRatedFeedback,
  openNewDevice,
  openTab,
  readStoredData,
  summarizeEntries,
} from '../profile/helpers.ts';
import {
  dumpRawText,
  enableLock,
  openLockedTab,
  unlockTab,
  waitForLockStatus,
  withRawDatabase,
} from './lock-helpers.ts';

const rateFilm = (library, title: string, rating = 4) =>
  library.setFeedback(createFilm(title), createRatedFeedback(rating));

const readEverything = (library) =>
  library.database.read(async (reader) => {
    const { tally, ...device } = await reader.getDeviceState();
    return { ...(await reader.getAllData()), journal: await reader.getRestoreJournal(), device };
  });

async function openFixtureDatabase(name: string) {
  globalThis.indexedDB = new IDBFactory();
  await loadDatabaseDump(readProfileFixture(name));
  return openTab();
}

describe('changing the lock', () => {
  it.each(['complete-database-v1.json', 'database-v2.json'])('retains all of %s, and hides its text', async (name) => {
    const library = await openFixtureDatabase(name);
    const expected = await readEverything(library);
    const privateTexts = [
      ...expected.entries.flatMap(({ id, work }) => [id, work?.title]),
      ...expected.records.flatMap(({ id, type }) => [hashKey(id), type]),
      ...expected.profiles.flatMap(({ id, name }) => [id, name]),
      // A short text can occur in ciphertext by chance.
    ].filter((text) => text?.length >= 5 && /^[\w ]+$/.test(text));
    const findPrivateTexts = async () => {
      const rawText = await dumpRawText();
      return privateTexts.filter((text) => rawText.includes(text));
    };
    expect(await findPrivateTexts()).toEqual(privateTexts);

    const firstSecrets = await enableLock(library);
    expect(await findPrivateTexts()).toEqual([]);
    const secrets = await enableLock(library, firstSecrets.id);
    const secondTab = await unlockTab(await openLockedTab(), secrets);
    expect(await readEverything(secondTab)).toEqual(expected);
    expect(secondTab.entries).toEqual(library.entries);

    await changeLock(library.database, secrets.id, undefined);
    expect(await readEverything(await openTab())).toEqual(expected);
    expect(await findPrivateTexts()).toEqual(privateTexts);
  });

  it.each(['entries', 'device', 'lock'])('changes nothing if a write to %s fails', async (storeName) => {
    const library = await openFixtureDatabase('database-v2.json');
    const expectedText = await dumpRawText();
    const { put } = IDBObjectStore.prototype;
    const putSpy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (
      this: IDBObjectStore,
      ...args
    ) {
      if (this.name === storeName) throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, args);
    });
    onTestFinished(() => putSpy.mockRestore());
    await expect(enableLock(library)).rejects.toMatchObject({ code: 'full' });
    putSpy.mockRestore();
    expect([await dumpRawText(), library.lockStatus]).toEqual([expectedText, 'off']);
    await rateFilm(library, 'Casino');
    expect(await dumpRawText()).toContain('Casino');
  });

  it('is refused if the lock is not the expected one', async () => {
    const library = await openNewDevice();
    const { id } = await enableLock(library);
    await expect(enableLock(library)).rejects.toThrow('another tab');
    await expect(changeLock(library.database, 'another id', undefined)).rejects.toThrow('another tab');
    expect((await library.database.readLockHeader()).id).toBe(id);
  });
});

describe('a second tab', () => {
  it('loses no concurrent rating and writes no plaintext while the lock is turned on, changed and turned off', async () => {
    const firstTab = await openNewDevice();
    const secondTab = await openTab();
    const expected = {};
    let secrets;
    for (const isLocking of [true, true, false]) {
      const state = { isChanged: false };
      const ratingLoop = (async () => {
        // The last rating starts after the change has committed.
        for (let isLast = false; !isLast;) {
          isLast = state.isChanged;
          const title = `Concurrent film ${Object.keys(expected).length}`;
          expected[title] = 4;
          await rateFilm(secondTab, title);
        }
      })();
      secrets = await (isLocking
        ? enableLock(firstTab, secrets?.id)
        : changeLock(firstTab.database, secrets.id, undefined));
      state.isChanged = true;
      if (isLocking) {
        await waitForLockStatus(secondTab, 'locked');
        expect(await dumpRawText()).not.toContain('Concurrent');
        await unlockTab(secondTab, secrets);
      }
      await ratingLoop;
      expect((await dumpRawText()).includes('Concurrent')).toBe(!isLocking);
    }
    expect(summarizeEntries((await openTab()).entries)).toEqual(expected);
    await expect.poll(() => summarizeEntries(secondTab.entries)).toEqual(expected);
  });

  it('receives no rows while locked, and opens when the lock is turned off', async () => {
    const firstTab = await openNewDevice();
    const { id } = await enableLock(firstTab);
    const secondTab = await openLockedTab();
    const events = [];
    secondTab.database.subscribe((event) => events.push(event));
    await rateFilm(firstTab, 'Heat');
    await firstTab.commit(async () => ({ profiles: [{ id: 'second', name: 'Guest', editedAt: 1 }] }));
    await changeLock(firstTab.database, id, undefined);
    await secondTab.whenReady;
    expect(events[0]).toEqual({ type: 'lock', status: 'off' });
    expect(summarizeEntries(secondTab.entries)).toEqual({ Heat: 4 });
  });

  it('stays locked with the key of a replaced lock', async () => {
    const firstTab = await openNewDevice();
    const oldSecrets = await enableLock(firstTab);
    expect((await enableLock(firstTab, oldSecrets.id)).dataKey).not.toBe(oldSecrets.dataKey);
    const secondTab = await openLockedTab();
    await secondTab.database.unlock(await createRowCipher(oldSecrets));
    expect([secondTab.lockStatus, secondTab.isReady]).toEqual(['locked', false]);
  });

  it('is locked by Lock now, after both tabs have committed their pending ratings', async () => {
    const firstTab = await openNewDevice();
    const secrets = await enableLock(firstTab);
    const secondTab = await unlockTab(await openLockedTab(), secrets);
    const statusesAtReload = [];
    for (const tab of [firstTab, secondTab])
      tab.database.subscribe((event) => event.mustReload && statusesAtReload.push(tab.saveStatus));
    const ratings = [rateFilm(firstTab, 'Heat'), rateFilm(secondTab, 'Fargo')];
    firstTab.database.lockAllTabs();
    expect(firstTab.lockStatus).toBe('locked');
    await Promise.all(ratings);
    await expect.poll(() => statusesAtReload).toEqual(['saved', 'saved']);

    const onRead = vi.fn();
    void readStoredData(secondTab).then(onRead);
    const thirdTab = await unlockTab(await openLockedTab(), secrets);
    expect(summarizeEntries(thirdTab.entries)).toEqual({ Heat: 4, Fargo: 4 });
    expect(onRead).not.toHaveBeenCalled();
  });

  it('erases the library without the key', async () => {
    const firstTab = await openNewDevice();
    await enableLock(firstTab);
    await rateFilm(firstTab, 'Heat');
    await (await openLockedTab()).database.erase();
    expect(await openTab()).toMatchObject({ lockStatus: 'off', entries: [] });
  });
});

describe('an encrypted database', () => {
  it('returns the same rows as a plaintext one after any writes', async () => {
    const profileId = fc.constantFrom('first', 'second', 'a,b');
    const id = fc.oneof(fc.constantFrom('a', 'b', '__proto__'), fc.string({ unit: 'binary' }));
    const entry = fc.record({
      id,
      profileId,
      assertions: fc.array(fc.record({ value: fc.string() }), { maxLength: 1 }),
    });
    const record = fc.record({ id, profileId, value: fc.string({ unit: 'binary' }) });
    const changeSet = fc.record(
      {
        entries: fc.array(entry, { maxLength: 60, size: 'max' }),
        records: fc.array(record),
        profiles: fc.array(fc.record({ id: profileId, deleted: fc.boolean() }), { maxLength: 1 }),
        deletions: fc.array(fc.record({ store: fc.constant('records'), id, profileId })),
        journal: fc.option(fc.record({ clock: fc.string() })),
        device: fc.record({ activeProfile: fc.option(profileId, { nil: undefined }) }),
      },
      { requiredKeys: [] },
    );
    const applyChanges = async (changeSets, isLocked: boolean) => {
      globalThis.indexedDB = new IDBFactory();
      const tab = { database: new ProfileDatabase() };
      if (isLocked) await enableLock(tab);
      for (const changes of changeSets) await tab.database.write(async () => changes);
      const row = await tab.database.read((reader) => reader.get('entries', 'first', 'a'));
      const result = [row, await readEverything(tab)];
      await tab.database.close();
      return result;
    };
    await fc.assert(
      fc.asyncProperty(fc.array(changeSet, { maxLength: 5 }), async (changeSets) => {
        expect(await applyChanges(changeSets, true)).toEqual(await applyChanges(changeSets, false));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('stores a restore, and undoes it', async () => {
    const library = await openNewDevice();
    await enableLock(library);
    const backup = await readBackup(new Blob([readProfileFixture('assertions-backup-v2.json')]));
    await commitRestore(library, backup);
    expect((await readStoredData(library)).entries).toEqual(backup.entries);
    expect(await dumpRawText()).not.toMatch(/Fargo|diner/);
    await undoRestore(library);
    expect(library.entries).toEqual([]);
  });

  it.each([
    ['modified', (envelope) => ((new Uint8Array(envelope.value)[20] ^= 1), envelope)],
    ['moved to another key', (envelope) => ({ ...envelope, key: 'another key' })],
  ])('reports a bucket that was %s', async (_name, corruptEnvelope) => {
    const library = await openNewDevice();
    const secrets = await enableLock(library);
    await rateFilm(library, 'Heat');
    await withRawDatabase(async (database) =>
      database.put('entries', corruptEnvelope((await database.getAll('entries'))[0])),
    );
    expect((await unlockTab(await openLockedTab(), secrets)).storageError).toBe('damaged');
  });
});
