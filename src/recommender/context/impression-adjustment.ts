import type { Catalog } from '../../domain/catalog.ts';
import { deriveTable } from '../../domain/derived-tables.ts';
import { getImpressionKey, getKeyBucket, getTitleBucket } from '../../domain/impression-key.ts';
import { findNumberAttributeByRole, getItemMetadata } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { ScoreAdjustment } from '../ranking/recommender.ts';

/** Returns a lookup of the items that have an impression key. It hashes only the titles in that key's bucket, once. */
const getItemLookup = memoizeWeak((catalog: Catalog): ((key: string) => number[]) => {
  const years = findNumberAttributeByRole(catalog.items, 'year')?.values;
  const buckets = deriveTable(
    catalog.items,
    'impression buckets',
    () => new Uint16Array(catalog.items.titles.map((title, item) => getTitleBucket(title, years?.[item]))),
  );
  const itemsByKey = new Map<string, number[]>();
  return (key) => {
    let items = itemsByKey.get(key);
    if (items) return items;
    itemsByKey.set(key, (items = []));
    const bucket = getKeyBucket(key);
    for (let item = buckets.indexOf(bucket); item >= 0; item = buckets.indexOf(bucket, item + 1))
      if (getImpressionKey(getItemMetadata(catalog, item)) === key) items.push(item);
    return items;
  };
});

/** Subtracts each of `penaltyByKey` from its item's log-odds. Keys that are not in `catalog` are ignored. */
export function computeImpressionAdjustment(catalog: Catalog, penaltyByKey: Record<string, number>): ScoreAdjustment {
  const findItems = getItemLookup(catalog);
  const amounts = new Float32Array(catalog.items.ids.length);
  for (const [key, penalty] of Object.entries(penaltyByKey))
    for (const item of findItems(key)) amounts[item] = -penalty;
  return { kind: 'impression', amounts, formatReason: () => 'You have passed it over on several days' };
}
