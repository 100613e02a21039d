import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/universal';
import { InputError } from '../../util/errors.ts';
import { formatBytes } from './expand-files.ts';
import { createFileFromBlob, type Bytes, type InputFile } from './input-file.ts';
import { readFileBytes } from './text.ts';
import { listZipEntries } from './zip.ts';

export const WORKBOOK_PATH = /\.xls[xm]$/i;

const MAX_CELL_COUNT = 20e6;
/** The start tag of a cell that has content. */
const CELL_TAG = /<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d+)"[^<>]*(?<!\/)>(?!<\/)/g;

export interface SheetText {
  /** The workbook's path, followed by the sheet's name as a file name if several sheets have data. */
  path: string;
  /** Tab-separated, with one line for each row of the sheet. */
  text: string;
}

function formatCell(value: unknown): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString().replace(/T00:00:00.*/, '');
  return String(value ?? '').replace(/[\r\n]+/g, ' ');
}

/** `readWorkbook` allocates every cell up to a sheet's last row and column, however few have content. */
function countAllocatedCells(xml: string): number {
  let [rowCount, columnCount] = [0, 0];
  for (const [, letters, row] of xml.matchAll(CELL_TAG)) {
    const column = [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0);
    [rowCount, columnCount] = [Math.max(rowCount, Number(row)), Math.max(columnCount, column)];
  }
  return rowCount * columnCount;
}

/** @throws RangeError If `workbook` exceeds `maxBytes` when uncompressed, or `MAX_CELL_COUNT`. */
async function checkWorkbookSize(workbook: InputFile, maxBytes: number): Promise<void> {
  let [byteCount, cellCount] = [0, 0];
  for await (const { file } of listZipEntries(workbook)) {
    if ((byteCount += file.size) > maxBytes) throw new RangeError(`it unpacks to over ${formatBytes(maxBytes)}`);
    if (file.path.endsWith('.xml'))
      cellCount += countAllocatedCells(new TextDecoder().decode(await readFileBytes(file)));
    if (cellCount > MAX_CELL_COUNT) throw new RangeError(`its sheets span over ${MAX_CELL_COUNT / 1e6} million cells`);
  }
}

/** Converts the non-empty sheets of an `.xlsx` workbook. `maxBytes` limits its uncompressed size. */
export async function readSheets(bytes: Bytes, path: string, maxBytes: number): Promise<SheetText[]> {
  const blob = new Blob([bytes]);
  try {
    await checkWorkbookSize(createFileFromBlob(blob, path), maxBytes);
    const sheets = (await readWorkbook(blob)).filter(({ data }) => data.length > 0);
    if (sheets.length === 0) return [{ path, text: '' }];
    return sheets.map(({ sheet, data }) => ({
      path: sheets.length > 1 ? `${path}/${sheet}` : path,
      text: Papa.unparse(
        data.map((cells) => cells.map(formatCell)),
        { delimiter: '\t' },
      ),
    }));
  } catch (cause) {
    const reason = cause instanceof RangeError ? cause.message : 'it is damaged or has a password';
    throw new InputError(`${path} cannot be read as a workbook: ${reason}. Save it as “CSV UTF-8”.`, { cause });
  }
}
