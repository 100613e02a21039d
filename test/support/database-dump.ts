import { readFileSync } from 'node:fs';

export interface DatabaseDump {
  name: string;
  version: number;
  stores: Record<string, { keyPath: string | string[] | null; rows: { key?: IDBValidKey; value: unknown }[] }>;
}

export const readProfileFixture = (name: string) =>
  readFileSync(new URL(`../fixtures/profile/${name}`, import.meta.url), 'utf8');

/**
 * Creates the database that `json`, a serialized `DatabaseDump`, describes. It references nothing outside its body, so
 * it can be passed to `page.evaluate`. `{ $base64 }` becomes an ArrayBuffer, and `{ $directory }` a handle in the origin
 * private file system where that exists.
 */
export async function loadDatabaseDump(json: string) {
  const directoryName = /"\$directory":"([^"]+)"/.exec(json)?.[1];
  const rootDirectory = await navigator.storage?.getDirectory();
  const directoryHandle = directoryName && (await rootDirectory?.getDirectoryHandle(directoryName, { create: true }));
  const dump: DatabaseDump = JSON.parse(json, (_key, value) => {
    if (value?.$base64) return Uint8Array.fromBase64(value.$base64).buffer;
    return value?.$directory ? (directoryHandle ?? value) : value;
  });
  const request = indexedDB.open(dump.name, dump.version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, rows }] of Object.entries(dump.stores)) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const { key, value } of rows) store.put(value, key);
    }
  };
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  request.result.close();
}
