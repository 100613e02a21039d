import { InputError } from '../../../util/errors.ts';
import { findUnitSymbol } from '../../../util/quantity.ts';
import { forEachRow } from '../../files/row-stream.ts';
import { toColumnKey } from '../../files/table.ts';
import { formatColumnLabel } from '../attributes.ts';
import { checkItemLimit } from '../limits.ts';
import { formatCount, isBlank, isTotalLabel, type TableFile } from '../table-file.ts';

const MAX_COLUMNS = 500;
const MAX_CELLS = 20e6;
const MAX_CHARACTERS = 300e6;

/** A dictionary-encoded column: each distinct value is stored, classified and parsed once. */
export interface Column {
  name: string;
  key: string;
  /** The words of `name`, in lower case and separated by single spaces. */
  normalizedName: string;
  /** The unit in a row of units below the header, if any. */
  declaredUnit?: string;
  /** The distinct cell values, and the row count of each. */
  values: string[];
  counts: number[];
  /** Each row's index in `values`. */
  valueIndexes: number[];
}

export interface ColumnTable {
  columns: Column[];
  /** The line number of each row. */
  lines: number[];
  notes: string[];
}

export function getCells({ values, valueIndexes }: Column): string[] {
  return valueIndexes.map((valueIndex) => values[valueIndex]);
}

/** Counts the rows whose cell is not blank and satisfies `predicate`. */
export function countNonBlank(
  { values, counts }: Column,
  predicate: (value: string, index: number) => boolean = () => true,
): number {
  return values.reduce(
    (sum, value, index) => sum + (!isBlank(value) && predicate(value, index) ? counts[index] : 0),
    0,
  );
}

function createEmptyColumns({ names }: TableFile): Column[] {
  const usedNames = new Set<string>();
  return names.map((rawName, index) => {
    const baseName = rawName.normalize().replace(/\s+/g, ' ') || `Column ${index + 1}`;
    let name = baseName;
    for (let suffix = 2; usedNames.has(name.toLowerCase()); suffix++) name = `${baseName} ${suffix}`;
    usedNames.add(name.toLowerCase());
    const normalizedName = formatColumnLabel(name.replace(/(?<=\p{Ll})ID$/u, ' id'))
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{Sc}%]+/gu, ' ')
      .trim();
    return { name, key: toColumnKey(name), normalizedName, values: [], counts: [], valueIndexes: [] };
  });
}

/** Parses a row such as `,(kg),€`, whose first cell is blank and whose other cells are blank or units. */
function parseUnitsRow(cells: string[]): (string | undefined)[] | undefined {
  const units = cells.map((cell) => findUnitSymbol(cell.replace(/^[([]|[)\]]$/g, '')));
  return isBlank(cells[0]) && units.some(Boolean) && cells.every((cell, index) => isBlank(cell) || units[index])
    ? units
    : undefined;
}

/** Reads a table into columns, skipping a row of units, repeated headers, horizontal rules and a final totals row. */
export async function readColumns(tableFile: TableFile): Promise<ColumnTable> {
  if (tableFile.names.length > MAX_COLUMNS)
    throw new InputError(`${tableFile.path} has too many columns: the limit is ${MAX_COLUMNS}.`);
  const columns = createEmptyColumns(tableFile);
  const valueIndexMaps = columns.map(() => new Map<string, number>());
  const lines: number[] = [];
  const overlongLines: number[] = [];
  let characterCount = 0;

  function addRow(line: number, cells: string[]): void {
    checkItemLimit(lines.length, tableFile.path);
    if (lines.push(line) * columns.length > MAX_CELLS || characterCount > MAX_CHARACTERS) {
      throw new InputError(
        `${tableFile.path} is too large: the limit is ${MAX_CELLS / 1e6} million cells and ${MAX_CHARACTERS / 1e6} MB.`,
      );
    }
    columns.forEach(({ values, counts, valueIndexes }, index) => {
      const cell = cells[index] ?? '';
      let valueIndex = valueIndexMaps[index].get(cell);
      if (valueIndex === undefined) valueIndexMaps[index].set(cell, (valueIndex = values.push(cell.normalize()) - 1));
      counts[valueIndex] = (counts[valueIndex] ?? 0) + 1;
      valueIndexes.push(valueIndex);
      characterCount += cell.length;
    });
  }

  let totalsRow: [line: number, cells: string[]] | undefined;
  await forEachRow(tableFile.file, tableFile, ({ line, cells }) => {
    if (
      tableFile.names.every((name, index) => name === cells[index]) ||
      cells.every((cell) => /^([-=`]{2,})?$/.test(cell))
    )
      return;
    const units = lines.length === 0 ? parseUnitsRow(cells) : undefined;
    if (units) return columns.forEach((column, index) => (column.declaredUnit = units[index]));
    if (totalsRow) addRow(...totalsRow);
    totalsRow = isTotalLabel(cells.find(Boolean)) ? [line, cells] : undefined;
    if (cells.slice(columns.length).some(Boolean)) overlongLines.push(line);
    else if (!totalsRow) addRow(line, cells);
  });

  if (overlongLines.length > 0) {
    throw new InputError(
      `${tableFile.path} has ${formatCount(overlongLines.length, 'row')} with more cells than its header, first on line ${overlongLines[0]}. ` +
        `A cell with "${tableFile.separator}" in it needs quotes.`,
    );
  }
  if (lines.length === 0) throw new InputError(`${tableFile.path} has no rows under its header.`);
  const notes = totalsRow ? [`Left out the row of totals on line ${totalsRow[0]}.`] : [];
  return {
    columns: columns.filter((column, index) => tableFile.names[index] || countNonBlank(column) > 0),
    lines,
    notes,
  };
}
