import { parseQuantity } from '../../../util/quantity.ts';
import { isBlank, type TableFile } from '../table-file.ts';
import { ID_NAME, TITLE_NAMES } from './column-patterns.ts';
import { readColumns, type Column, type ColumnTable } from './columns.ts';
import { sampleValues } from './numbers.ts';

const YEAR_PATTERN = /^(19|20)\d\d$/;

const isNumeric = (cell: string): boolean => Boolean(parseQuantity(cell, '.') ?? parseQuantity(cell, ','));

function isMostly(column: Column, predicate: (value: string) => boolean): boolean {
  const values = sampleValues(column);
  return values.filter(predicate).length > 0.7 * values.length;
}

/** Whether the first row resembles the other rows: it has a number above numbers, or a value that recurs below it. */
function isFirstRowData(names: string[], columns: Column[]): boolean {
  const isKnownName = ({ normalizedName }: Column): boolean =>
    [ID_NAME, ...TITLE_NAMES].some((pattern) => pattern.test(normalizedName));
  if (columns.length !== names.length || columns.some(isKnownName)) return false;
  const evidence = columns.map((column, index) => {
    const name = names[index];
    if (isBlank(name)) return undefined;
    if (isMostly(column, isNumeric)) {
      // A table may have one column of figures for each year.
      return isNumeric(name) && (!YEAR_PATTERN.test(name) || isMostly(column, (value) => YEAR_PATTERN.test(value)));
    }
    return column.values.includes(name) || undefined;
  });
  return evidence.includes(true) && !evidence.includes(false);
}

/** Reads a table whose first row may be data. If `hasHeader` is undefined, it is inferred. */
export async function readColumnsWithOptionalHeader(tableFile: TableFile, hasHeader?: boolean): Promise<ColumnTable> {
  const headerlessFile = { ...tableFile, names: tableFile.names.map(() => ''), headerLine: tableFile.headerLine - 1 };
  if (hasHeader === false) return readColumns(headerlessFile);
  const table = await readColumns(tableFile);
  if (hasHeader || !isFirstRowData(tableFile.names, table.columns)) return table;
  const headerlessTable = await readColumns(headerlessFile);
  headerlessTable.notes.push(
    `Line ${tableFile.headerLine} looks like an item and not a header, so the columns are numbered. Add a header row to name them.`,
  );
  return headerlessTable;
}
