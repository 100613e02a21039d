import type { Kernels } from './kernels.ts';
import type { HeapMatrix } from './linear-algebra.ts';

/** Writes the rows from `startRow` up to, but excluding, `endRow` to `output`, from its row `outputRow` on. */
type RowWriter = (output: Float32Array, startRow: number, endRow: number, outputRow: number) => void;

/**
 * Allocates a matrix whose rows are written on first use, because a list reads few of a large catalog's rows. Until
 * `values` is read they are packed in order of use, so that few pages of memory are committed.
 */
export function allocateLazyMatrix(
  kernels: Kernels,
  rowCount: number,
  width: number,
  writeRows: RowWriter,
): HeapMatrix {
  const values = kernels.allocateFloats(rowCount * width);
  /** For each row, its packed index plus 1, or 0 if it is not written. */
  let slots: Uint32Array | undefined = new Uint32Array(rowCount);
  let packedCount = 0;
  return {
    width,
    get values() {
      if (slots) writeRows(values.view, 0, rowCount, 0);
      slots = undefined;
      return values;
    },
    loadRows(rows) {
      if (!slots) return { values, rows };
      const [packedRows, output] = [new Uint32Array(rows.length), values.view];
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        if (slots[row] === 0) {
          writeRows(output, row, row + 1, packedCount);
          slots[row] = ++packedCount;
        }
        packedRows[index] = slots[row] - 1;
      }
      return { values, rows: packedRows };
    },
  };
}
