import { InputError } from '../../util/errors.ts';
import { countOccurrences, splitRows, type Row } from './rows.ts';

export interface Table {
  path: string;
  separator: string;
  /** If the file has no header, this is its first row. */
  header: Row;
  /** The `toColumnKey` of each header cell. */
  keys: string[];
  /** The non-empty rows after the header, padded to at least the header's length. */
  rows: Row[];
}

export interface TableOptions {
  /** Selects the header among the first rows, by their column keys. If none matches, the first full row is used. */
  isHeader?: (keys: string[]) => boolean;
  /** Detected if undefined. */
  separator?: string;
}

const SEPARATORS = [',', ';', '\t', '|'];
const SAMPLE_LENGTH = 1 << 16;
const SAMPLE_ROWS = 50;

/** Normalizes a column name to lower-case letters and digits: `Your Rating` and `your_rating` give `yourrating`. */
export function toColumnKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Returns the index of the first of `names` that the table has, or -1. */
export function findColumn({ keys }: Pick<Table, 'keys'>, ...names: string[]): number {
  return names.map((name) => keys.indexOf(toColumnKey(name))).find((column) => column >= 0) ?? -1;
}

export function requireColumn(table: Pick<Table, 'keys' | 'path'>, ...names: string[]): number {
  const column = findColumn(table, ...names);
  if (column < 0) throw new InputError(`${table.path} has no "${names[0]}" column.`);
  return column;
}

/** Parses a number with a decimal point or a decimal comma. Returns NaN for anything else, including a blank. */
export function parseDecimal(cell: string | undefined): number {
  const text = cell?.normalize('NFKC').trim().replace('−', '-').replace(',', '.') ?? '';
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?$/i.test(text) ? Number(text) : NaN;
}

/** Reverses the formatting that a spreadsheet or data frame applies to an integer: `1193.0` and `1,193` give `1193`. */
export function normalizeId(cell = ''): string {
  const isReformatted = /^\d+[.,]0{1,2}$|^[1-9]\d{0,2}([.,' \u00a0\u202f]\d{3})+$/.test(cell);
  return isReformatted ? cell.replace(/[.,]0{1,2}$|\D/g, '') : cell;
}

/** Returns the largest number of rows with the same cell count above 1. A larger cell count breaks ties. */
function scoreRegularity(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells, hasMalformedQuotes } of rows) {
    if (cells.length > 1 && !hasMalformedQuotes) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  }
  return Math.max(0, ...Array.from(counts, ([width, count]) => count + 1 - 1 / width));
}

/** Preamble rows above a header have fewer non-empty cells than the data rows. */
function findFirstFullRow(rows: Row[]): Row | undefined {
  const nonEmptyCounts = rows.map(({ cells }) => cells.filter(Boolean).length);
  const typicalCount = nonEmptyCounts.toSorted((a, b) => a - b)[Math.floor(nonEmptyCounts.length * 0.7)];
  const isUnnamedIndex = (index: number): boolean =>
    rows[index].cells[0] === '' && nonEmptyCounts[index] === typicalCount - 1;
  return rows.find(
    (_, index) => nonEmptyCounts[index] >= typicalCount * 0.75 || (nonEmptyCounts[index] > 1 && isUnnamedIndex(index)),
  );
}

function findHeader(
  text: string,
  { isHeader, separator: knownSeparator }: TableOptions,
): { separator: string; header?: Row } {
  const declaredSeparator = /^\uFEFF*"?sep=([,;\t|])/i.exec(text)?.[1];
  const fixedSeparator = knownSeparator ?? declaredSeparator;
  const candidates = (fixedSeparator ? [fixedSeparator] : SEPARATORS)
    .map((separator) => {
      const rows = splitRows(text.slice(0, SAMPLE_LENGTH), separator).slice(declaredSeparator ? 1 : 0, SAMPLE_ROWS);
      return { separator, rows, score: scoreRegularity(rows) };
    })
    .sort((a, b) => b.score - a.score);
  for (const { separator, rows } of candidates) {
    const header = rows.find(({ cells }) => isHeader?.(cells.map(toColumnKey)));
    if (header) return { separator, header };
  }
  const [{ separator, rows, score }] = candidates;
  // An occasional separator in a single-column list does not make it a multi-column table.
  if (score < rows.length / 4)
    return { separator: '\t', header: splitRows(text.slice(0, SAMPLE_LENGTH), '\t').at(declaredSeparator ? 1 : 0) };
  return { separator, header: findFirstFullRow(rows) };
}

/** Creates a table from the records of a format other than CSV. */
export function createTable(path: string, columnNames: string[], rows: Row[]): Table {
  return { path, separator: '', header: { line: 0, cells: columnNames }, keys: columnNames.map(toColumnKey), rows };
}

/** Parses CSV leniently, detecting the separator and the header. An empty file gives a table with no columns. */
export function parseTable(text: string, path: string, options: TableOptions = {}): Table {
  if (countOccurrences('\0', text.slice(0, 200)) > 1) {
    throw new InputError(
      `${path} is not UTF-8 or Windows-1252 text. If it is a spreadsheet or UTF-16, save it as "CSV UTF-8".`,
    );
  }
  const { separator, header = { line: 0, cells: [] } } = findHeader(text, options);
  const rows = splitRows(text, separator).filter(({ line }) => line > header.line);
  const maxCellCount = 20 * text.length + 1e6;
  if (rows.length * header.cells.length > maxCellCount) {
    throw new InputError(`${path} is not a table: its header has far more columns than its rows.`);
  }
  for (const { cells } of rows) while (cells.length < header.cells.length) cells.push('');
  return { path, separator, header, keys: header.cells.map(toColumnKey), rows };
}
