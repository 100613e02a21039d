import { CARRIAGE_RETURN, LINE_FEED } from '../../files/line-blocks.ts';
import type { LogColumns } from './log-columns.ts';

const ZERO = 48;
const POINT = 46;
const QUOTE = 34;
const LETTER_A = 97;
const LOWER_CASE_BIT = 32;
const MAX_ID_DIGITS = 7;

export const SECONDS_PER_DAY = 86_400;
/** The exclusive upper bound of timestamps whose day number fits in 16 bits. */
export const MAX_SECONDS = 2 ** 16 * SECONDS_PER_DAY;
/** The minimum row length: two ids, a separator and a line break. */
export const MIN_ROW_BYTES = 4;

/** Rows that start with two ids, followed by an optional rating and an optional timestamp in seconds. */
export interface NumericRowFormat {
  separator: string;
  isItemFirst: boolean;
  hasRatings: boolean;
}

/**
 * The fast path for files of up to 32 million rows: parses numeric rows directly from `bytes`. Stops at the first row
 * in any other format, and returns its offset.
 */
export function readNumericRows(
  bytes: Uint8Array,
  startOffset: number,
  format: NumericRowFormat,
  log: LogColumns,
): number {
  const { isItemFirst, hasRatings } = format;
  const separator = format.separator.charCodeAt(0);
  const separatorLength = format.separator.length;
  const decimalMark = separator === 44 ? POINT : 44;
  const { days, ratingValues } = log;
  const [firstColumn, firstIndex] = isItemFirst ? [log.items, log.itemIndex] : [log.users, log.userIndex];
  const [secondColumn, secondIndex] = isItemFirst ? [log.users, log.userIndex] : [log.items, log.itemIndex];
  const end = bytes.length;
  let count = log.count;
  let rowStart = startOffset;
  let previousFirstId = -1;
  let previousFirstIndex = 0;

  // Every block ends in a line break, which terminates each inner loop. An id such as 007 is a string, and is left to
  // the general parser.
  while (rowStart < end) {
    let offset = rowStart;
    let digit: number;

    let firstId = 0;
    for (; (digit = bytes[offset] - ZERO) >>> 0 < 10; offset++) firstId = (firstId * 10 + digit) | 0;
    if (offset === rowStart || offset - rowStart > MAX_ID_DIGITS || (bytes[rowStart] === ZERO && offset - rowStart > 1))
      break;
    if (bytes[offset] !== separator || bytes[offset + separatorLength - 1] !== separator) break;

    let start = (offset += separatorLength);
    let secondId = 0;
    for (; (digit = bytes[offset] - ZERO) >>> 0 < 10; offset++) secondId = (secondId * 10 + digit) | 0;
    if (offset === start || offset - start > MAX_ID_DIGITS || (bytes[start] === ZERO && offset - start > 1)) break;

    if (hasRatings) {
      if (bytes[offset] !== separator || bytes[offset + separatorLength - 1] !== separator) break;
      start = offset += separatorLength;
      let rating = 0;
      let divisor = 1;
      for (; (digit = bytes[offset] - ZERO) >>> 0 < 10; offset++) rating = (rating * 10 + digit) | 0;
      if (offset === start) break;
      if (bytes[offset] === POINT || bytes[offset] === decimalMark) {
        for (; (digit = bytes[++offset] - ZERO) >>> 0 < 10; divisor *= 10) rating = (rating * 10 + digit) | 0;
      }
      if (offset - start > 9) break;
      ratingValues[count] = rating / divisor;
    }

    if (days) {
      let time = 0;
      if (bytes[offset] === separator) {
        for (offset += separatorLength; (digit = bytes[offset] - ZERO) >>> 0 < 10; offset++) time = time * 10 + digit;
        // A data frame writes a column with missing values as floats, and a missing value as blank, NA or NULL.
        if (bytes[offset] === POINT && bytes[offset + 1] === ZERO) offset += 2;
        if (time === 0) while (((bytes[offset] | LOWER_CASE_BIT) - LETTER_A) >>> 0 < 26) offset++;
        else if (time < 1e8 || time >= MAX_SECONDS) break;
      }
      days[count] = time / SECONDS_PER_DAY;
    }

    if (bytes[offset] === separator)
      while (bytes[offset] !== LINE_FEED && bytes[offset] !== CARRIAGE_RETURN && bytes[offset] !== QUOTE) offset++;
    if (bytes[offset] === CARRIAGE_RETURN) offset++;
    if (bytes[offset] !== LINE_FEED) break;

    if (firstId !== previousFirstId) previousFirstIndex = firstIndex.internNumber((previousFirstId = firstId));
    firstColumn[count] = previousFirstIndex;
    secondColumn[count++] = secondIndex.internNumber(secondId);
    rowStart = offset + 1;
  }
  log.count = count;
  return rowStart;
}
