import { parseRowFingerprint, ROW_SCHEME } from '../domain/row-fingerprint.ts';
import type { CatalogIndex } from './catalog-index.ts';
import type { ItemComparator } from './item-comparator.ts';

/**
 * Matches a row of a table without an id column by its fingerprint. Returns an empty array if no row is certain, and
 * undefined if the entry or the catalog has no fingerprints.
 */
export function matchTableRow(comparator: ItemComparator, index: CatalogIndex): readonly number[] | undefined {
  const { ids, title } = comparator.metadata;
  if (!ids[ROW_SCHEME] || !index.getExternalId(ROW_SCHEME, 0)) return undefined;
  const identicalRows = index.findById(ROW_SCHEME, ids[ROW_SCHEME]).filter((item) => comparator.matchesKind(item));
  // Rows that are equal in every cell are interchangeable.
  if (identicalRows.length > 0) return [identicalRows.find((item) => comparator.hasEveryId(item)) ?? identicalRows[0]];

  const { namesakeCount, cellHashes } = parseRowFingerprint(ids[ROW_SCHEME]);
  const namesakes = index
    .findByTitle(title)
    .filter((item) => comparator.matchesKind(item) && index.getTitles(item)[0] === title);
  if (namesakes.length === 0) return undefined;
  if (namesakeCount === 1 && namesakes.length === 1) return namesakes;
  const rowsByChangedCount = Map.groupBy(namesakes, (item) => {
    const itemHashes = parseRowFingerprint(index.getExternalId(ROW_SCHEME, item)).cellHashes;
    return cellHashes.filter((hash) => !itemHashes.includes(hash)).length;
  });
  // If a namesake was removed or added, a row that differs in one cell may be another product.
  const editedRows = namesakes.length === namesakeCount ? rowsByChangedCount.get(1) : undefined;
  return rowsByChangedCount.get(0) ?? editedRows ?? [];
}
