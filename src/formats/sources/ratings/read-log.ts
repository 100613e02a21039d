import { InputError } from '../../../util/errors.ts';
import { iterateLineBlocks, LINE_FEED } from '../../files/line-blocks.ts';
import { RowSplitter } from '../../files/row-stream.ts';
import type { Row } from '../../files/rows.ts';
import { normalizeId, parseDecimal } from '../../files/table.ts';
import { isBlank, isTotalLabel, type TableFile } from '../table-file.ts';
import { LogColumns } from './log-columns.ts';
import { MAX_SECONDS, MIN_ROW_BYTES, readNumericRows, SECONDS_PER_DAY, type NumericRowFormat } from './numeric-rows.ts';

const MIN_FAST_ROW_COUNT = 64;
const MAX_MISSING_DATE_FRACTION = 0.1;

/** Ratings in file order. */
export interface RatingLog {
  userIds: string[];
  itemIds: string[];
  /** Indexes into `userIds`. */
  users: Uint32Array;
  /** Indexes into `itemIds`. */
  items: Uint32Array;
  /** The unscaled ratings, or zeros if the file has none. */
  ratingValues: Float32Array;
  /** Days since 1970. Defined only if nearly every row has a date. */
  days?: Uint16Array;
  /** The number of rows skipped because of a blank id or rating. */
  blankRowCount: number;
}

/** Column indexes. `rating` and `time` are -1 if they are not to be read. */
export interface LogColumnIndexes {
  user: number;
  item: number;
  rating: number;
  time: number;
}

/**
 * Parses seconds or milliseconds since 1970, and year-first dates. Returns 0 for anything else, because 01/02/2024 is
 * ambiguous.
 */
function parseEpochDay(cell = ''): number {
  const date = /^(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?![\d.])/.exec(cell);
  const timestamp = date ? Date.UTC(+date[1], +date[2] - 1, +date[3]) / 1000 : parseDecimal(normalizeId(cell));
  const seconds = timestamp >= 1e11 ? timestamp / 1000 : timestamp;
  return seconds >= 1e8 && seconds < MAX_SECONDS ? Math.floor(seconds / SECONDS_PER_DAY) : 0;
}

/** Forward-fills missing dates. Returns undefined if more than one row, and more than 10% of the rows, have none. */
function fillMissingDays(days: Uint16Array): Uint16Array | undefined {
  let missingCount = 0;
  let previousDay = 0;
  for (let index = 0; index < days.length && !previousDay; index++) previousDay = days[index];
  if (!previousDay) return undefined;
  for (let index = 0; index < days.length; index++) {
    if (days[index] === 0) missingCount++;
    previousDay = days[index] ||= previousDay;
  }
  return missingCount <= Math.max(1, days.length * MAX_MISSING_DATE_FRACTION) ? days : undefined;
}

function getNumericRowFormat(
  { separator }: TableFile,
  { user, item, rating, time }: LogColumnIndexes,
): NumericRowFormat | undefined {
  const isNumericFormat = user + item === 1 && (rating === 2 ? time === 3 || time < 0 : rating < 0 && time < 0);
  return isNumericFormat ? { separator, isItemFirst: item === 0, hasRatings: rating >= 0 } : undefined;
}

/** Streams a ratings table into columns, using the fast path for numeric rows and the general parser for the others. */
export async function readLog(tableFile: TableFile, columnIndexes: LogColumnIndexes): Promise<RatingLog> {
  const log = new LogColumns(columnIndexes.time >= 0);
  const numericFormat = getNumericRowFormat(tableFile, columnIndexes);
  const splitter = new RowSplitter(tableFile.file, tableFile);
  let blankRowCount = 0;

  function addRow({ line, cells }: Row): void {
    if (isTotalLabel(cells.find(Boolean))) return;
    const rating = columnIndexes.rating < 0 ? 0 : parseDecimal(cells[columnIndexes.rating]);
    if (
      !cells[columnIndexes.user] ||
      !cells[columnIndexes.item] ||
      (Number.isNaN(rating) && isBlank(cells[columnIndexes.rating]))
    ) {
      blankRowCount++;
      return;
    }
    if (!(Math.abs(rating) < 1e30)) {
      throw new InputError(
        `${tableFile.path}, line ${line}: the rating "${cells[columnIndexes.rating].slice(0, 40)}" is not a number.`,
      );
    }
    log.reserve(1, 0);
    log.users[log.count] = log.userIndex.internString(normalizeId(cells[columnIndexes.user]));
    log.items[log.count] = log.itemIndex.internString(normalizeId(cells[columnIndexes.item]));
    if (log.days) log.days[log.count] = parseEpochDay(cells[columnIndexes.time]);
    log.ratingValues[log.count++] = rating;
  }

  let bytesRead = 0;
  for await (const block of iterateLineBlocks(tableFile.file)) {
    log.reserve(
      Math.ceil(block.length / MIN_ROW_BYTES),
      bytesRead && (log.count / bytesRead) * tableFile.file.size * 1.05,
    );
    bytesRead += block.length;
    let offset = 0;
    while (splitter.line <= tableFile.headerLine && offset < block.length) {
      const end = block.indexOf(LINE_FEED, offset) + 1 || block.length;
      splitter.push(block.subarray(offset, end)).forEach(addRow);
      offset = end;
    }
    let chunkBytes = numericFormat ? 0 : block.length;
    while (offset < block.length) {
      if (numericFormat && !splitter.isInsideRow) {
        const previousCount = log.count;
        offset = readNumericRows(block, offset, numericFormat, log);
        splitter.line += log.count - previousCount;
        // The general parser has a fixed cost per call, so it takes more rows each time that the fast path fails early.
        chunkBytes = log.count - previousCount >= MIN_FAST_ROW_COUNT ? 0 : 2 * chunkBytes + MIN_ROW_BYTES;
      } else chunkBytes = block.length;
      const end = block.indexOf(LINE_FEED, offset + chunkBytes) + 1 || block.length;
      if (offset < end) splitter.push(block.subarray(offset, end)).forEach(addRow);
      offset = end;
    }
  }
  splitter.finish().forEach(addRow);

  return {
    userIds: log.userIndex.ids,
    itemIds: log.itemIndex.ids,
    users: log.users.subarray(0, log.count),
    items: log.items.subarray(0, log.count),
    ratingValues: log.ratingValues.subarray(0, log.count),
    days: log.days && fillMissingDays(log.days.subarray(0, log.count)),
    blankRowCount,
  };
}
