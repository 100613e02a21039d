import { Duplex } from 'node:stream';
import { createGunzip, createInflateRaw } from 'node:zlib';
import { configure } from '@zip.js/zip.js/lib/zip-core-custom.js';

const ZLIB_OPTIONS = { chunkSize: 1 << 20, rejectGarbageAfterEnd: true };
const INFLATER_FACTORIES = new Map([
  ['gzip', createGunzip],
  ['deflate-raw', createInflateRaw],
]);

class LargeChunkDecompressionStream {
  readonly readable: ReadableStream;
  readonly writable: WritableStream;

  constructor(format: string) {
    const createInflater = INFLATER_FACTORIES.get(format);
    if (!createInflater) throw new TypeError(`The compression format "${format}" is not supported.`);
    ({ readable: this.readable, writable: this.writable } = Duplex.toWeb(
      createInflater(ZLIB_OPTIONS),
    ) as ReadableWritablePair);
  }
}

/**
 * Node's `DecompressionStream` returns to the main thread for every 16 kB of output, which nearly doubles the time to
 * read a zipped ratings file.
 */
export function useLargeInflateChunks(): void {
  configure({ DecompressionStream: LargeChunkDecompressionStream });
}
