// Most exported entries repeat a catalog's title and year exactly. Their matches are computed once, for the catalog cache.
import type { Catalog } from '../domain/catalog.ts';
import { deriveTable, findDerivedTable } from '../domain/derived-tables.ts';
import { findNumberAttributeByRole, getItemKind, type ItemMetadata, type ItemTable } from '../domain/items.ts';
import { buildHashIndex, findItemsByKey, type HashIndex } from '../math/hash-index.ts';

const TABLE_NAME = 'index by exact title';

const getKey = ({ kind, title, year }: ItemMetadata): string => `${kind}\n${year}\n${title}`;

/** Indexes each item with a year, if `isMatch` accepts it for its own kind, title and year. */
export function buildExactTitleIndex(
  catalog: Pick<Catalog, 'info' | 'items'>,
  isMatch: (work: ItemMetadata, item: number) => boolean,
): void {
  const { items } = catalog;
  deriveTable(items, TABLE_NAME, () =>
    buildHashIndex((addKey) =>
      findNumberAttributeByRole(items, 'year')?.values.forEach((year, item) => {
        const work = { kind: getItemKind(catalog, item), title: items.titles[item], year, ids: {} };
        if (!Number.isNaN(year) && isMatch(work, item)) addKey(getKey(work), item);
      }),
    ),
  );
}

/** Returns undefined if the index has not been built, or if `work` has any other field that could affect its match. */
export function findByExactTitle(items: ItemTable, work: ItemMetadata): number | undefined {
  const index = findDerivedTable<HashIndex>(items, TABLE_NAME);
  if (!index || work.creators?.length || work.otherTitles?.length || work.doubtful || work.uncertainKind)
    return undefined;
  for (const scheme in work.ids) if (Object.hasOwn(items.outsideIds, scheme)) return undefined;
  return findItemsByKey(index, getKey(work)).at(0);
}
