import type { InputFile } from './input-file.ts';
import { iterateLineBlocks } from './line-blocks.ts';
import { countOccurrences, splitRows, type Row } from './rows.ts';
import { decodeText } from './text.ts';

/** The dialect of a delimited file. */
export interface RowFormat {
  separator: string;
  /** Rows up to and including this line are not data. 0 if there is no header. */
  headerLine: number;
  /** Quotes are literal characters, and `separator` may be any string. */
  unquoted?: boolean;
}

const MAX_PENDING_LENGTH = 1 << 16;

/**
 * Returns the offset after the last line break outside quotes. A quote open for over `MAX_PENDING_LENGTH` characters is
 * treated as unmatched.
 */
function findCompleteRowsEnd(text: string): number {
  let end = text.length;
  for (let quoteParity = countOccurrences('"', text) % 2; quoteParity;) {
    const start = end < 2 ? 0 : text.lastIndexOf('\n', end - 2) + 1;
    if (text.length - start > MAX_PENDING_LENGTH) return text.length;
    quoteParity ^= countOccurrences('"', text.slice(start, end)) % 2;
    end = start;
  }
  return end;
}

/** Splits blocks of complete lines into rows, buffering a quoted cell that continues in the next block. */
export class RowSplitter {
  /** The number of the next line. A caller that consumes lines itself must advance it. */
  line = 1;
  #pendingText = '';
  readonly #format: RowFormat;
  readonly #file: InputFile;

  constructor(file: InputFile, format: RowFormat) {
    this.#format = format;
    this.#file = file;
  }

  get isInsideRow(): boolean {
    return this.#pendingText !== '';
  }

  push(block: Uint8Array): Row[] {
    const text = this.#pendingText + decodeText(block, this.#file).replace(/\r\n?/g, '\n');
    const end = this.#format.unquoted ? text.length : findCompleteRowsEnd(text);
    this.#pendingText = text.slice(end);
    return this.#splitText(text.slice(0, end));
  }

  finish(): Row[] {
    return this.#splitText(this.#pendingText);
  }

  #splitText(text: string): Row[] {
    const { separator, headerLine, unquoted } = this.#format;
    const rows = unquoted
      ? text.split('\n').map((lineText, index) => ({
          line: this.line + index,
          cells: lineText.split(separator).map((cell) => cell.trim()),
        }))
      : splitRows(text, separator, this.line);
    this.line += countOccurrences('\n', text);
    return rows.filter(({ line, cells }) => line > headerLine && cells.some(Boolean));
  }
}

/** Streams a table that may not fit in memory. Unlike `parseTable`, it does not pad short rows. */
export async function forEachRow(file: InputFile, format: RowFormat, onRow: (row: Row) => void): Promise<void> {
  const splitter = new RowSplitter(file, format);
  for await (const block of iterateLineBlocks(file)) splitter.push(block).forEach((row) => onRow(row));
  splitter.finish().forEach((row) => onRow(row));
}
