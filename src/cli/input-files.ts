import { createReadStream } from 'node:fs';
import { open, readdir, readFile, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { createFileFromBlob, createStream, type InputFile } from '../formats/files/input-file.ts';
import { InputError } from '../util/errors.ts';

const MAX_FILES = 50_000;

const MESSAGES_BY_ERROR_CODE: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission was denied',
};

function createDiskFile(path: string, size: number): InputFile {
  return {
    path: path.replaceAll(sep, '/'),
    size,
    stream: (onRead) =>
      createStream(createReadStream(path, { highWaterMark: 1 << 20 })[Symbol.asyncIterator](), onRead),
    async readBytes(offset, length) {
      const handle = await open(path);
      try {
        const { buffer, bytesRead } = await handle.read(new Uint8Array(length), 0, length, offset);
        return buffer.subarray(0, bytesRead);
      } finally {
        await handle.close();
      }
    },
  };
}

async function collectDirectoryFiles(directory: string, files: InputFile[]): Promise<void> {
  const entries = await readdir(directory, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith('.')) continue;
    const path = join(directory, entry.name);
    // Symbolic links to directories are not followed, since they can form cycles.
    if (entry.isDirectory()) await collectDirectoryFiles(path, files);
    const stats = await stat(path);
    if (stats.isFile()) files.push(createDiskFile(path, stats.size));
    if (files.length > MAX_FILES) {
      throw new InputError(`There are too many files: the limit is ${MAX_FILES.toLocaleString('en')}.`);
    }
  }
}

/** Lists the files at `paths`, recursing into directories. Zip archives are not expanded here. */
export async function collectInputFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const path of paths) {
    try {
      const stats = await stat(path);
      if (stats.isDirectory()) await collectDirectoryFiles(path, files);
      else if (stats.isFile()) files.push(createDiskFile(path, stats.size));
      // Parsers read a file's header before the full file, and a pipe can be read only once, so it is buffered.
      else if (!stats.isCharacterDevice()) files.push(createFileFromBlob(new Blob([await readFile(path)]), path));
      else throw new InputError(`Cannot read ${path}: it is not a file.`);
    } catch (cause) {
      const { code = '', path: errorPath = path } = cause as NodeJS.ErrnoException;
      throw code in MESSAGES_BY_ERROR_CODE
        ? new InputError(`Cannot read ${errorPath}: ${MESSAGES_BY_ERROR_CODE[code]}.`, { cause })
        : cause;
    }
  }
  return files;
}
