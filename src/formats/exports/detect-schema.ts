import { InputError } from '../../util/errors.ts';
import { parseTable, toColumnKey, type Table } from '../files/table.ts';
import type { ExportSchema } from './export-schema.ts';
import { BOOKWYRM, GOODREADS, HARDCOVER, LIBRARYTHING, STORYGRAPH } from './services/books.ts';
import { CRITICKER, MOVIELENS, SIMKL, TMDB } from './services/film-sites.ts';
import { HUSHPICK } from './services/hushpick.ts';
import { IMDB } from './services/imdb.ts';
import { LETTERBOXD, LETTERBOXD_IMPORT_FORMAT } from './services/letterboxd.ts';
import { isMyAnimeListXml, MYANIMELIST, parseMyAnimeListTable } from './services/myanimelist.ts';
import { NETFLIX } from './services/netflix.ts';
import { parseTraktTable, TRAKT } from './services/trakt.ts';
import { parseTitleList } from './title-list.ts';
import { describeUnsupportedJson } from './unsupported-json.ts';

/** The first schema that matches a file is used. */
const EXPORT_SCHEMAS: ExportSchema[] = [
  ...LETTERBOXD,
  ...IMDB,
  ...TRAKT,
  ...TMDB,
  MOVIELENS,
  CRITICKER,
  SIMKL,
  MYANIMELIST,
  ...NETFLIX,
  GOODREADS,
  STORYGRAPH,
  HARDCOVER,
  BOOKWYRM,
  LIBRARYTHING,
  HUSHPICK,
  ...LETTERBOXD_IMPORT_FORMAT,
];

/** The Markdown delimiters that are copied along with a table. */
const CODE_FENCE = /^```\w*$/gm;
const SUMMARY_LABEL = /^((grand )?totals?|sum|average|avg):?$/i;
/** An empty cell, a number, or a spreadsheet formula or error value. */
const AGGREGATE_CELL = /^([\d\s]*([.,]\d+)*%?|[=#].*)$/;
const PUBLIC_DATA_MESSAGE = 'is public data to build a catalog from, not one person’s history.';

/** Tables that users mistake for their export, with the columns that identify them. */
const NON_EXPORT_TABLES: [needs: string[], what: string][] = [
  [['userId', 'movieId|book_id'], PUBLIC_DATA_MESSAGE],
  [['movieId', 'genres|imdbId'], PUBLIC_DATA_MESSAGE],
  [['book_id', 'best_book_id', 'work_id'], PUBLIC_DATA_MESSAGE],
  [['tconst|nconst'], PUBLIC_DATA_MESSAGE],
  [['Username', 'Date Joined'], 'is your Letterboxd profile, which holds no ratings. Give the whole zip.'],
  [['Date', 'Content'], 'holds Letterboxd comments or liked lists, not titles. Give the whole zip.'],
  [['Const', 'Known For'], 'is an IMDb list of people, not of titles.'],
];

function hasRequiredColumns(keys: string[], requiredColumns: string[]): boolean {
  return requiredColumns.every((names) => names.split('|').some((name) => keys.includes(toColumnKey(name))));
}

/** Whether `keys` are the column keys of a table in MovieLens, goodbooks-10k or IMDb's dumps. */
export function isPublicDataHeader(keys: string[]): boolean {
  return NON_EXPORT_TABLES.some(
    ([columns, message]) => message === PUBLIC_DATA_MESSAGE && hasRequiredColumns(keys, columns),
  );
}

function matchesHeader({ requiredColumns, allowedColumns }: ExportSchema, keys: string[]): boolean {
  return (
    hasRequiredColumns(keys, requiredColumns) &&
    (!allowedColumns || keys.every((key) => !key || allowedColumns.some((name) => toColumnKey(name) === key)))
  );
}

/** Removes the trailing rows in which a spreadsheet sums or averages the columns. */
function removeSummaryRows(table: Table): Table {
  const lastDataIndex = table.rows.findLastIndex(({ cells }) => !SUMMARY_LABEL.test(cells.find(Boolean) ?? ''));
  return { ...table, rows: table.rows.slice(0, lastDataIndex + 1) };
}

/**
 * Removes the summary rows of a service's export, at any index. An item titled "Total" or "Sum" is retained, since its
 * row also has a date, a status or a name.
 */
function removeAggregateOnlyRows(table: Table): Table {
  const isSummary = (cells: string[]): boolean =>
    SUMMARY_LABEL.test(cells.find(Boolean) ?? '') &&
    cells.every((cell) => AGGREGATE_CELL.test(cell) || SUMMARY_LABEL.test(cell));
  return { ...table, rows: table.rows.filter(({ cells }) => !isSummary(cells)) };
}

export interface RecognizedTable {
  table: Table;
  /** Undefined if the table matches no known service. */
  schema?: ExportSchema;
  /** The file as a single column, if it has no `schema` and has one title per line. */
  titleList?: Table;
}

/** The file is a valid part of an export, and has nothing to import. */
export class NoDataError extends InputError {}

export function isJsonText(text: string): boolean {
  return /^\s*(\{|\[\s*([{[]|\]\s*$))/.test(text);
}

/**
 * Detects by header, because four services export a `ratings.csv`. Throws `InputError` if `rawText` is not a table of
 * titles.
 */
export function detectSchema(rawText: string, path: string, separator?: string): RecognizedTable {
  const text = rawText.replace(CODE_FENCE, '');
  const isJson = /\.json$/i.test(path) || isJsonText(text);
  if (isJson && /^\s*(\[\s*\]\s*)?$/.test(text)) throw new NoDataError(`${path} is empty.`);
  if (!/\S/.test(text)) throw new InputError(`${path} is empty.`);
  if (isMyAnimeListXml(text)) return { table: parseMyAnimeListTable(text, path), schema: MYANIMELIST };
  if (/^\s*</.test(text))
    throw new InputError(`${path} is a web page, or XML that is not from MyAnimeList. Give the export itself.`);
  // A byte order mark that was decoded in the wrong byte order.
  if (text.startsWith('\uFFFE')) throw new InputError(`${path} is big-endian UTF-16. Save it as "CSV UTF-8".`);
  const isHeader = (keys: string[]): boolean => EXPORT_SCHEMAS.some((schema) => matchesHeader(schema, keys));
  const table = isJson ? parseTraktTable(text, path) : parseTable(text, path, { isHeader, separator });
  const pathSuffix = path.toLowerCase().split('/').slice(-2).join('/');
  const schema = EXPORT_SCHEMAS.find(
    (candidate) => matchesHeader(candidate, table.keys) && (candidate.path?.test(pathSuffix) ?? true),
  );
  // A schema with `allowedColumns` also matches a user's own table.
  if (schema)
    return { table: schema.allowedColumns ? removeSummaryRows(table) : removeAggregateOnlyRows(table), schema };
  if (isJson && table.keys.length > 0) throw new NoDataError(`${path} holds no ratings, history or lists from Trakt.`);
  if (isJson) throw new InputError(`${path} ${describeUnsupportedJson(text)}`);
  const nonExportTable = NON_EXPORT_TABLES.find(([requiredColumns]) => hasRequiredColumns(table.keys, requiredColumns));
  if (nonExportTable) throw new InputError(`${path} ${nonExportTable[1]}`);
  return { table: removeSummaryRows(table), titleList: parseTitleList(text, table) };
}
