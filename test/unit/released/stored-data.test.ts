import 'fake-indexeddb/auto';
import { afterAll, describe, expect, test } from 'vitest';
import type { RecordType } from '../../../src/domain/record-type.ts';
import { readBackup, writeBackup } from '../../../src/formats/backup/backup-file.ts';
import { Library } from '../../../src/app/services/library.svelte.ts';
import { readCatalogFile, readCatalogRegistry } from '../../../src/storage/catalog-database.ts';
import { sortStoredData } from '../profile/helpers.ts';
import { loadDatabaseDump, readProfileFixture } from '../../support/database-dump.ts';

const RELEASED_RECORD_TYPES =
  'bandit blind-test companion dials find-habits find-rule for-you-filters group groups model not-seen occasion saved-search sharing study theme'.split(
    ' ',
  );

const backupText = readProfileFixture('complete-backup-v1.json');
const { format, version, createdAt, ...backupRows } = JSON.parse(backupText);
const backupV2Text = readProfileFixture('complete-backup-v2.json');
const { profiles, entries, records, imports } = JSON.parse(backupV2Text);
const migratedRows = { profiles, entries, records, imports };
await loadDatabaseDump(readProfileFixture('complete-database-v1.json'));
await loadDatabaseDump(readProfileFixture('catalog-database-v1.json'));

// Most record types are private to their modules, so they are captured as the modules register them.
const recordTypes = new Map<string, RecordType<unknown>>();
const createRecords = Library.prototype.getRecords;
Library.prototype.getRecords = function <Value>(this: Library, recordType: RecordType<Value>) {
  recordTypes.set(recordType.type, recordType);
  return createRecords.call(this, recordType);
};
const { library } = await import('../../../src/app/services/library-instance.ts');
await import('../../../src/app/features/find/search-records.ts');
await import('../../../src/app/features/lab/experiment-records.ts');
await import('../../../src/app/features/lab/study-sessions.ts');
await import('../../../src/app/features/elicitation/skipped-items.ts');
await import('../../../src/app/features/context/context-state.ts');
await import('../../../src/app/features/social/social-state.ts');
await import('../../../src/app/services/preferences.ts');
await library.whenReady;
afterAll(() => library.database.close());

/** Yields one copy of `value` for each of its fields, at any depth, in which that field has an invalid type. */
function* corruptEachField(value: unknown, path = ''): Generator<{ path: string; corruptValue: unknown }> {
  if (typeof value !== 'object' || value === null) return;
  const isArray = Array.isArray(value);
  for (const [key, child] of Object.entries(value)) {
    const childPath = isArray ? `${path}[]` : `${path}.${key}`;
    const replaceChild = (replacement: unknown) => Object.assign(structuredClone(value), { [key]: replacement });
    if (!isArray) yield { path: childPath, corruptValue: replaceChild(null) };
    for (const nested of corruptEachField(child, childPath)) {
      yield { path: nested.path, corruptValue: replaceChild(nested.corruptValue) };
    }
  }
}

describe.each(RELEASED_RECORD_TYPES)('a released %s record', (typeName) => {
  const storedRecords = migratedRows.records.filter(
    (row) => row.type === typeName && row.profileId === 'first' && !row.deleted,
  );

  test('is read from the database with every field', () => {
    expect(storedRecords).not.toEqual([]);
    const records = library.getRecords(recordTypes.get(typeName)!);
    for (const row of storedRecords) expect(records.get(row.key)).toEqual(row.value);
  });

  // Schemas pass unknown keys through, so a renamed optional field would still round-trip while the app ignores it.
  // A field that is still in the schema is recognized by the parser's refusal to return an invalid value for it.
  test('has no field that its parser does not know', () => {
    const recordType = recordTypes.get(typeName)!;
    const unvalidatedPaths = storedRecords.flatMap((row) =>
      [...corruptEachField(row.value)]
        .filter(({ corruptValue }) => JSON.stringify(recordType.parse(corruptValue)) === JSON.stringify(corruptValue))
        .map(({ path }) => path),
    );
    expect(unvalidatedPaths.filter((path) => typeName + path !== 'bandit.turn.catalog')).toEqual([]);
  });
});

describe('the released databases', () => {
  test('keep the catalog id of a bandit record, which its parser does not validate', async () => {
    const { banditRecords } = await import('../../../src/app/features/lab/experiment-records.ts');
    expect(banditRecords.get()!.turn!.catalog).toBe('5c4a9544c13b49ac');
  });

  test('keep every row', async () => {
    expect(await library.database.read((reader) => reader.getAllData())).toEqual(migratedRows);
  });

  test('show every entry with every field that version 1 showed', () => {
    const expectedEntries = backupRows.entries
      .filter(({ profileId, deleted }) => profileId === 'first' && !deleted)
      .map(({ id, editedAt, saidAt, notedAt, importId, replaced, ...fields }) => fields);
    const shownEntries = library.entries.map(({ id, editedAt, ...fields }) => fields);
    expect(shownEntries).toHaveLength(expectedEntries.length);
    expect(shownEntries).toEqual(expect.arrayContaining(expectedEntries));
  });

  test('keep every record, and the titles that are left out of a taste file', () => {
    const isSharing = ({ type }) => type === 'sharing';
    expect(records.filter((row) => !isSharing(row))).toEqual(backupRows.records.filter((row) => !isSharing(row)));
    const [before, after] = [backupRows.records, records].map((rows) => rows.find(isSharing).value);
    expect({ ...after, withoutEntries: [] }).toEqual({ ...before, withoutEntries: [] });
    const excludedTitles = before.withoutEntries.map((id) => id.split('|')[1]);
    expect(excludedTitles).not.toEqual([]);
    expect(after.withoutEntries.map((id) => library.getEntry(id)!.work.title)).toEqual(excludedTitles);
  });

  // These tests read typed properties and compare plain values, so renaming a stored property makes them fail.
  test('keep every device key', async () => {
    const device = await library.database.read((reader) => reader.getDeviceState());
    const { handle, file } = device.backupFolder!;
    expect([device.activeProfile, device.askedToPersist, device.toldOfSevenDays]).toEqual(['first', true, true]);
    expect([device.tally!.writes, device.tally!.entries, device.remindAt]).toEqual([54, 27, 52]);
    expect([device.lastBackup!.at, device.lastBackup!.entries]).toEqual([Date.parse(createdAt), 27]);
    expect([file!.name, file!.writes, file!.mostEntries]).toEqual([
      'hushpick-automatic-2027-01-07-e2599d3a.json',
      54,
      17,
    ]);
    expect(handle).toBeDefined();
  });

  test('keep every catalog and its file', async () => {
    const registry = await readCatalogRegistry();
    expect(registry.stored.map((catalog) => [catalog.info.name, catalog.origin, catalog.info.itemCount])).toEqual([
      ['Films', 'hosted', 160],
      ['Cafes', 'starter', 3],
      ['Bakeries', 'built', 3],
      ['Kiosks', 'opened', 3],
    ]);
    const [films, cafes] = registry.stored;
    expect([registry.activeId, registry.fetchedIds]).toEqual([films.id, [films.id, cafes.id]]);
    for (const catalog of registry.stored) {
      expect(catalog.addedAt).toBeLessThan(Date.parse(createdAt));
      expect((await readCatalogFile(catalog.id)).size).toBe(catalog.bytes);
    }
  });
});

describe('the released backup', () => {
  test('is read and rewritten with every field', async () => {
    for (const text of [backupText, backupV2Text]) {
      const rewrittenFile = await writeBackup(sortStoredData(await readBackup(new Blob([text]))));
      expect(JSON.parse(await rewrittenFile.text())).toEqual(JSON.parse(backupV2Text));
    }
  });

  test('has no field that the backup schema does not know', async () => {
    const unvalidatedPaths = new Set<string>();
    for (const { path, corruptValue } of corruptEachField(JSON.parse(backupText))) {
      // Record values are validated by their own parsers.
      if (path.startsWith('.records[].value')) continue;
      await readBackup(new Blob([JSON.stringify(corruptValue)])).then(
        () => unvalidatedPaths.add(path),
        () => undefined,
      );
    }
    expect([...unvalidatedPaths]).toEqual([]);
  });
});
