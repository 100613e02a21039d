import { InputError } from '../../util/errors.ts';

const MAX_ENTRY_COUNT = 2000;

/**
 * Reads the files of a drop. Safari unzips downloads, so an export is often a directory, whose files are named by their
 * paths. Call it during the event, after which the browser invalidates `items`.
 */
export async function readDroppedFiles({ items }: DataTransfer): Promise<File[]> {
  const droppedItems = Array.from(items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  let visitedCount = 0;

  async function visitEntry(entry: FileSystemEntry): Promise<void> {
    if (++visitedCount > MAX_ENTRY_COUNT) {
      throw new InputError(
        `That folder holds more than ${MAX_ENTRY_COUNT.toLocaleString('en')} files. Drop just the export.`,
      );
    }
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push(new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified }));
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // `readEntries` returns the next batch, and an empty one at the end.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return;
      for (const child of batch) if (!child.name.startsWith('.')) await visitEntry(child);
    }
  }

  for (const { entry, file } of droppedItems) {
    if (entry?.isDirectory) await visitEntry(entry);
    else if (file) files.push(file);
  }
  if (files.length === 0) throw new InputError('That folder is empty.');
  return files;
}
