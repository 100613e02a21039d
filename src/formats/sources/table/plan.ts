import type { ColumnType, TableSettings } from '../../../domain/sources.ts';
import { InputError } from '../../../util/errors.ts';
import { normalizeId, toColumnKey } from '../../files/table.ts';
import { formatCount, isBlank, type TableFile } from '../table-file.ts';
import { parseCoordinates, parseDegrees } from './cells.ts';
import { ID_NAME, TITLE_NAMES } from './column-patterns.ts';
import { countNonBlank, getCells, type Column } from './columns.ts';
import { readColumnsWithOptionalHeader } from './header.ts';
import { inferColumnType } from './infer-type.ts';
import {
  findAmbiguousValue,
  hasNumericSample,
  inferDecimalMark,
  readNumbers,
  selectDecimalMark,
  type NumericColumn,
} from './numbers.ts';

export interface PlannedColumn extends Column {
  type: ColumnType;
  numbers?: NumericColumn;
  invalidCount: number;
}

/** A table with its column types, id column and title column resolved. */
export interface TablePlan {
  path: string;
  rowCount: number;
  columns: PlannedColumn[];
  id?: PlannedColumn;
  title?: PlannedColumn;
  notes: string[];
}

function requireColumnByName<T extends Column>(columns: T[], name: string, path: string): T {
  const match = columns.find((column) => column.name === name) ?? columns.find(({ key }) => key === toColumnKey(name));
  if (!match)
    throw new InputError(
      `${path} has no column "${name}". It has: ${columns.map((column) => column.name).join(', ')}.`,
    );
  return match;
}

function isParsable({ type, numbers }: Pick<PlannedColumn, 'type' | 'numbers'>, value: string, index: number): boolean {
  if (type === 'number') return !Number.isNaN(numbers?.values[index] ?? NaN);
  if (type === 'place') return !parseCoordinates(value).some(Number.isNaN);
  return (
    (type !== 'latitude' && type !== 'longitude') || !Number.isNaN(parseDegrees(value, type === 'latitude' ? 90 : 180))
  );
}

/** Returns the reason that `column` is not a unique key, or undefined if it is one. */
function findIdError(column: Column, lines: number[]): string | undefined {
  const seenIds = new Set<string>();
  for (const [row, id] of getCells(column)
    .map((cell) => normalizeId(cell))
    .entries()) {
    if (!id) return `line ${lines[row]} has no ${column.name}`;
    if (seenIds.has(id)) return `line ${lines[row]} repeats the ${column.name} "${id.slice(0, 40)}"`;
    seenIds.add(id);
  }
  return undefined;
}

function inferTitleColumn(columns: PlannedColumn[]): PlannedColumn | undefined {
  const nonBlankColumns = columns.filter((column) => countNonBlank(column) > 0);
  const namedColumn = TITLE_NAMES.map((pattern) =>
    nonBlankColumns.find(({ normalizedName }) => pattern.test(normalizedName)),
  ).find(Boolean);
  const containsNames = (column: Column): boolean =>
    countNonBlank(column, (value) => value.length > 120 || /^https?:/.test(value) || !/\p{L}/u.test(value)) <
    countNonBlank(column) / 4;
  const textColumns = nonBlankColumns.filter(
    (column) =>
      ['text', 'category'].includes(column.type) && !ID_NAME.test(column.normalizedName) && containsNames(column),
  );
  const maxDistinctCount = Math.max(...textColumns.map(({ values }) => values.length));
  return namedColumn ?? textColumns.find(({ values }) => values.length >= maxDistinctCount * 0.8);
}

/**
 * @param ratingsTableKeys The column keys of the ratings table, if any. The column that both tables share holds the
 * item ids.
 */
export async function planTable(
  tableFile: TableFile,
  settings: TableSettings = {},
  ratingsTableKeys?: string[],
): Promise<TablePlan> {
  const { path } = tableFile;
  const { columns: rawColumns, lines, notes } = await readColumnsWithOptionalHeader(tableFile, settings.hasHeader);
  const typeOverrides = new Map(
    Object.entries(settings.types ?? {}).map(([name, type]) => [requireColumnByName(rawColumns, name, path), type]),
  );
  const tableDecimalMark = inferDecimalMark(rawColumns);

  const columns = rawColumns.map((column): PlannedColumn => {
    const { decimalMark, isCertain } = settings.decimalMark
      ? { decimalMark: settings.decimalMark, isCertain: true }
      : selectDecimalMark(column, tableDecimalMark, tableFile.separator);
    const numbers = hasNumericSample(column, decimalMark) ? readNumbers(column, decimalMark) : undefined;
    const type = typeOverrides.get(column) ?? inferColumnType(column, numbers);
    const ambiguousValue = type === 'number' && !isCertain && findAmbiguousValue(column);
    if (ambiguousValue) {
      notes.push(
        `${column.name}: read "${ambiguousValue}" as ${numbers?.values[column.values.indexOf(ambiguousValue)]}. If that is wrong, set the decimal mark.`,
      );
    }
    const isInvalidCell = (value: string, index: number): boolean =>
      !isBlank(value) && !isParsable({ type, numbers }, value, index);
    const invalidCount = countNonBlank(column, isInvalidCell);
    if (invalidCount > 0) {
      const firstInvalidIndex = column.values.findIndex(isInvalidCell);
      const example = `"${column.values[firstInvalidIndex].slice(0, 40)}" on line ${lines[column.valueIndexes.indexOf(firstInvalidIndex)]}`;
      notes.push(
        `${column.name}: took ${formatCount(invalidCount, 'cell')} that could not be read as blank, such as ${example}.`,
      );
    }
    return { ...column, type, numbers, invalidCount };
  });

  const title = settings.titleColumn
    ? requireColumnByName(columns, settings.titleColumn, path)
    : inferTitleColumn(columns);
  const idCandidates = columns.filter(({ normalizedName }) => ID_NAME.test(normalizedName));
  const joinColumn = [...idCandidates, title].find((column) => column && ratingsTableKeys?.includes(column.key));
  const selectedIdColumn = settings.idColumn ? requireColumnByName(columns, settings.idColumn, path) : joinColumn;
  let id =
    settings.idColumn === null
      ? undefined
      : (selectedIdColumn ?? idCandidates.find((column) => !findIdError(column, lines)) ?? idCandidates.at(0));
  const idError = id && findIdError(id, lines);
  // Falling back to row numbers would assign ratings to the wrong items.
  if (idError && (selectedIdColumn || ratingsTableKeys))
    throw new InputError(`${path} needs a different id for each item, but ${idError}.`);
  if (idError) {
    notes.push(`Items go by their row numbers, because ${idError}.`);
    id = undefined;
  }
  return { path, rowCount: lines.length, columns, id, title, notes };
}
