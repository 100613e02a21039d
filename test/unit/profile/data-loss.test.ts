import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import * as v from 'valibot';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { commitRestore, previewRestore, undoRestore } from '../../../src/app/features/backup/restore-actions.ts';
import { commitImport, previewImport, undoImport } from '../../../src/app/features/import/import-actions.ts';
import { renameProfile } from '../../../src/app/features/social/profile-actions.ts';
import { defineRecord } from '../../../src/domain/record-type.ts';
import { readBackup, writeBackup } from '../../../src/formats/backup/backup-file.ts';
import { buildUserHistory } from '../../../src/recommender/models/user-history.ts';
import { loadDatabaseDump, readProfileFixture } from '../../support/database-dump.ts';
import {
  createFilm,
  createRatedFeedback,
  openNewDevice,
  openTab,
  readStoredData,
  summarizeEntries,
} from './helpers.ts';

const DAY_MS = 86_400_000;
const NOW = Date.parse('2024-12-20T12:00');
const FARGO = createFilm('Fargo');
const HEAT = createFilm('Heat');

const createRow = (work, rating, date?) => ({ work, ...createRatedFeedback(rating), date });
const createBackupText = async (library) =>
  (await writeBackup({ createdAt: new Date(library.now()).toISOString(), ...(await readStoredData(library)) })).text();
const takeBackup = async (library) => readBackup(new Blob([await createBackupText(library)]));
const restoreOwnBackup = (library, backup) => commitRestore(library, backup, { isSameUser: true });
const summarizeChanges = ({ changedEntries }) =>
  changedEntries.map(({ before, after }) => [before.work.title, before.rating ?? before.state, after?.rating]);

describe('a rating', () => {
  it('survives the restore of an older backup in which the title is only saved', async () => {
    const march = await openNewDevice(() => Date.parse('2024-03-01'));
    await march.setFeedback(FARGO, { state: 'saved' });
    const backup = await takeBackup(march);
    const library = await openNewDevice(() => NOW);
    await commitImport(library, [createRow(FARGO, 5, '2024-12-01')], 'A');
    await restoreOwnBackup(library, backup);
    expect(summarizeEntries(library.entries)).toEqual({ Fargo: 5 });
  });

  it.each(['seen', 'saved'])('is imported over a later %s mark with a tag', async (state) => {
    const library = await openNewDevice(() => NOW);
    await library.setFeedback(FARGO, { state });
    await library.setNotes(library.entries[0], { tags: ['snow'] });
    expect(summarizeChanges(await previewImport(library, [createRow(FARGO, 5, '2020-01-01')]))).toEqual([
      ['Fargo', state, 5],
    ]);
    await commitImport(library, [createRow(FARGO, 5, '2020-01-01')], 'A');
    expect(library.entries).toMatchObject([{ rating: 5, tags: ['snow'] }]);
  });

  it('that was given with the clock set back outranks an unchanged row', async () => {
    let now = NOW;
    const library = await openNewDevice(() => now);
    const row = createRow(FARGO, 3, '2024-12-01');
    await commitImport(library, [row], 'A');
    now = NOW - 400 * DAY_MS;
    await library.setFeedback(FARGO, createRatedFeedback(5));
    now = NOW + DAY_MS;
    await commitImport(library, [row, createRow(HEAT, 2)], 'A');
    expect(summarizeEntries(library.entries)).toEqual({ Fargo: 5, Heat: 2 });
  });

  it('outranks an earlier one from a device whose clock is a day ahead, on both devices', async () => {
    let now = NOW;
    const phone = await openNewDevice(() => now + DAY_MS);
    const laptop = await openNewDevice(() => now);
    await laptop.setFeedback(HEAT, createRatedFeedback(1));
    now += 3_600_000;
    await phone.setFeedback(HEAT, createRatedFeedback(2));
    await phone.setFeedback(FARGO, createRatedFeedback(3));
    now += 3_600_000;
    await laptop.setFeedback(FARGO, createRatedFeedback(5));
    await restoreOwnBackup(laptop, await takeBackup(phone));
    await restoreOwnBackup(phone, await takeBackup(laptop));
    for (const { entries } of [laptop, phone]) expect(summarizeEntries(entries)).toEqual({ Fargo: 5, Heat: 2 });
  });

  it('keeps its first date when it is changed', async () => {
    const library = await openNewDevice(() => NOW);
    await commitImport(library, [createRow(FARGO, 3, '2019-05-01')], 'A');
    await library.setFeedback(FARGO, createRatedFeedback(5));
    expect(library.entries).toMatchObject([{ rating: 5, date: '2019-05-01' }]);
  });

  it('is removed back to seen, stays removed after another import, and returns on undo after a repeat', async () => {
    const library = await openNewDevice(() => NOW);
    const row = { ...createRow(FARGO, 4, '2019-05-01'), liked: true };
    await commitImport(library, [row], 'A');
    const [entry] = library.entries;
    const [, undo] = await Promise.all([library.removeRating(entry), library.removeRating(entry)]);
    await commitImport(library, [row, createRow(HEAT, 2)], 'A');
    expect(library.findEntry(FARGO)).toMatchObject({ state: 'seen', liked: true, date: '2019-05-01' });
    await undo();
    expect(library.findEntry(FARGO)).toMatchObject({ rating: 4, liked: true });
  });
});

it('counts "Not interested" on a liked title as negative feedback', async () => {
  const library = await openNewDevice();
  await commitImport(library, [{ work: FARGO, state: 'seen', liked: true }], 'A');
  await library.setFeedback(FARGO, { state: 'dismissed' });
  const { implicitWeights, normalizedRatings } = buildUserHistory(new Map([[0, library.entries[0]]]));
  expect([implicitWeights[0], normalizedRatings[0]]).toEqual([-0.25, -0.5]);
});

describe('undoing an import', () => {
  it('keeps what a later superset holds', async () => {
    const library = await openNewDevice();
    const { importId } = await commitImport(library, [createRow(FARGO, 4)], 'A');
    await commitImport(library, [createRow(FARGO, 4), createRow(HEAT, 2)], 'A');
    await undoImport(library, importId);
    expect(summarizeEntries(library.entries)).toEqual({ Fargo: 4, Heat: 2 });
  });

  it.each([{ tags: ['snow'] }, { setAside: true }])(
    'keeps a title with %o, and no trace of the others',
    async (notes) => {
      const library = await openNewDevice();
      const { importId } = await commitImport(library, [createRow(FARGO, 4), createRow(HEAT, 2)], 'A');
      await library.setNotes(library.findEntry(FARGO), notes);
      await undoImport(library, importId);
      expect(library.entries).toMatchObject([{ work: FARGO, rating: 4, ...notes }]);
      expect(await createBackupText(library)).not.toMatch(/heat/i);
    },
  );
});

it('leaves no trace of a removed title, and does not import it again from another service', async () => {
  const library = await openNewDevice(() => NOW);
  await commitImport(library, [createRow(createFilm('Fargo', 1996, { letterboxd: 'x9z' }), 4)], 'A');
  await library.setNotes(library.entries[0], { tags: ['snow'], note: 'woodchipper', viewings: ['2001-02-03'] });
  const earlierBackup = await takeBackup(library);
  await library.remove(library.entries[0]);
  await restoreOwnBackup(library, earlierBackup);
  await commitImport(library, [createRow(createFilm('Fargo', 1996, { imdb: 'tt1' }), 4), createRow(HEAT, 2)], 'B');
  expect(await createBackupText(library)).not.toMatch(/fargo|"x9z"|snow|woodchipper|2001-02/i);
  await commitImport(library, [createRow(createFilm('Fargo', 1996, { letterboxd: 'other' }), 3)], 'A');
  expect(summarizeEntries(library.entries)).toEqual({ Heat: 2, Fargo: 3 });
});

describe('tags and viewings', () => {
  it('from two devices are united, and excluding the rating erases none', async () => {
    const phone = await openNewDevice(() => 1000);
    await phone.setFeedback(FARGO, createRatedFeedback(4));
    const laptop = await openNewDevice(() => 2000);
    await commitRestore(laptop, await takeBackup(phone));
    await phone.setNotes(phone.entries[0], { tags: ['snow'], viewings: ['2001-02-03'], note: 'Again in winter' });
    await laptop.setNotes(laptop.entries[0], { tags: ['crime'], viewings: ['2010-02-03'] });
    await laptop.setExcluded(laptop.entries[0], true);
    await commitRestore(laptop, await takeBackup(phone));
    const [{ tags, viewings, note, setAside }] = laptop.entries;
    expect([tags.toSorted(), viewings.toSorted()]).toEqual([
      ['crime', 'snow'],
      ['2001-02-03', '2010-02-03'],
    ]);
    expect([note, setAside]).toEqual(['Again in winter', true]);
  });

  it('from two tabs are united', async () => {
    const tabs = [await openNewDevice(), await openTab()];
    await tabs[0].setFeedback(FARGO, createRatedFeedback(4));
    const [entry] = tabs[0].entries;
    await Promise.all(tabs.map((tab, index) => tab.setNotes(entry, { tags: [`tag ${index}`] })));
    for (const tab of tabs) await expect.poll(() => tab.entries[0]?.tags?.toSorted()).toEqual(['tag 0', 'tag 1']);
  });
});

describe('a restore', () => {
  async function openTwoLibraries() {
    const other = await openNewDevice(() => 2000);
    await other.setFeedback(FARGO, createRatedFeedback(1));
    const library = await openNewDevice(() => 1000);
    await library.setFeedback(FARGO, createRatedFeedback(5));
    return { library, other };
  }

  it('puts an unrelated backup in its own profile, finds that profile again, and can be undone', async () => {
    const { library, other } = await openTwoLibraries();
    const dataBefore = await readStoredData(library);
    const backup = await takeBackup(other);
    expect((await commitRestore(library, backup)).previews).toMatchObject([
      { name: 'Me 2', isNew: true, possibleOwner: 'Me', added: 1 },
    ]);
    expect(summarizeEntries(library.entries)).toEqual({ Fargo: 5 });
    await other.setFeedback(HEAT, createRatedFeedback(2));
    expect((await previewRestore(library, await takeBackup(other))).previews).toMatchObject([
      { name: 'Me 2', isNew: false, possibleOwner: undefined, added: 1 },
    ]);
    await undoRestore(library);
    expect(await readStoredData(library)).toEqual(dataBefore);
  });

  it('names each changed title, and its undo keeps later edits and never reaches the other device', async () => {
    const { library, other } = await openTwoLibraries();
    await other.setFeedback(HEAT, createRatedFeedback(2));
    await other.setFeedback(createFilm('Babe'), createRatedFeedback(3));
    const { previews } = await restoreOwnBackup(library, await takeBackup(other));
    expect(summarizeChanges(previews[0])).toEqual([['Fargo', 5, 1]]);
    await library.setNotes(library.findEntry(HEAT), { tags: ['night'] });
    await undoRestore(library);
    expect(summarizeEntries(library.entries)).toEqual({ Fargo: 5, Heat: 2 });
    await restoreOwnBackup(other, await takeBackup(library));
    expect(summarizeEntries(other.entries)).toEqual({ Fargo: 1, Heat: 2, Babe: 3 });
  });

  it('keeps a profile that was renamed on both devices as one', async () => {
    const { library, other } = await openTwoLibraries();
    await restoreOwnBackup(library, await takeBackup(other));
    await renameProfile(library, 'first', 'Laptop');
    await renameProfile(other, 'first', 'Phone');
    await commitRestore(library, await takeBackup(other));
    expect((await readStoredData(library)).profiles).toMatchObject([{ id: 'first', name: 'Phone' }]);
  });

  it('quarantines an unreadable record before it overwrites it', async () => {
    const counterType = defineRecord('counter', v.number());
    const { library, other } = await openTwoLibraries();
    await library.getRecords(defineRecord('counter', v.string())).set('seven');
    await other.getRecords(counterType).set(8);
    library.getRecords(counterType);
    await restoreOwnBackup(library, await takeBackup(other));
    expect((await readStoredData(library)).records).toMatchObject([
      { type: 'counter', value: 8 },
      { type: 'quarantine:counter', value: 'seven' },
    ]);
  });
});

describe('entries that match one item', () => {
  it('are one entry until they are separated, and then stay separate', async () => {
    const library = await openNewDevice();
    await commitImport(library, [createRow(createFilm('Sieben'), 3, '2019-01-01')], 'A');
    await commitImport(library, [{ ...createRow(createFilm('Se7en'), 4, '2020-01-01'), tags: ['rain'] }], 'B');
    await library.linkEntries([library.entries]);
    expect(library.entries).toMatchObject([{ work: { title: 'Sieben' }, rating: 4, tags: ['rain'] }]);
    const undo = await library.separate(library.entries[0]);
    await library.linkEntries([library.entries]);
    expect(summarizeEntries(library.entries)).toEqual({ Sieben: 3, Se7en: 4 });
    await undo();
    await library.remove(library.entries[0]);
    expect(await createBackupText(library)).not.toMatch(/Sieben|Se7en/);
  });

  it('are separated by the undo of the correction that linked them', async () => {
    const library = await openNewDevice();
    await commitImport(library, [createRow(createFilm('Fargo!', 1990), 3), createRow(FARGO, 4)], 'A');
    const undo = await library.correctMatch(library.findEntry(createFilm('Fargo!', 1990)), FARGO);
    await library.linkEntries([library.entries]);
    expect(library.entries).toHaveLength(1);
    await undo();
    expect(summarizeEntries(library.entries)).toEqual({ 'Fargo!': 3, Fargo: 4 });
  });

  it('are never linked if their service URIs differ', async () => {
    const library = await openNewDevice();
    const works = [{ letterboxd: 'a' }, { imdb: 'tt1' }, { letterboxd: 'b' }].map((ids) =>
      createFilm('Leo', 2023, ids),
    );
    await commitImport(
      library,
      works.map((work, index) => createRow(work, index + 1)),
      'A',
    );
    await library.linkEntries([library.entries]);
    expect(library.entries.map(({ work }) => work.ids.letterboxd).sort()).toEqual(['a', 'b']);
  });
});

describe('the database', () => {
  it('reconnects after its connection was closed without an event', async () => {
    const transactionSpy = vi.spyOn(IDBDatabase.prototype, 'transaction');
    onTestFinished(() => transactionSpy.mockRestore());
    const library = await openNewDevice();
    const closeConnection = () => (transactionSpy.mock.contexts.at(-1) as IDBDatabase).close();
    closeConnection();
    await library.setFeedback(FARGO, createRatedFeedback(4));
    closeConnection();
    expect(await createBackupText(library)).toContain('Fargo');
  });

  it('is unchanged by a migration that fails midway, and migrates on the next attempt', async () => {
    globalThis.indexedDB = new IDBFactory();
    await loadDatabaseDump(readProfileFixture('complete-database-v1.json'));
    const { put } = IDBObjectStore.prototype;
    const putSpy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (
      this: IDBObjectStore,
      ...args
    ) {
      if (this.name === 'records') throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, args);
    });
    onTestFinished(() => putSpy.mockRestore());
    expect((await openTab()).storageError).toBeDefined();
    putSpy.mockRestore();
    const database = await openDB('hushpick-profile');
    expect([database.version, await database.getAll('entries')]).toEqual([
      1,
      JSON.parse(readProfileFixture('complete-backup-v1.json')).entries,
    ]);
    database.close();
    expect((await openTab()).entries).toHaveLength(15);
  });

  it('migrates the kind `tv` to the entry of the same series', async () => {
    const file = JSON.parse(readProfileFixture('backup-v1.json'));
    const work = { kind: 'tv', title: 'Fargo', year: 2014, ids: {} };
    file.entries = [{ id: 'tv|Fargo|2014|', profileId: 'first', editedAt: 1, work, state: 'seen' }];
    const library = await openNewDevice();
    await commitRestore(library, await readBackup(new Blob([JSON.stringify(file)])));
    expect(library.findEntry({ ...work, kind: 'series' })).toMatchObject({ work: { kind: 'series' }, state: 'seen' });
  });
});

it('applies a row that was edited by hand once, including a removed like', async () => {
  const library = await openNewDevice(() => NOW);
  await library.setFeedback(FARGO, createRatedFeedback(4, { liked: true }));
  const editedRow = { ...createRow(FARGO, 2, '2024-12-20'), isExplicit: true };
  await commitImport(library, [editedRow], 'Hushpick');
  expect([library.entries[0].rating, library.entries[0].liked]).toEqual([2, undefined]);
  await library.setFeedback(FARGO, createRatedFeedback(5));
  expect(await previewImport(library, [editedRow])).toMatchObject({ kept: 1 });
});
