import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { commitImport, undoImport } from '../../../src/app/features/import/import-actions.ts';
import { readBackup, writeBackup } from '../../../src/formats/backup/backup-file.ts';
import { computeEntryId } from '../../../src/profile/identity.ts';
import { resolveEntries } from '../../../src/profile/entry-table.ts';
import { planRestore } from '../../../src/profile/plan-restore.ts';
import { createFilm, createRatedFeedback, openNewDevice, readStoredData, summarizeEntries } from './helpers.ts';
import {
  createHistoryArbitrary,
  itemArbitrary,
  knownItemArbitrary,
  restoreIntoLibrary,
  simulateDevice,
} from './histories.ts';

const PROPERTY_OPTIONS = { seed: 1, numRuns: 100 };

async function mergeBackup(storedData, backup) {
  const plan = await planRestore(storedData, backup, { now: 0, clock: '', isSameUser: true });
  const upsertRows = (storeName) =>
    [...new Map([...storedData[storeName], ...plan[storeName]].map((row) => [row.id, row])).values()]
      .filter((row) => row.assertions?.length !== 0)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  return Object.fromEntries(Object.keys(storedData).map((storeName) => [storeName, upsertRows(storeName)]));
}

const getDataAfterHistory = async (history) => readStoredData(await simulateDevice(history));

it('restores identical data after a backup and an erasure', () =>
  fc.assert(
    fc.property(createHistoryArbitrary(itemArbitrary), async (history) => {
      const library = await simulateDevice(history);
      const dataBefore = await readStoredData(library);
      const file = await writeBackup({ createdAt: '2024-01-01T00:00:00Z', ...dataBefore });
      await library.database.erase();
      expect(await readStoredData(library)).toMatchObject({ entries: [], records: [], imports: [] });
      await restoreIntoLibrary(library, await readBackup(file));
      expect(await readStoredData(library)).toStrictEqual(dataBefore);
    }),
    PROPERTY_OPTIONS,
  ));

describe('merging', () => {
  const history = createHistoryArbitrary(knownItemArbitrary);

  it('is commutative and idempotent', () =>
    fc.assert(
      fc.property(history, history, async (first, second) => {
        const [a, b] = [await getDataAfterHistory(first), await getDataAfterHistory(second)];
        const mergedData = await mergeBackup(a, b);
        expect(await mergeBackup(b, a)).toEqual(mergedData);
        expect([await mergeBackup(mergedData, a), await mergeBackup(mergedData, b)]).toEqual([mergedData, mergedData]);
      }),
      PROPERTY_OPTIONS,
    ));

  it('is associative across three devices', () =>
    fc.assert(
      fc.property(history, history, history, async (first, second, third) => {
        const [a, b, c] = [
          await getDataAfterHistory(first),
          await getDataAfterHistory(second),
          await getDataAfterHistory(third),
        ];
        expect(await mergeBackup(await mergeBackup(a, b), c)).toEqual(await mergeBackup(a, await mergeBackup(b, c)));
      }),
      PROPERTY_OPTIONS,
    ));

  it('ignores an older backup of the same device', () =>
    fc.assert(
      fc.property(history, history, async (earlier, later) => {
        const library = await simulateDevice(earlier);
        const backupData = await readStoredData(library);
        const currentData = await readStoredData(await simulateDevice(later, library));
        expect(await mergeBackup(currentData, backupData)).toEqual(currentData);
      }),
      PROPERTY_OPTIONS,
    ));
});

describe('a restore from another device', () => {
  it('merges one film rated on both devices under different titles', async () => {
    const phone = await openNewDevice(() => 2000);
    await phone.setFeedback(createFilm('AMELIE', 2001, { imdb: 'tt1' }), createRatedFeedback(5));
    await phone.setFeedback(createFilm('Se7en'), createRatedFeedback(5));
    await phone.setFeedback(createFilm('Babe'), createRatedFeedback(2));
    const backup = await readStoredData(phone);
    const laptop = await openNewDevice(() => 1000);
    await laptop.setFeedback(createFilm('Amélie', 2001), createRatedFeedback(3));
    await laptop.setFeedback(createFilm('Sieben'), createRatedFeedback(3));
    const seven = { id: '47', work: createFilm('Seven') };
    const catalog = {
      getItemId: (id) => (id === computeEntryId(createFilm('Sieben')) ? seven.id : undefined),
      getBackupItem: (id) => (id === computeEntryId(createFilm('Se7en')) ? seven : undefined),
    };
    expect((await restoreIntoLibrary(laptop, backup, catalog)).previews).toMatchObject([
      { added: 1, updated: 2, isNew: false },
    ]);
    expect(summarizeEntries(laptop.entries)).toEqual({ Amélie: 5, Sieben: 5, Babe: 2 });
    expect((await restoreIntoLibrary(laptop, backup, catalog)).entries).toEqual([]);
  });

  it('does not overwrite a local rating with a later remote import or annotation', async () => {
    const phone = await openNewDevice(() => 2000);
    await commitImport(phone, [{ work: createFilm('Heat'), ...createRatedFeedback(1) }], 'A');
    await phone.setExcluded(phone.entries[0], true);
    const backup = await readStoredData(phone);
    const laptop = await openNewDevice(() => 1000);
    await laptop.setFeedback(createFilm('Heat'), createRatedFeedback(5));
    await restoreIntoLibrary(laptop, backup);
    expect(laptop.entries).toMatchObject([{ rating: 5, setAside: true }]);
  });

  it('keeps two profiles with different names separate', async () => {
    const createProfileChange = (name) => async () => ({ profiles: [{ id: 'first', name, editedAt: 1 }] });
    const first = await openNewDevice();
    await first.commit(createProfileChange('Parent'));
    await first.setFeedback(createFilm('Heat'), createRatedFeedback(5));
    const backup = await readStoredData(first);
    const second = await openNewDevice();
    await second.commit(createProfileChange('Child'));
    expect((await restoreIntoLibrary(second, backup, { isSameUser: false })).previews).toMatchObject([
      { name: 'Parent', isNew: true, added: 1 },
    ]);
    expect(second.entries).toEqual([]);
  });
});

it('restores a deleted profile, and never deletes one', async () => {
  const library = await openNewDevice();
  const putProfile = (profile) => library.commit(async () => ({ profiles: [{ id: 'guest', ...profile }] }));
  await library.setFeedback(createFilm('Babe'), createRatedFeedback(2));
  await putProfile({ name: 'Guest', editedAt: 1 });
  await library.switchProfile('guest');
  await library.setFeedback(createFilm('Heat'), createRatedFeedback(5));
  const withGuest = await readStoredData(library);
  await putProfile({ name: '', editedAt: 2, deleted: true });
  const withoutGuest = await readStoredData(library);
  expect(summarizeEntries(resolveEntries(withoutGuest.entries))).toEqual({ Babe: 2 });

  for (const backup of [withGuest, withoutGuest]) {
    await restoreIntoLibrary(library, backup);
    expect(await readStoredData(library)).toEqual(withGuest);
  }
});

it('restores removed entries and undone imports only with preferBackup', async () => {
  const library = await openNewDevice();
  await library.setFeedback(createFilm('Heat'), createRatedFeedback(5));
  const { importId } = await commitImport(library, [{ work: createFilm('Babe'), ...createRatedFeedback(2) }], 'A');
  const backup = await readStoredData(library);
  await library.remove(library.findEntry(createFilm('Heat')));
  await undoImport(library, importId);
  expect((await restoreIntoLibrary(library, backup)).previews).toMatchObject([{ kept: 2 }]);
  expect(library.entries).toEqual([]);
  expect((await restoreIntoLibrary(library, backup, { preferBackup: true })).previews).toMatchObject([{ added: 2 }]);
  expect(summarizeEntries(library.entries)).toEqual({ Heat: 5, Babe: 2 });
});
