import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { EMPTY_REGISTRY, type CacheFile, type CatalogRegistry } from '../domain/catalog-registry.ts';

// Separate from the profile database, because catalogs are replaceable and a profile is not.
const DATABASE_NAME = 'hushpick-catalogs';
const REGISTRY_KEY = 'shelf';
const CACHE_KEY = 'cache';
/** Copying a part blocks the main thread, so parts are small. */
const PART_BYTES = 2 ** 21;

/** Derived from the active catalog's file, and valid only for the engine build `buildId`. */
export interface CacheRecord {
  catalogId: string;
  buildId: string;
  /** The page passes a `Blob` to the engine without reading it. Where one cannot be stored, there is no cache. */
  file: CacheFile;
}

interface Schema extends DBSchema {
  shelf: { key: typeof REGISTRY_KEY | typeof CACHE_KEY; value: CatalogRegistry | CacheRecord };
  /** An `ArrayBuffer`, because WebKit cannot store a `Blob` in a private window. */
  files: { key: [catalogId: string, part: number]; value: ArrayBuffer };
}

/** Opens a connection per operation, so that no tab blocks an upgrade. */
async function withDatabase<Result>(operation: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const database = await openDB<Schema>(DATABASE_NAME, 1, {
    upgrade(newDatabase) {
      newDatabase.createObjectStore('shelf');
      newDatabase.createObjectStore('files');
    },
  });
  try {
    return await operation(database);
  } finally {
    database.close();
  }
}

const toRegistry = (value: unknown): CatalogRegistry => (value as CatalogRegistry | undefined) ?? EMPTY_REGISTRY;

export function readCatalogRegistry(): Promise<CatalogRegistry> {
  return withDatabase(async (database) => toRegistry(await database.get('shelf', REGISTRY_KEY)));
}

export function readCacheRecord(): Promise<CacheRecord | undefined> {
  return withDatabase((database) => database.get('shelf', CACHE_KEY) as Promise<CacheRecord | undefined>);
}

export function deleteCacheRecord(): Promise<void> {
  return withDatabase((database) => database.delete('shelf', CACHE_KEY));
}

/** Does nothing unless `record.catalogId` is still the active catalog. */
export function writeCacheRecord(record: CacheRecord): Promise<void> {
  return withDatabase(async (database) => {
    const { store, done } = database.transaction('shelf', 'readwrite');
    const writeIfActive = async (): Promise<unknown> =>
      toRegistry(await store.get(REGISTRY_KEY)).activeId === record.catalogId && store.put(record, CACHE_KEY);
    await Promise.all([writeIfActive(), done]);
  });
}

const getPartKeyRange = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

export function readCatalogFile(id: string): Promise<Blob> {
  return withDatabase(async (database) => {
    const parts: Blob[] = [];
    for await (const { value } of database.transaction('files').store.iterate(getPartKeyRange(id)))
      parts.push(new Blob([value]));
    if (parts.length === 0) throw new Error('This catalog is no longer on this device.');
    return new Blob(parts);
  });
}

function splitIntoParts(file: Blob): Promise<ArrayBuffer[]> {
  const offsets = Array.from({ length: Math.ceil(file.size / PART_BYTES) }, (_, part) => part * PART_BYTES);
  return Promise.all(offsets.map((start) => file.slice(start, start + PART_BYTES).arrayBuffer()));
}

/**
 * In one transaction: applies `update` to the registry, stores `addedFile`, and deletes the files of removed catalogs
 * and the cache of a deactivated one.
 */
export async function updateCatalogRegistry(
  update: (registry: CatalogRegistry) => CatalogRegistry,
  addedFile?: { id: string; file: Blob },
): Promise<CatalogRegistry> {
  const parts = addedFile ? await splitIntoParts(addedFile.file) : [];
  return withDatabase(async (database) => {
    const transaction = database.transaction(['shelf', 'files'], 'readwrite', { durability: 'strict' });
    const [registryStore, fileStore] = [transaction.objectStore('shelf'), transaction.objectStore('files')];
    const writeChanges = async (): Promise<CatalogRegistry> => {
      const oldRegistry = toRegistry(await registryStore.get(REGISTRY_KEY));
      const newRegistry = update(oldRegistry);
      const removedCatalogs = oldRegistry.stored.filter(
        ({ id }) => !newRegistry.stored.some((retained) => retained.id === id),
      );
      if (newRegistry.activeId !== oldRegistry.activeId) await registryStore.delete(CACHE_KEY);
      if (addedFile) {
        await fileStore.delete(getPartKeyRange(addedFile.id));
        for (const [part, bytes] of parts.entries()) await fileStore.put(bytes, [addedFile.id, part]);
      }
      await Promise.all([
        ...removedCatalogs.map(({ id }) => fileStore.delete(getPartKeyRange(id))),
        registryStore.put(newRegistry, REGISTRY_KEY),
      ]);
      return newRegistry;
    };
    const [registry] = await Promise.all([writeChanges(), transaction.done]);
    return registry;
  });
}
