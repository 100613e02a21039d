import { Uint8ArrayReader } from '@zip.js/zip.js/lib/zip-core-native.js';

const TIME_SLICE_MS = 50;

let lastYieldAt = 0;

/**
 * Streams that read from memory run as one unbroken chain of microtasks. Chromium forcibly terminates a worker that does
 * not return to its event loop within 2 s of a reload or a cancellation, and crashes the tab if that interrupts a stream.
 */
export class YieldingReader extends Uint8ArrayReader {
  override async readUint8Array(index: number, length: number): Promise<Uint8Array> {
    if (performance.now() - lastYieldAt > TIME_SLICE_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      lastYieldAt = performance.now();
    }
    return super.readUint8Array(index, length);
  }
}
