import type { Catalog } from '../domain/catalog.ts';
import { Matcher } from '../matching/matcher.ts';
import { readItemStats } from '../recommender/models/item-stats.ts';

/** Creates a `Matcher` that knows the popularity of the items of `catalog`. */
export function createMatcher(catalog: Catalog): Matcher {
  return new Matcher(catalog, () => readItemStats(catalog).popularity);
}
