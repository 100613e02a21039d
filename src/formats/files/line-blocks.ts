import { InputError } from '../../util/errors.ts';
import { iterateChunks, type Bytes, type InputFile } from './input-file.ts';

export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;

const BLOCK_BYTES = 1 << 18;
const MAX_LINE_BYTES = 1e6;

/**
 * Streams a file of any size as blocks of complete lines, each ending in a line break. The blocks share one buffer, so
 * each is valid only until the next is requested.
 */
export async function* iterateLineBlocks(file: InputFile): AsyncGenerator<Bytes> {
  const buffer = new Uint8Array(MAX_LINE_BYTES + BLOCK_BYTES + 1);
  let length = 0;
  for await (const chunk of iterateChunks(file.stream())) {
    for (let offset = 0; offset < chunk.length; offset += BLOCK_BYTES) {
      const slice = chunk.subarray(offset, offset + BLOCK_BYTES);
      buffer.set(slice, length);
      length += slice.length;
      if (length < BLOCK_BYTES) continue;
      // A trailing carriage return may be the first byte of a CRLF pair.
      const end = buffer.lastIndexOf(LINE_FEED, length - 1) + 1 || buffer.lastIndexOf(CARRIAGE_RETURN, length - 2) + 1;
      if (end > 0) yield buffer.subarray(0, end);
      buffer.copyWithin(0, end, length);
      length -= end;
      if (length > MAX_LINE_BYTES) throw new InputError(`${file.path} has a line of over 1 MB, so it is not a table.`);
    }
  }
  if (length > 0 && buffer[length - 1] !== LINE_FEED) buffer[length++] = LINE_FEED;
  if (length > 0) yield buffer.subarray(0, length);
}
