import { areColumnsEqual, BLOCK_ROW_COUNT, type Column } from './block-sum-cache.ts';

/**
 * Caches a statistic of a history's complete blocks, so that only the remaining rows are read after an append. Unlike
 * `BlockSumCache` it holds one value, which can be large, and any change within the prefix recomputes all of it.
 */
export class PrefixCache<Columns extends Column[], Value> {
  readonly #computeValue: (...columns: Columns) => Value;
  #cached?: { columns: Columns; value: Value };

  constructor(computeValue: (...columns: Columns) => Value) {
    this.#computeValue = computeValue;
  }

  /**
   * Returns the statistic of the first `rowCount` rows, which must not be mutated. `columns` have equal lengths, and
   * must not be mutated either.
   */
  getPrefix(...columns: Columns): { value: Value; rowCount: number } {
    const rowCount = columns[0].length - (columns[0].length % BLOCK_ROW_COUNT);
    const prefix = columns.map((column) => column.subarray(0, rowCount)) as Columns;
    if (!this.#cached || !areColumnsEqual(this.#cached.columns, prefix))
      this.#cached = { columns: prefix, value: this.#computeValue(...prefix) };
    return { value: this.#cached.value, rowCount };
  }
}
