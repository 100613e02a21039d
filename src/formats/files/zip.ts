// This entry point bundles no inflate implementation. It uses the platform's, which also verifies the CRC natively.
import { ERR_UNSUPPORTED_COMPRESSION, Reader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { getErrorMessage, InputError } from '../../util/errors.ts';
import { createStream, iterateChunks, type Bytes, type InputFile } from './input-file.ts';

class InputFileReader extends Reader<InputFile> {
  readonly #file: InputFile;

  constructor(file: InputFile) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Bytes> {
    if (!this.#file.readBytes)
      throw new InputError(`${this.#file.path} is inside another file. Unpack that one first.`);
    return this.#file.readBytes(offset, Math.max(0, Math.min(length, this.size - offset)));
  }
}

function createZipError(zip: InputFile, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const detail =
    getErrorMessage(cause) === ERR_UNSUPPORTED_COMPRESSION
      ? 'is packed in a way that Hushpick cannot read. Unzip it and give the files in it.'
      : 'is cut short, damaged or not a zip. Download it again.';
  return new InputError(`${zip.path} ${detail}`, { cause });
}

async function* decompressEntry(zip: InputFile, entry: FileEntry): AsyncGenerator<Bytes> {
  if (entry.encrypted) throw new InputError(`${zip.path} has a password. Unzip it and give the files in it.`);
  let streamController: TransformStreamDefaultController<Bytes>;
  const { readable, writable } = new TransformStream<Bytes, Bytes>({
    start: (controller) => void (streamController = controller),
  });
  const writePromise = entry.getData(writable);
  // Without this, a failure before the first byte would leave the stream open.
  writePromise.catch((error: unknown) => streamController.error(error));
  try {
    yield* iterateChunks(readable);
    await writePromise;
  } catch (cause) {
    throw createZipError(zip, cause);
  }
}

export async function* listZipEntries(zip: InputFile): AsyncGenerator<{ file: InputFile; compressedSize: number }> {
  const options = {
    useWebWorkers: false,
    checkCrc32: true,
    // The central directory has no checksum. Without this, bytes inserted into it would hide entries without an error.
    strictness: 'strict',
    // Entry names are only displayed, never used as output paths, so path traversal is not a risk.
    filenameValidation: 'tolerant',
  } as const;
  try {
    for await (const entry of new ZipReader(new InputFileReader(zip), options).getEntriesGenerator()) {
      if (entry.directory) continue;
      const file: InputFile = {
        path: `${zip.path}/${entry.filename.replaceAll('\\', '/')}`,
        size: entry.uncompressedSize,
        stream: (onRead) => createStream(decompressEntry(zip, entry), onRead),
      };
      yield { file, compressedSize: entry.compressedSize };
    }
  } catch (cause) {
    throw createZipError(zip, cause);
  }
}
