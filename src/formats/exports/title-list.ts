import { splitRows } from '../files/rows.ts';
import { createTable, parseTable, type Table } from '../files/table.ts';
import type { ExportSchema } from './export-schema.ts';
import { isTitleColumnName } from './guess-columns.ts';
import { parseStatus } from './statuses.ts';

const SAMPLE_LENGTH = 1 << 16;
const MAX_LINE_LENGTH = 1000;
const HEADING = /^#+ |:$/;
const BULLET = /^(?:[-*•–—] +)?(?:\[([ x])\] *)?/i;
const LIST_NUMBER = /^#?\d{1,5}[.)] +/;
const IMDB_ID = /\S*\b(tt\d{7,})\b\S*/;
const TRAILING_RATING = /[\s,:;–—-]+(\d[\d.,]{0,3} ?\/ ?(?:5|10)|[★⭐](?:[★⭐½☆]|\uFE0F)*)$/;
const TRAILING_YEAR = /(?:(?:,| [-–—]) | \[)((?:1[5-9]|20)\d\d)\]?$/;

const TITLE_LIST_SCHEMA: ExportSchema = {
  service: 'Your own list',
  requiredColumns: [],
  title: ['title'],
  yearInTitle: true,
  ids: { imdb: ['imdb'] },
  createClassifier: () => (getCell) => ({ unratedState: parseStatus(getCell('status')) }),
};

/**
 * Returns `text` as a single-column table if it has one title per line, so that `table`, its parse as CSV, has one column
 * or splits only titles such as "I, Robot".
 */
export function parseTitleList(text: string, table: Table): Table | undefined {
  const parseLines = (): Table => parseTable(text, table.path, { separator: '\t' });
  if (table.keys.length === 1) return parseLines();
  if (table.separator === '\t' || table.header.cells.some(isTitleColumnName)) return undefined;
  const sample = text.slice(0, SAMPLE_LENGTH);
  const rows = splitRows(sample, table.separator);
  const singleCellFraction = rows.filter(({ cells }) => cells.length === 1).length / rows.length;
  const hasOnlyProseCommas = table.separator === ',' && !/,(?! |000)/.test(sample);
  return singleCellFraction >= (hasOnlyProseCommas ? 0.2 : 0.6) ? parseLines() : undefined;
}

/** Splits a line such as "- [x] Heat, 1995 8/10" into the cells title, imdb, status and rating. */
function splitLine(line: string, isNumbered: boolean): string[] {
  const [bullet = '', checkbox = ''] = BULLET.exec(line) ?? [];
  const content = line.slice(bullet.length, MAX_LINE_LENGTH);
  const text = (isNumbered ? content.replace(LIST_NUMBER, '') : content).replace(IMDB_ID, '').trim();
  return [
    text.replace(TRAILING_RATING, '').replace(TRAILING_YEAR, ' ($1)'),
    IMDB_ID.exec(content)?.[1] ?? '',
    checkbox && (checkbox === ' ' ? 'saved' : 'seen'),
    TRAILING_RATING.exec(text)?.[1] ?? '',
  ];
}

/** `list` is a result of `parseTitleList`. */
export function readTitleList(
  list: Table,
  hasHeader = isTitleColumnName(list.header.cells[0]),
): { table: Table; schema: ExportSchema } {
  const lines = (hasHeader ? list.rows : [list.header, ...list.rows])
    .map(({ line, cells }) => ({ line, text: cells.join(' ').trim() }))
    .filter(({ text }) => !HEADING.test(text));
  // In an unnumbered list, the number in "9. April" is part of the title.
  const isNumbered = lines.filter(({ text }) => LIST_NUMBER.test(text)).length > lines.length / 2;
  const rows = lines.map(({ line, text }) => ({ line, cells: splitLine(text, isNumbered) }));
  const scales = rows.some(({ cells }) => cells[3]) ? [{ column: 'rating', min: 0, max: 5 }] : [];
  return {
    table: createTable(list.path, ['title', 'imdb', 'status', 'rating'], rows),
    schema: { ...TITLE_LIST_SCHEMA, scales },
  };
}
