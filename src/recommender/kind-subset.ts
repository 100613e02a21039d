import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { USER_TAGS_ATTRIBUTE } from '../domain/constraints.ts';
import { deriveTable } from '../domain/derived-tables.ts';
import { getAttributeValue, getItemKind, type Attribute, type ItemTable } from '../domain/items.ts';
import { resolveKind } from '../domain/kinds.ts';
import { memoizeOnce, memoizeWeak } from '../util/memoize.ts';

type CatalogItems = Pick<Catalog, 'info' | 'items'>;

/** The part of a catalog that has one kind. */
export interface KindSubset {
  kind: string;
  /** 1 for each item of the kind. Shared, so it must not be mutated. */
  mask: Uint8Array;
  itemCount: number;
  /**
   * All rows of the catalog, with only the attributes for which an item of the kind has a value. A constraint on any
   * other attribute is inapplicable, as it is in a catalog without that attribute.
   */
  items: ItemTable;
}

function buildKindSubset(catalog: CatalogItems, kind: string): KindSubset {
  const { info, items } = catalog;
  const { length } = items.ids;
  if (getCatalogKinds(info).length === 1)
    return { kind, mask: new Uint8Array(length).fill(1), itemCount: length, items };
  const { mask, itemCount, attributeMask } = deriveTable(items, `kind ${kind}`, () => {
    const kindMask = new Uint8Array(length).map((_, item) => Number(getItemKind(catalog, item) === kind));
    const hasValue = (attribute: Attribute): boolean =>
      kindMask.some((isIncluded, item) => isIncluded && getAttributeValue(attribute, item) !== undefined);
    return {
      mask: kindMask,
      itemCount: kindMask.reduce((count, isIncluded) => count + isIncluded, 0),
      attributeMask: items.attributes.map(
        (attribute) =>
          attribute.name === USER_TAGS_ATTRIBUTE.name || (attribute.role !== 'kind' && hasValue(attribute)),
      ),
    };
  });
  return {
    kind,
    mask,
    itemCount,
    items: { ...items, attributes: items.attributes.filter((_, index) => attributeMask[index]) },
  };
}

const getSubsetBuilders = memoizeWeak(
  (catalog: CatalogItems) =>
    new Map(getCatalogKinds(catalog.info).map((kind) => [kind, memoizeOnce(() => buildKindSubset(catalog, kind))])),
);

/** Uses the catalog's default kind if `kind` is undefined or not in the catalog. */
export function getKindSubset(catalog: CatalogItems, kind?: string): KindSubset {
  const resolvedKind = resolveKind(catalog.info, kind);
  return getSubsetBuilders(catalog).get(resolvedKind)?.() ?? buildKindSubset(catalog, resolvedKind);
}
