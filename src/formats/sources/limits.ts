import { InputError } from '../../util/errors.ts';
import type { FileLimits } from '../files/expand-files.ts';

/** IMDb's largest dump is over 4 GB uncompressed. Files of that size are always streamed. */
export const SOURCE_LIMITS: FileLimits = { maxFileBytes: 10e9, maxTotalBytes: 25e9, maxFileCount: 50_000 };

export const MAX_ITEMS = 1e6;

export function checkItemLimit(itemCount: number, path: string): void {
  if (itemCount >= MAX_ITEMS)
    throw new InputError(`${path} has too many items: the limit is ${MAX_ITEMS.toLocaleString('en')}.`);
}
