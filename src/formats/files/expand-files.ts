import { InputError } from '../../util/errors.ts';
import { createStream, getFileName, iterateChunks, type Bytes, type InputFile } from './input-file.ts';
import { listZipEntries } from './zip.ts';

/** Sizes are uncompressed bytes, and only files that are read are counted. */
export interface FileLimits {
  maxFileBytes: number;
  maxTotalBytes: number;
  /** Includes the files inside zip archives. */
  maxFileCount: number;
}

// Real tables have compression ratios of 3 to 30; decompression bombs have about 1,000.
const MAX_COMPRESSION_RATIO = 250;
const RATIO_CHECK_MIN_BYTES = 32e6;

/** Metadata files that macOS and Windows add to directories and zip archives. */
const SYSTEM_FILE_PATH = /(^|\/)(__MACOSX\/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;

export function formatBytes(bytes: number): string {
  const [size, unit] = bytes >= 1e9 ? [bytes / 1e9, 'GB'] : bytes >= 1e6 ? [bytes / 1e6, 'MB'] : [bytes / 1e3, 'kB'];
  return `${Number(size.toPrecision(3))} ${unit}`;
}

function createGunzipFile(file: InputFile): InputFile {
  async function* decompressChunks(onRead?: (bytes: number) => void): AsyncGenerator<Bytes> {
    try {
      yield* iterateChunks(file.stream(onRead).pipeThrough(new DecompressionStream('gzip')));
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      throw new InputError(`${file.path} is cut short or damaged. Download it again.`, { cause });
    }
  }
  return {
    path: file.path.slice(0, -'.gz'.length),
    size: file.size,
    stream: (onRead) => createStream(decompressChunks(onRead)),
  };
}

/** Returns a wrapper whose files throw `InputError` as soon as they are known to exceed `limits`. */
function createSizeLimiter(limits: FileLimits): (file: InputFile, compressedSize: number) => InputFile {
  let totalBytes = 0;
  return (file, compressedSize) => {
    // Reading a file again does not increase `totalBytes`.
    let countedBytes = 0;
    function checkSize(size: number): void {
      totalBytes += Math.max(0, size - countedBytes);
      countedBytes = Math.max(countedBytes, size);
      if (size > limits.maxFileBytes) {
        throw new InputError(`${file.path} is too large: the limit is ${formatBytes(limits.maxFileBytes)} a file.`);
      }
      if (totalBytes > limits.maxTotalBytes) {
        throw new InputError(`These files are too large: the limit is ${formatBytes(limits.maxTotalBytes)} in all.`);
      }
      if (size > RATIO_CHECK_MIN_BYTES && size > compressedSize * MAX_COMPRESSION_RATIO) {
        throw new InputError(
          `${file.path} unpacks to over ${MAX_COMPRESSION_RATIO} times its size, which real data does not.`,
        );
      }
    }
    async function* iterateCheckedChunks(onRead?: (bytes: number) => void): AsyncGenerator<Bytes> {
      checkSize(file.size);
      let size = 0;
      for await (const chunk of iterateChunks(file.stream(onRead))) {
        checkSize((size += chunk.length));
        yield chunk;
      }
    }
    return { path: file.path, size: file.size, stream: (onRead) => createStream(iterateCheckedChunks(onRead)) };
  };
}

/**
 * Replaces each zip by its entries and each `x.gz` by `x`, and drops system metadata files. Reads only the central
 * directory of each zip, and does not expand nested zips.
 */
export async function expandFiles(files: readonly InputFile[], limits: FileLimits): Promise<InputFile[]> {
  const applyLimits = createSizeLimiter(limits);
  const expanded: InputFile[] = [];
  let fileCount = 0;
  for (const inputFile of files.filter(({ path }) => !SYSTEM_FILE_PATH.test(path))) {
    const members = getFileName(inputFile).endsWith('.zip')
      ? listZipEntries(inputFile)
      : [{ file: inputFile, compressedSize: inputFile.size }];
    for await (const { file, compressedSize } of members) {
      if (++fileCount > limits.maxFileCount) {
        throw new InputError(`There are too many files: the limit is ${limits.maxFileCount.toLocaleString('en')}.`);
      }
      if (!SYSTEM_FILE_PATH.test(file.path))
        expanded.push(applyLimits(getFileName(file).endsWith('.gz') ? createGunzipFile(file) : file, compressedSize));
    }
  }
  return expanded;
}
