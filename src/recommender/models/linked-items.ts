// Uses a catalog's "fans also like" links, which connect items without ratings to items that have some.
import type { ItemTable } from '../../domain/items.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import { buildIndptr } from '../../math/csr-matrix.ts';
import { memoizeWeak } from '../../util/memoize.ts';

/**
 * Returns the links in both directions. A link's value is the inverse fourth root of the product of both items' link
 * counts, so that a famous item that many others name is weak evidence for each of them.
 */
export const getItemLinks = memoizeWeak(({ ids, similarItems }: ItemTable): CsrMatrix => {
  const neighbors = new Map<number, Set<number>>();
  const addLink = (item: number, otherItem: number): unknown =>
    neighbors.get(item)?.add(otherItem) ?? neighbors.set(item, new Set([otherItem]));
  for (let item = 0; similarItems && item < ids.length; item++) {
    for (let index = similarItems.indptr[item]; index < similarItems.indptr[item + 1]; index++) {
      addLink(item, similarItems.indices[index]);
      addLink(similarItems.indices[index], item);
    }
  }
  const linkCounts = new Uint32Array(ids.length);
  neighbors.forEach(({ size }, item) => (linkCounts[item] = size));
  const indptr = buildIndptr(linkCounts);
  const indices = new Uint32Array(indptr[ids.length]);
  const values = new Float32Array(indices.length);
  neighbors.forEach((otherItems, item) => {
    let index = indptr[item];
    for (const otherItem of otherItems) {
      indices[index] = otherItem;
      values[index++] = (linkCounts[item] * linkCounts[otherItem]) ** -0.25;
    }
  });
  return { indptr, indices, values };
});

export interface LinkBlendOptions {
  width: number;
  /** Columns before this one, such as biases, are left unchanged. */
  firstColumn: number;
  /** The share of the result that comes from the linked items, from 0 to 1. */
  linkShare: number;
  /** Whether each row keeps its norm, and takes only the direction of the linked rows. */
  keepsNorm: boolean;
}

/** Moves the row of each item without ratings toward the mean row of the items that it names. */
export function blendLinkedRows(
  rows: Float32Array,
  { similarItems }: ItemTable,
  itemCounts: Uint32Array,
  { width, firstColumn, linkShare, keepsNorm }: LinkBlendOptions,
): void {
  if (!similarItems) return;
  const { indptr, indices } = similarItems;
  const originalRows = rows.slice();
  const getRow = (matrix: Float32Array, item: number): Float32Array =>
    matrix.subarray(item * width + firstColumn, (item + 1) * width);
  const getNorm = (row: Float32Array): number => (keepsNorm && Math.hypot(...row)) || 1;
  itemCounts.forEach((count, item) => {
    const linkedItems = indices.subarray(indptr[item], indptr[item + 1]);
    if (count > 0 || linkedItems.length === 0) return;
    const row = getRow(rows, item);
    const norm = getNorm(row);
    row.forEach((value, column) => (row[column] = ((1 - linkShare) * value) / norm));
    for (const linkedItem of linkedItems) {
      const linkedRow = getRow(originalRows, linkedItem);
      const scale = linkShare / linkedItems.length / getNorm(linkedRow);
      linkedRow.forEach((value, column) => (row[column] += scale * value));
    }
    const scale = norm / getNorm(row);
    row.forEach((value, column) => (row[column] = scale * value));
  });
}
