import { InputError } from '../../../util/errors.ts';
import { IdIndex } from './id-index.ts';

export const MAX_RATINGS = 100e6;

function resizeColumn<Column extends Uint32Array | Float32Array | Uint16Array>(column: Column, length: number): Column {
  const resizedColumn = new (column.constructor as new (length: number) => Column)(length);
  resizedColumn.set(column);
  return resizedColumn;
}

/** The growable columns of a rating log during parsing. */
export class LogColumns {
  count = 0;
  readonly userIndex = new IdIndex();
  readonly itemIndex = new IdIndex();
  users = new Uint32Array(0);
  items = new Uint32Array(0);
  ratingValues = new Float32Array(0);
  /** 0 if a row has no date. */
  days?: Uint16Array<ArrayBuffer>;

  constructor(hasDates: boolean) {
    if (hasDates) this.days = new Uint16Array(0);
  }

  /**
   * Reserves capacity for `additionalCount` rows. Growing directly to `expectedCount` avoids copying the columns of a
   * large file, and untouched pages use no physical memory.
   */
  reserve(additionalCount: number, expectedCount: number): void {
    if (this.count > MAX_RATINGS)
      throw new InputError(`There are too many ratings: the limit is ${MAX_RATINGS / 1e6} million.`);
    if (this.count + additionalCount <= this.users.length) return;
    const length = Math.ceil(Math.min(MAX_RATINGS, Math.max(expectedCount, this.count * 1.5))) + additionalCount;
    this.users = resizeColumn(this.users, length);
    this.items = resizeColumn(this.items, length);
    this.ratingValues = resizeColumn(this.ratingValues, length);
    this.days &&= resizeColumn(this.days, length);
  }
}
