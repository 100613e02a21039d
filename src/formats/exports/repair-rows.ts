import type { Row } from '../files/rows.ts';
import { findColumn, type Table } from '../files/table.ts';
import type { ExportSchema } from './export-schema.ts';

/**
 * Rejoins each title that an unquoted comma has split, as in `I, Robot,2004`. This is detectable if the row has excess
 * cells and has text where the column after the title holds a year, a rating or a date.
 */
export function rejoinSplitTitles(table: Table, { title, year = [], date = [], scales = [] }: ExportSchema): Row[] {
  const nextColumn = findColumn(table, ...title) + 1;
  const numericColumns = [...year, ...date, ...scales.map(({ column }) => column)];
  const isNextNumeric = numericColumns.some((name) => findColumn(table, name) === nextColumn);
  if (table.separator !== ',' || nextColumn === 0 || !isNextNumeric) return table.rows;
  return table.rows.map((row) => {
    const end = nextColumn + row.cells.length - table.keys.length;
    const fragments = row.cells.slice(nextColumn, end);
    const isSplit =
      end > nextColumn && fragments.every((cell) => /^\D*\p{L}/u.test(cell)) && /^$|[\d★]/.test(row.cells[end]);
    if (!isSplit) return row;
    const fullTitle = [row.cells[nextColumn - 1], ...fragments].join(', ');
    return { ...row, cells: row.cells.toSpliced(nextColumn - 1, fragments.length + 1, fullTitle) };
  });
}
