import { InputError } from '../../../util/errors.ts';
import { iterateLineBlocks, LINE_FEED } from '../../files/line-blocks.ts';
import { requireColumn } from '../../files/table.ts';
import { decodeText } from '../../files/text.ts';
import { hasColumns, selectShallowest, type TableFile } from '../table-file.ts';

export type ImdbDumps = Partial<Record<'basics' | 'ratings' | 'crew' | 'principals' | 'names', TableFile>>;

/** For each dump, its first column and a second column that distinguishes it from the other dumps. */
const HEADERS = {
  basics: ['tconst', 'titleType'],
  ratings: ['tconst', 'numVotes'],
  crew: ['tconst', 'directors'],
  principals: ['tconst', 'nconst'],
  names: ['nconst', 'primaryName'],
};

const hasHeader = (tableFile: TableFile, [id, column]: string[]): boolean =>
  tableFile.keys[0] === id && hasColumns(tableFile, column);

/**
 * A single such file may be a custom table. It cannot be a complete dump, because spreadsheets are limited to about one
 * million rows.
 */
function rejectResavedDumps(tableFiles: TableFile[]): void {
  const matchingTables = tableFiles.filter((tableFile) =>
    Object.values(HEADERS).some((header) => hasHeader(tableFile, header)),
  );
  const resaved = matchingTables.find(({ separator }) => separator !== '\t');
  if (
    resaved &&
    (matchingTables.length > 1 || tableFiles.some((tableFile) => hasColumns(tableFile, 'movieId', 'title')))
  ) {
    throw new InputError(`${resaved.path} is an IMDb file that was saved again as CSV. Use the .tsv.gz as it came.`);
  }
}

/** Identifies the dumps by header, because a browser may rename a download. */
export function findDumps(tableFiles: TableFile[]): ImdbDumps | undefined {
  rejectResavedDumps(tableFiles);
  const dumpEntries = Object.entries(HEADERS).map(([name, header]) => {
    return [
      name,
      selectShallowest(tableFiles.filter((tableFile) => tableFile.separator === '\t' && hasHeader(tableFile, header))),
    ] as const;
  });
  return dumpEntries.some(([, tableFile]) => tableFile) ? Object.fromEntries(dumpEntries) : undefined;
}

/** Returns the numeric part of a `tt` or `nm` id. */
export function parseImdbIdNumber(id: string): number {
  return Number(id.slice(2) || NaN);
}

const ZERO = 48;
const TAB = 9;

/**
 * Calls `onRow` with the cells in `columns` for each row whose id passes `shouldInclude`. Nearly all of the tens of
 * millions of rows are excluded, and those are never decoded. The dumps have no quoting; a null marker (backslash N)
 * becomes the empty string.
 */
export async function scanDump(
  tableFile: TableFile,
  columns: string[],
  shouldInclude: (id: number) => boolean,
  onRow: (id: number, cells: string[]) => void,
): Promise<void> {
  const columnIndexes = columns.map((name) => requireColumn(tableFile, name));
  let lastId = -1;
  let isIncluded = false;

  /** Moves the included lines to the start of `bytes`, so that one call decodes them all. */
  function scanBlock(bytes: Uint8Array): void {
    const includedIds: number[] = [];
    let includedLength = 0;
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(LINE_FEED, start);
      if (end < 0) break;
      let id = 0;
      let offset = start + 2;
      for (let digit; offset < end && (digit = bytes[offset] - ZERO) >>> 0 < 10; offset++) id = id * 10 + digit;
      if (offset === start + 2 || bytes[offset] !== TAB) continue;
      if (id !== lastId) isIncluded = shouldInclude((lastId = id));
      if (!isIncluded) continue;
      includedIds.push(id);
      bytes.copyWithin(includedLength, start, end + 1);
      includedLength += end + 1 - start;
    }
    const lines = decodeText(bytes.subarray(0, includedLength), tableFile.file).split('\n');
    for (const [lineIndex, id] of includedIds.entries()) {
      const cells = lines[lineIndex].split('\t');
      onRow(
        id,
        columnIndexes.map((index) => (cells[index] ?? '').trim().replace(/^\\N$/, '')),
      );
    }
  }
  for await (const block of iterateLineBlocks(tableFile.file)) scanBlock(block);
}
