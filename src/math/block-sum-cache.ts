export type Column = Uint32Array | Float32Array;

/** A rating recomputes at most one block and the incomplete one at the end. */
export const BLOCK_ROW_COUNT = 512;

function areEqual(first: Column, second: Column): boolean {
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return true;
}

export function areColumnsEqual(first: Column[], second: Column[]): boolean {
  return first.every((column, index) => areEqual(column, second[index]));
}

/**
 * Sums a vector statistic over the rows of a history, and reuses the sum of each block of rows that is unchanged since
 * the previous call. The blocks are always added in order, so the result is the same, bit for bit, as with an empty cache.
 */
export class BlockSumCache<Columns extends Column[]> {
  readonly #computeSum: (...columns: Columns) => Float32Array;
  readonly #blocks: { columns: Columns; sum: Float32Array }[] = [];

  /** `computeSum` must return a new array of a fixed length. */
  constructor(computeSum: (...columns: Columns) => Float32Array) {
    this.#computeSum = computeSum;
  }

  /** `columns` have equal lengths, and must not be mutated afterwards. */
  getSum(...columns: Columns): Float32Array {
    const getBlock = (block: number): Columns =>
      columns.map((column) => column.subarray(block * BLOCK_ROW_COUNT, (block + 1) * BLOCK_ROW_COUNT)) as Columns;
    const blockCount = Math.floor(columns[0].length / BLOCK_ROW_COUNT);
    const total = this.#computeSum(...getBlock(blockCount));
    for (let block = 0; block < blockCount; block++) {
      const [blockColumns, cached] = [getBlock(block), this.#blocks.at(block)];
      const sum =
        cached && areColumnsEqual(cached.columns, blockColumns) ? cached.sum : this.#computeSum(...blockColumns);
      this.#blocks[block] = { columns: blockColumns, sum };
      for (let index = 0; index < total.length; index++) total[index] += sum[index];
    }
    return total;
  }
}
