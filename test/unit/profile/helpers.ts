import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { onTestFinished } from 'vitest';
import { Library } from '../../../src/app/services/library.svelte.ts';
import { ProfileDatabase } from '../../../src/storage/profile-database.ts';

export const createFilm = (title, year = 1995, ids = {}) => ({ kind: 'film', title, year, ids });
export const createRatedFeedback = (rating, overrides = {}) => ({ state: 'rated', rating, ...overrides });

/** Opens another `Library` on the same database, as a second tab does. */
export async function openTab(clock?) {
  const library = new Library(new ProfileDatabase(), clock);
  onTestFinished(() => library.database.close());
  await library.whenReady;
  return library;
}

export function openNewDevice(clock?) {
  globalThis.indexedDB = new IDBFactory();
  return openTab(clock);
}

export const readStoredData = (library) => library.database.read((reader) => reader.getAllData());

/** Sorts entries as storage does. */
export const sortStoredData = (data) => ({
  ...data,
  entries: data.entries.toSorted((a, b) => (`${a.profileId} ${a.id}` < `${b.profileId} ${b.id}` ? -1 : 1)),
});

export const summarizeEntries = (entries) =>
  Object.fromEntries(
    entries.filter((entry) => !entry.deleted).map((entry) => [entry.work.title, entry.rating ?? entry.state]),
  );
