import type { ColumnMapping, ImportOptions, ImportPrompt } from '../../domain/import.ts';
import { BUILT_IN_KINDS } from '../../domain/kinds.ts';
import { InputError } from '../../util/errors.ts';
import { getFileName } from '../files/input-file.ts';
import { findColumn, toColumnKey, type Table } from '../files/table.ts';
import { createTypeClassifier } from './episodes.ts';
import { CUSTOM_TABLE_SERVICE, type ExportSchema } from './export-schema.ts';
import { getColumnCells, guessColumns, isTitleColumnName, MAX_COLUMN_COUNT } from './guess-columns.ts';
import { parseBareRatings, parseRatingCell } from './ratings.ts';
import { createStatusParser } from './statuses.ts';

const SAMPLE_ROWS = 5;
/** Matches the key of a date column that holds viewing dates, as opposed to the dates of ratings or releases. */
const VIEWING_DATE_KEY = /watch(?!list)|seen|(?<!re)view(ed|ing)|read|finish|gesehen|gelesen/;

/** Returns `table` with its first row as data. */
function removeHeader(table: Table): Table {
  return { ...table, header: { line: 0, cells: [] }, keys: [], rows: [table.header, ...table.rows] };
}

/** Creates the prompt for the column mapping, with an inferred mapping for the user to confirm. */
export function createColumnsPrompt(table: Table): ImportPrompt {
  const rows = [table.header, ...table.rows.slice(0, SAMPLE_ROWS)].map(({ cells }) =>
    cells.slice(0, Math.min(table.keys.length, MAX_COLUMN_COUNT)).map((cell) => cell.slice(0, 80)),
  );
  const noHeader =
    !rows[0].some(isTitleColumnName) && rows[0].some((cell) => !Number.isNaN(parseRatingCell(cell).value));
  const guess = { noHeader, ...guessColumns(noHeader ? removeHeader(table) : table) };
  return { about: 'columns', file: table.path, rows, guess };
}

/** Whether over 10% of the bare numbers in the `Rating` column exceed 5, so that the user must specify the scale. */
export function hasRatingsAboveFive(table: Table, column = findColumn(table, 'Rating')): boolean {
  const values = parseBareRatings(getColumnCells(table, column));
  return values.filter((value) => value > 5).length > values.length / 10;
}

/** Returns the 0-based index of the column with the name or 1-based number `name`, or -1. */
export function findMappedColumn({ keys }: Table, name: string): number {
  return /^\d+$/.test(name) && Number(name) <= keys.length ? Number(name) - 1 : keys.indexOf(toColumnKey(name));
}

/** Infers the kind of the rows without a type from column names such as "Author". */
function inferKind(keys: readonly string[], titleKey = ''): string | undefined {
  if (/^(tv)?(show|series)/.test(titleKey)) return 'series';
  if (/^(film|movie)/.test(titleKey) || keys.some((key) => key.startsWith('director'))) return undefined;
  return /^(book|buch)/.test(titleKey) || keys.some((key) => /^(primary)?(authors?|autor|auteur)$|^isbn/.test(key))
    ? 'book'
    : undefined;
}

/**
 * Builds a schema for an arbitrary table from the user's `mapping`. Column keys are replaced by 1-based column numbers.
 */
export function applyColumnMapping(
  sourceTable: Table,
  mapping: ColumnMapping,
  options: ImportOptions & { kind: string },
): { table: Table; schema: ExportSchema } {
  const table = mapping.noHeader ? removeHeader(sourceTable) : sourceTable;
  function resolveColumn(name: string | undefined): string[] {
    if (!name) return [];
    const columnIndex = findMappedColumn(sourceTable, name);
    if (columnIndex >= 0) return [String(columnIndex + 1)];
    throw new InputError(
      `${table.path} has no column “${name}”. Its columns are: ${sourceTable.header.cells.slice(0, MAX_COLUMN_COUNT).join(', ')}.`,
    );
  }
  const [title, year, rating, imdb, creators, date] = (
    ['title', 'year', 'rating', 'imdb', 'creator', 'date'] as const
  ).map((field) => resolveColumn(mapping[field]));
  if (mapping.ratingMax === undefined && rating.some((column) => hasRatingsAboveFive(table, Number(column) - 1)))
    throw new InputError(`${table.path} has ratings above 5. Say what the best possible rating is.`);

  // For a catalog built from a table, a "Type" or "Author" column describes the items and does not change their kind.
  const hasBuiltInKind = BUILT_IN_KINDS.includes(options.kind);
  const guess = guessColumns(
    table,
    hasBuiltInKind ? ['status', 'type'] : ['status'],
    [title, year, rating, imdb, creators, date].flat(),
  );
  const [status = ''] = resolveColumn(mapping.status ?? guess.status);
  const [type = ''] = resolveColumn(mapping.type ?? guess.type);
  const parseStatusCell = createStatusParser(table.header.cells[Number(status) - 1] ?? '');
  const isWatchlist = /(watch|wish).?list|\bto.(read|watch)/.test(getFileName(table));
  const schema: ExportSchema = {
    service: CUSTOM_TABLE_SERVICE,
    requiredColumns: [],
    kind: hasBuiltInKind ? inferKind(table.keys, table.keys[Number(title[0]) - 1]) : undefined,
    title,
    yearInTitle: true,
    year,
    ids: { imdb, isbn: table.keys.flatMap((key, index) => (key.startsWith('isbn') ? String(index + 1) : [])) },
    creators,
    creatorNameOrder: 'unknown',
    date,
    viewingDates: date.filter((column) => VIEWING_DATE_KEY.test(table.keys[Number(column) - 1] ?? '')),
    scales: rating.map((column) => ({ column, min: 0, max: mapping.ratingMax ?? 5, unratedValues: [0] })),
    unratedState: isWatchlist && !status ? 'saved' : undefined,
    createClassifier(rows) {
      const classifyType = createTypeClassifier(rows, type, title[0]);
      return (getCell) => {
        const unratedState = parseStatusCell(getCell(status));
        return { ...classifyType(getCell), unratedState, invalidStatus: unratedState ? undefined : getCell(status) };
      };
    },
  };
  if (options.unrated && getFileName(table) === table.path.toLowerCase()) delete schema.unratedState;
  return { table: { ...table, keys: sourceTable.keys.map((_, index) => String(index + 1)) }, schema };
}
