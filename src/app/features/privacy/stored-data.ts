import { isUserCatalog, removeCatalog } from '../../../domain/catalog-registry.ts';
import type { EntryState } from '../../../domain/profile.ts';
import { resolveEntries } from '../../../profile/entry-table.ts';
import { updateCatalogRegistry } from '../../../storage/catalog-database.ts';
import { deleteEncoderDatabase } from '../../../storage/encoder-database.ts';
import type { ProfileDatabase } from '../../../storage/profile-database.ts';

/** Hosted catalogs are retained: they contain no user data, and the app needs one to work offline. */
export async function eraseAllData(database: ProfileDatabase): Promise<void> {
  try {
    await updateCatalogRegistry((registry) =>
      registry.stored.filter(isUserCatalog).reduce((remaining, { id }) => removeCatalog(remaining, id), registry),
    );
    await deleteEncoderDatabase();
  } finally {
    await database.erase();
  }
}

export type StoredRowCounts = Record<EntryState | 'removed' | 'imports' | 'records' | 'profiles', number>;

/** Counts the rows in the database, for all profiles. */
export async function countStoredRows(database: ProfileDatabase): Promise<StoredRowCounts> {
  const { entries, imports, records, profiles } = await database.read((reader) => reader.getAllData());
  const counts = { rated: 0, seen: 0, saved: 0, dismissed: 0, removed: 0 };
  for (const rows of Map.groupBy(entries, ({ profileId }) => profileId).values()) {
    for (const { state } of resolveEntries(rows)) counts[state]++;
  }
  counts.removed = entries.filter(({ work }) => !work).length;
  const countLiveRows = (rows: { deleted?: true }[]): number => rows.filter((row) => !row.deleted).length;
  return { ...counts, imports: imports.length, records: countLiveRows(records), profiles: countLiveRows(profiles) };
}
