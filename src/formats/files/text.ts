import { chardet } from 'jschardet';
import { InputError } from '../../util/errors.ts';
import { iterateChunks, type Bytes, type InputFile } from './input-file.ts';
import { CARRIAGE_RETURN, LINE_FEED } from './line-blocks.ts';

/** Other single-byte encodings are excluded: a table has too few non-ASCII bytes to distinguish them reliably. */
const CANDIDATE_ENCODINGS = ['ascii', 'utf-8', 'cp1252'];
/** Excel's "Unicode Text" is UTF-16 with a byte order mark. Splitting bytes at line breaks would corrupt it. */
export const WHOLE_FILE_ENCODINGS = [...CANDIDATE_ENCODINGS, 'utf-16'];
const HEAD_BYTES = 1 << 16;

/**
 * Decodes `bytes`, which are all of `file` or complete lines of it, and drops a byte order mark.
 * @throws InputError If `bytes` is not text in one of `encodings`.
 */
export function decodeText(
  bytes: Uint8Array,
  file: Pick<InputFile, 'path' | 'onEncodingNotice'>,
  encodings = CANDIDATE_ENCODINGS,
): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: encodings, maxBytes: bytes.length + 1 });
  if (encoding === 'Windows-1252') {
    file.onEncodingNotice?.(
      `${file.path} is not UTF-8, and was read as Windows-1252 (Western European). If letters look wrong, save it as "CSV UTF-8".`,
    );
  }
  try {
    return new TextDecoder(encoding ?? undefined, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError(
      `${file.path} is not UTF-8 or Windows-1252 text. If it is a spreadsheet or UTF-16, save it as "CSV UTF-8".`,
      { cause },
    );
  }
}

/** Stops after the first chunk that brings the total above `minByteCount`. */
export async function readFileBytes(file: InputFile, minByteCount = Infinity): Promise<Bytes> {
  const chunks: Bytes[] = [];
  let byteCount = 0;
  for await (const chunk of iterateChunks(file.stream())) {
    chunks.push(chunk);
    if ((byteCount += chunk.length) > minByteCount) break;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export async function readText(file: InputFile): Promise<string> {
  return decodeText(await readFileBytes(file), file);
}

/** Returns the complete lines in about the first 64 kB, for file type detection. */
export async function readHead(file: InputFile): Promise<string> {
  const bytes = await readFileBytes(file, HEAD_BYTES);
  const lastBreak = Math.max(bytes.lastIndexOf(LINE_FEED, HEAD_BYTES), bytes.lastIndexOf(CARRIAGE_RETURN, HEAD_BYTES));
  const end = bytes.length > HEAD_BYTES && lastBreak >= 0 ? lastBreak : bytes.length;
  // The notice is left to the full read, so that there is none for a file that is only inspected.
  return decodeText(bytes.subarray(0, end), { path: file.path });
}
