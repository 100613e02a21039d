import { findNumberAttributeByRole, getLatestYear } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { KindSubset } from '../kind-subset.ts';

const RECENT_YEAR_COUNT = 3;

/** Returns, for each item, the catalog's latest year minus the item's year, or NaN if the year is missing. */
export const getItemAges = memoizeWeak(({ items, mask }: KindSubset): Float64Array => {
  const years = findNumberAttributeByRole(items, 'year')?.values ?? new Float64Array(mask.length).fill(NaN);
  const latestYear = getLatestYear(items);
  return years.map((year) => latestYear - year);
});

/** Returns 1 for each item of the subset from the catalog's last three years. */
export const getRecentItemMask = memoizeWeak((subset: KindSubset): Uint8Array => {
  const ages = getItemAges(subset);
  return subset.mask.map((isIncluded, item) => isIncluded & Number(ages[item] < RECENT_YEAR_COUNT));
});
