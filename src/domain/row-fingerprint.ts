import fnv1a from '@sindresorhus/fnv1a';

/** The `ExternalIds` scheme of a row fingerprint. */
export const ROW_SCHEME = 'row';

/** Further columns share one hash, which bounds the length of a fingerprint. */
const MAX_HASHED_COLUMNS = 24;

export interface RowFingerprint {
  /** The number of rows with this row's title, including this row. */
  namesakeCount: number;
  cellHashes: string[];
}

export function hashCell(columnKey: string, cell: string): string {
  return fnv1a(`${columnKey}=${cell}`, { size: 32 }).toString(36);
}

/**
 * Identifies a table row among the rows with its title, independently of the row order. It has one hash for each cell,
 * so that a row is still recognized after one cell changes.
 */
export function formatRowFingerprint({ namesakeCount, cellHashes }: RowFingerprint): string {
  const remainder = cellHashes.slice(MAX_HASHED_COLUMNS).join();
  const hashes = [...cellHashes.slice(0, MAX_HASHED_COLUMNS), remainder && hashCell('', remainder)];
  return [namesakeCount, ...hashes.filter(Boolean)].join('.');
}

export function parseRowFingerprint(text: string): RowFingerprint {
  const [namesakeCount, ...cellHashes] = text.split('.');
  return { namesakeCount: Number(namesakeCount), cellHashes };
}
