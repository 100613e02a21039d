import type { Row } from '../files/rows.ts';
import { findColumn, type Table } from '../files/table.ts';
import type { CellGetter } from './export-schema.ts';

/** Converts rows of `table` to functions from column names to cells. Columns that are not requested are never read. */
export function createCellGetterFactory(table: Table): (row: Row) => CellGetter {
  const columnIndexes = new Map<string, number>();
  function getColumnIndex(column: string): number {
    if (!columnIndexes.has(column)) columnIndexes.set(column, findColumn(table, column));
    return columnIndexes.get(column) ?? -1;
  }
  return ({ cells }) =>
    (...columns) => {
      for (const column of columns) {
        const columnIndex = getColumnIndex(column);
        if (columnIndex >= 0 && cells[columnIndex]) return cells[columnIndex];
      }
      return '';
    };
}

/** Quotes and truncates `cell` for a message: a misaligned row can put a whole review in the wrong column. */
export function quoteCell(cell: string): string {
  return `“${cell.length > 20 ? `${cell.slice(0, 20)}…` : cell}”`;
}

/** Whether `cell` is empty or a placeholder for a missing value. */
export function isEmptyValue(cell: string): boolean {
  return /^([-–—?☆]*|#?n\/?a|n\.? ?d\.?|nan|null|none|tb[ad]|unknown|nr|unrated|not (yet )?rated|no rating)$/i.test(
    cell,
  );
}
