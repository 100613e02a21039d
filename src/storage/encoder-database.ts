import { deleteDB, openDB, type DBSchema, type IDBPDatabase } from 'idb';

// Separate from the service worker's cache, which an update replaces, and from the catalog database, whose version
// must not change under an open tab.
const DATABASE_NAME = 'hushpick-encoder';

export interface StoredFile {
  /** Where it came from. */
  url: string;
  content: Blob;
}

export interface StoredVectorFile extends StoredFile {
  catalogId: string;
}

/** An `ArrayBuffer`, because WebKit cannot store a `Blob` in a private window. */
type Row<File> = Omit<File, 'content'> & { content: ArrayBuffer };

interface Schema extends DBSchema {
  /** The model, the runtime and the starter's vectors, by name. */
  files: { key: string; value: Row<StoredFile> };
  vectors: { key: number; value: Row<StoredVectorFile> };
}

/** Opens a connection per operation, so that no tab blocks the deletion. */
async function withDatabase<Result>(operation: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const database = await openDB<Schema>(DATABASE_NAME, 1, {
    upgrade(newDatabase) {
      newDatabase.createObjectStore('files');
      newDatabase.createObjectStore('vectors', { autoIncrement: true });
    },
  });
  try {
    return await operation(database);
  } finally {
    database.close();
  }
}

export async function hasEncoderFiles(): Promise<boolean> {
  return (await withDatabase((database) => database.count('files'))) > 0;
}

export async function readEncoderFile(name: string): Promise<StoredFile | undefined> {
  const row = await withDatabase((database) => database.get('files', name));
  return row && { ...row, content: new Blob([row.content]) };
}

export async function writeEncoderFile(name: string, file: StoredFile): Promise<void> {
  const row = { ...file, content: await file.content.arrayBuffer() };
  await withDatabase((database) => database.put('files', row, name));
}

export async function readVectorFiles(): Promise<StoredVectorFile[]> {
  const rows = await withDatabase((database) => database.getAll('vectors'));
  return rows.map((row) => ({ ...row, content: new Blob([row.content]) }));
}

export async function addVectorFile(file: StoredVectorFile): Promise<void> {
  const row = { ...file, content: await file.content.arrayBuffer() };
  await withDatabase((database) => database.add('vectors', row));
}

/** Deletes the vector files of every catalog that is not in `catalogIds`. */
export function retainVectorFiles(catalogIds: readonly string[]): Promise<void> {
  return withDatabase(async (database) => {
    for await (const cursor of database.transaction('vectors', 'readwrite').store)
      if (!catalogIds.includes(cursor.value.catalogId)) await cursor.delete();
  });
}

export function deleteEncoderDatabase(): Promise<void> {
  return deleteDB(DATABASE_NAME);
}
