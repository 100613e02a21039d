import { MAX_SYNC_FILE_MEGABYTES } from '../../../domain/sync.ts';
import { writeFile } from '../../services/write-file.ts';
import { isSyncFileName, parseDeviceId } from './file-names.ts';

export const READ_WRITE = { mode: 'readwrite' } as const;
/** Of more files than this in a directory, the newest are read. */
export const MAX_FILE_COUNT = 50;

export interface SyncDirectory {
  /** The names of the sync files, with their temporary files and conflict copies. */
  listNames(): Promise<string[]>;
  readFile(name: string): Promise<File>;
  writeFile(name: string, contents: Blob): Promise<void>;
  deleteFile(name: string): Promise<void>;
}

export function openSyncDirectory(handle: FileSystemDirectoryHandle): SyncDirectory {
  return {
    listNames: async () => (await Array.fromAsync(handle.keys())).filter(isSyncFileName),
    readFile: async (name) => (await handle.getFileHandle(name)).getFile(),
    writeFile: (name, contents) => writeFile(handle, name, contents),
    deleteFile: (name) => handle.removeEntry(name),
  };
}

/** A `File` cannot be read once a sync service has replaced its source. One over the size limit is not loaded. */
export async function loadIntoMemory(file: File): Promise<File> {
  return file.size > MAX_SYNC_FILE_MEGABYTES * 1e6 ? file : new File([await file.arrayBuffer()], file.name);
}

/** Undefined if the user cancelled. */
export async function pickSyncDirectory(): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await window.showDirectoryPicker?.({ ...READ_WRITE, id: 'hushpick-sync' });
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return undefined;
    throw error;
  }
}

/** The readable sync files in `handle`, newest first. */
export async function findSyncFiles(handle: FileSystemDirectoryHandle): Promise<File[]> {
  const directory = openSyncDirectory(handle);
  const names = (await directory.listNames()).filter(parseDeviceId);
  const results = await Promise.allSettled(names.map(directory.readFile));
  const files = results
    .flatMap((result) => (result.status === 'fulfilled' && result.value.size > 0 ? result.value : []))
    .sort((a, b) => b.lastModified - a.lastModified)
    .slice(0, MAX_FILE_COUNT);
  return Promise.all(files.map(loadIntoMemory));
}
