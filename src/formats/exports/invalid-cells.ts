import { isEmptyValue, quoteCell } from './cells.ts';

/** Collects the cells of one file that could not be parsed. Their rows are imported without those values. */
export class InvalidCellLog {
  readonly #summaries = new Map<string, { count: number; line: number; cell: string }>();

  /** Ignores a `cell` that is a placeholder for a missing value. */
  add(field: string, line: number, cell = ''): void {
    if (isEmptyValue(cell)) return;
    const summary = this.#summaries.get(field) ?? { count: 0, line, cell };
    summary.count++;
    this.#summaries.set(field, summary);
  }

  /** Returns one user-facing sentence pair for each field. */
  formatNotices(path: string): string[] {
    return Array.from(this.#summaries, ([field, { count, line, cell }]) => {
      const subject = `${path}, line ${line}: the ${field} ${quoteCell(cell)} could not be read`;
      return count === 1
        ? `${subject}. The title is imported without it.`
        : `${subject}, nor could ${(count - 1).toLocaleString('en')} more. Those titles are imported without one.`;
    });
  }
}
