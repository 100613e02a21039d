import * as v from 'valibot';

/** Schema for an instance of `arrayType`, with exactly `length` elements if `length` is defined. */
export function createTypedArraySchema<T extends ArrayLike<number>>(
  arrayType: new (length: number) => T,
  length?: number,
): v.GenericSchema<unknown, T> {
  return v.custom<T>((input) => input instanceof arrayType && (length === undefined || input.length === length));
}

/** Checks in one pass, because running a schema on each of 100,000 strings would slow down every startup. */
export function isStringArray(input: unknown): input is string[] {
  return Array.isArray(input) && input.every((value) => typeof value === 'string');
}

export function createStringArraySchema(length?: number): v.GenericSchema<unknown, string[]> {
  return v.custom<string[]>((input) => isStringArray(input) && (length === undefined || input.length === length));
}

export function hasIndicesBelow(indices: ArrayLike<number>, limit: number): boolean {
  for (let index = 0; index < indices.length; index++) if (indices[index] >= limit) return false;
  return true;
}

/** Whether `indptr` is a non-decreasing sequence of row offsets from 0 to `entryCount`. */
export function isValidIndptr(indptr: Uint32Array, entryCount: number): boolean {
  for (let row = 1; row < indptr.length; row++) if (indptr[row] < indptr[row - 1]) return false;
  return indptr[0] === 0 && indptr[indptr.length - 1] === entryCount;
}
