import { IDBFactory } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { commitRestore, undoRestore } from '../../../src/app/features/backup/restore-actions.ts';
import { readBackup, writeBackup } from '../../../src/formats/backup/backup-file.ts';
import { loadDatabaseDump, readProfileFixture } from '../../support/database-dump.ts';
import { openNewDevice, openTab, readStoredData, summarizeEntries } from '../profile/helpers.ts';

const backupText = readProfileFixture('assertions-backup-v2.json');
const { format, version, createdAt, ...backupRows } = JSON.parse(backupText);

async function expectFixtureLibrary(library) {
  expect(await readStoredData(library)).toEqual(backupRows);
  expect(library.entries.toSorted((a, b) => a.work.title.localeCompare(b.work.title))).toMatchObject([
    { work: { title: 'Fargo' }, state: 'seen', date: '2019-05-01' },
    {
      work: { title: 'Heat' },
      rating: 4.5,
      viewings: ['2001-02-03', '2026-12-24'],
      note: 'The diner scene',
      occasions: ['Alone'],
      aspects: { story: 4 },
      setAside: true,
      correction: 'none',
      rejected: [{ year: 1986 }],
    },
    { work: { title: 'Nixon' }, state: 'saved' },
    {
      work: { title: 'Seven', ids: { letterboxd: 'a', imdb: 'tt1' } },
      rating: 5,
      liked: true,
      tags: ['rain', 'crime'],
    },
  ]);
}

test('a version 2 backup is restored and rewritten with every field', async () => {
  const backup = await readBackup(new Blob([backupText]));
  expect(await (await writeBackup(backup)).text()).toBe(backupText);
  const library = await openNewDevice();
  await commitRestore(library, backup);
  await expectFixtureLibrary(library);
});

test('a version 2 database opens with every row, and its last restore can be undone', async () => {
  globalThis.indexedDB = new IDBFactory();
  await loadDatabaseDump(readProfileFixture('database-v2.json'));
  const library = await openTab();
  await expectFixtureLibrary(library);
  expect(await library.database.read((reader) => reader.get('records', 'first', 'theme/'))).toMatchObject({
    value: 'dark',
  });
  await undoRestore(library);
  expect(summarizeEntries(library.entries)).toEqual({ Fargo: 'seen', Heat: 4.5, Seven: 5 });
});
