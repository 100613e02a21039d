import type { Cell } from '../../domain/import.ts';

/** The positions where a spreadsheet might start a cell, with the separator of any locale. */
const CELL_START = String.raw`(^|[,;\t\r\n])`;
/** Includes escaped formulas, so that escaping is reversible. */
const FORMULA = `(?=[ "']{0,64}[=+\\-@＝＋－＠]|[ "']{65})`;
const UNESCAPED_FORMULA = new RegExp(CELL_START + FORMULA, 'g');
const ESCAPED_FORMULA = new RegExp(`${CELL_START}'${FORMULA}`, 'g');

/** Reverses the formula escaping of `createSpreadsheetCsv`. */
export function unescapeFormulas(cell: string): string {
  return cell.replace(ESCAPED_FORMULA, '$1');
}

/** `escapedQuote` is for Letterboxd, which escapes a quote with a backslash instead of doubling it. */
export function formatCsvLine(cells: readonly Cell[], escapedQuote = '""'): string {
  const fields = cells.map((cell) =>
    typeof cell === 'string' && /[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', escapedQuote)}"` : (cell ?? ''),
  );
  return `${fields.join(',')}\r\n`;
}

/** Escapes formulas, and adds a byte order mark, without which Excel decodes non-ASCII characters incorrectly. */
export function createSpreadsheetCsv(rows: readonly (readonly Cell[])[]): Blob {
  const escapeFormulas = (cell: Cell): Cell =>
    typeof cell === 'string' ? cell.replace(UNESCAPED_FORMULA, "$1'") : cell;
  const lines = rows.map((cells) => formatCsvLine(cells.map(escapeFormulas)));
  return new Blob(['\uFEFF', lines.join('')], { type: 'text/csv' });
}
