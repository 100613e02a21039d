import type { CacheFile } from '../domain/catalog-registry.ts';
import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { attachDerivedTables, type DerivedTables } from '../domain/derived-tables.ts';
import { createItemCard } from '../domain/items.ts';
import { encodeCatalogCache } from '../formats/catalog/catalog-cache.ts';
import { CatalogIndex } from '../matching/catalog-index.ts';
import type { Kernels } from '../math/kernels.ts';
import { computeImpressionAdjustment } from '../recommender/context/impression-adjustment.ts';
import { Recommender } from '../recommender/ranking/recommender.ts';
import { hasItemTexts } from '../recommender/search/item-texts.ts';
import { createTasteMapper } from '../recommender/taste/catalog-map.ts';
import { createTasteSummarizer } from '../recommender/taste/taste-summary.ts';
import { Session } from './session.ts';

const SAMPLE_ENTRY_COUNT = 50;

/** Lists recommendations for a library of popular items, identified as most exports do, by title and year. */
function recommendForSample(session: Session): void {
  const { catalog, recommender } = session;
  session.setEntries(
    Array.from(recommender.itemStats.getPopularItems().subarray(0, SAMPLE_ENTRY_COUNT), (item) => {
      const { id, work } = createItemCard(catalog, item);
      return { id, profileId: '', editedAt: 0, work: { ...work, ids: {} }, state: 'rated', rating: 4 + (item % 2) };
    }),
  );
  for (const kind of getCatalogKinds(catalog.info)) session.recommend({ topN: 12, kind });
}

/**
 * Returns the cache of `catalog`. Its main block holds what a list for a sample library reads. No user's data is
 * an input, because the choice of tables would reveal some of it.
 */
export function buildCatalogCache(catalog: Catalog, kernels: Kernels): CacheFile {
  const tables: DerivedTables = new Map();
  attachDerivedTables(catalog.items, tables);
  const startupData = new Set<unknown>();
  const trackedSections = new Proxy(catalog.sections, {
    get(sections, name: string) {
      startupData.add(sections[name]?.data);
      return sections[name];
    },
  });
  const session = new Session({ ...catalog, sections: trackedSections }, kernels);
  session.matcher.indexTitles();
  session.matcher.indexExactTitles();
  recommendForSample(session);
  for (const getTable of tables.values()) startupData.add(getTable());

  new Recommender(catalog, kernels, { isLazy: true }).validateModels();
  new CatalogIndex(catalog).buildAll();
  session.matcher.getTopPopularities();
  session.getItemIndices(['']);
  computeImpressionAdjustment(catalog, {});
  createTasteSummarizer(session.recommender);
  createTasteMapper(session.recommender);
  hasItemTexts(catalog.items);
  return encodeCatalogCache({ catalog, tables }, startupData);
}
