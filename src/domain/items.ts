import { memoizeOnce, memoizeWeak } from '../util/memoize.ts';
import { deriveTable } from './derived-tables.ts';

/**
 * An item's external ids by scheme: `imdb` (with the `tt` prefix), `tmdb`, `movielens`, `letterboxd`, `goodreads`,
 * `isbn` (13 digits), `table` for the id in a user's table, or `row` for the fingerprint of a row without an id.
 */
export type ExternalIds = Record<string, string>;

/** Catalog-independent description of a film, book or other item. */
export interface ItemMetadata {
  /** `film`, `book`, `tv`, or the kind that a table's catalog declares. Only a catalog of that kind can match it. */
  kind: string;
  title: string;
  /** For example the original title, if `title` is a translation. */
  otherTitles?: string[];
  year?: number;
  ids: ExternalIds;
  /** Directors or authors. */
  creators?: string[];
  genres?: string[];
  /**
   * The export marks the title as unreliable (a homonym), so a title match needs user confirmation.
   */
  doubtful?: true;
  /** The export does not say whether the title is a film or a series, so it is matched among both. */
  uncertainKind?: true;
}

export const ATTRIBUTE_ROLES = [
  'kind',
  'year',
  'genre',
  'synopsis',
  'creator',
  'cast',
  'country',
  'language',
  'tag',
  'mood',
  'audience',
  'series',
  'seriesNumber',
  'votes',
  'acclaim',
  'component',
] as const;

/**
 * An attribute's semantics, for code that needs more than its type. Label attributes may share a role, as directors
 * and authors do. At most one number or text attribute has each role, except `component`: one part of a summed column,
 * such as the SSD of `128GB SSD + 1TB HDD`.
 */
export type AttributeRole = (typeof ATTRIBUTE_ROLES)[number];

interface AttributeBase {
  /** The name in expressions and JSON, such as `year`. */
  name: string;
  /** The display name. */
  label: string;
  role?: AttributeRole;
}

export interface NumberAttribute extends AttributeBase {
  type: 'number';
  /** NaN is a missing value. */
  values: Float64Array;
  unit?: string;
  /** Set if nearly every user prefers higher values (memory) or lower values (price). */
  better?: 'more' | 'less';
}

/**
 * Item i has the label codes from `codes[indptr[i]]` up to, but excluding, `codes[indptr[i + 1]]`. A category has at
 * most one.
 */
export interface LabelAttribute extends AttributeBase {
  type: 'category' | 'set';
  labels: string[];
  indptr: Uint32Array;
  codes: Uint32Array;
}

export interface TextAttribute extends AttributeBase {
  type: 'text';
  /** The empty string is a missing value. */
  values: string[];
}

export interface LocationAttribute extends AttributeBase {
  type: 'place';
  /** In degrees. NaN is a missing value. */
  latitudes: Float64Array;
  longitudes: Float64Array;
  /** Names of the two number attributes that it was derived from, if any. */
  columns?: string[];
}

export type Attribute = NumberAttribute | LabelAttribute | TextAttribute | LocationAttribute;

export type AttributeValue = number | string | string[] | { latitude: number; longitude: number };

/**
 * A catalog's items in columnar form. Inside the engine an `item` is a row index into this table; outside, items are
 * identified by id.
 */
export interface ItemTable {
  ids: string[];
  /** In display form: leading article, no year. */
  titles: string[];
  /** Original and alternative titles, for search and matching. */
  otherTitles: string[][];
  /** One column per scheme of `ExternalIds`. The empty string is a missing value. */
  outsideIds: Record<string, string[]>;
  attributes: Attribute[];
  /** In CSR form, the items that fans of each item also like, according to its description. */
  similarItems?: { indptr: Uint32Array; indices: Uint32Array };
  topics?: TopicTable;
}

/** Things that people ask for, such as "Fake dating", each with its items in CSR form, the best first. */
export interface TopicTable {
  /** For each topic its name, followed by other ways to ask for it. */
  phrasings: string[][];
  indptr: Uint32Array;
  indices: Uint32Array;
}

/** Display data for one item. */
export interface ItemCard {
  id: string;
  work: ItemMetadata;
  /** By attribute name, without missing values or an estimated popularity. */
  attributes: Record<string, AttributeValue>;
}

/** The attribute with the role `acclaim` ranges from 1 to this value. */
export const MAX_ACCLAIM = 9;

/** An estimated popularity is a ranking weight, not a count of votes, so its values are never displayed. */
export function isEstimatedPopularity({ name, role }: Pick<Attribute, 'name' | 'role'>): boolean {
  return role === 'votes' && name === 'popularity';
}

export function hasLabels(attribute: Attribute): attribute is LabelAttribute {
  return attribute.type === 'set' || attribute.type === 'category';
}

export function findNumberAttributeByRole(items: ItemTable, role: AttributeRole): NumberAttribute | undefined {
  return items.attributes.find(
    (attribute): attribute is NumberAttribute => attribute.role === role && attribute.type === 'number',
  );
}

const getLabelAttributesByRole = memoizeWeak((allAttributes: Attribute[]) => {
  const groups = Map.groupBy(allAttributes.filter(hasLabels), ({ role }) => role);
  return new Map(Array.from(groups, ([role, group]) => [role, memoizeOnce(() => mergeLabelAttributes(group))]));
});

function mergeLabelAttributes(attributes: LabelAttribute[]): LabelAttribute {
  const [first] = attributes;
  if (attributes.length === 1) return first;
  const labelLists = Array.from({ length: first.indptr.length - 1 }, (_, item) =>
    attributes.flatMap((attribute) => getLabels(attribute, item)),
  );
  return { ...first, type: 'set', ...encodeLabels(labelLists) };
}

/** If several attributes have `role`, returns their union as one set attribute with the name of the first. */
export function findLabelAttributeByRole(items: ItemTable, role: AttributeRole): LabelAttribute | undefined {
  return getLabelAttributesByRole(items.attributes).get(role)?.();
}

export function getLabelCodes(attribute: LabelAttribute, item: number): Uint32Array {
  return attribute.codes.subarray(attribute.indptr[item], attribute.indptr[item + 1]);
}

export function getLabels(attribute: LabelAttribute, item: number): string[] {
  return Array.from(getLabelCodes(attribute, item), (code) => attribute.labels[code]);
}

/** Dictionary-encodes each item's labels into the columns of a `LabelAttribute`. */
export function encodeLabels(
  labelLists: readonly (readonly string[])[],
): Pick<LabelAttribute, 'labels' | 'indptr' | 'codes'> {
  const codeByLabel = new Map<string, number>();
  const indptr = new Uint32Array(labelLists.length + 1);
  const codes: number[] = [];
  labelLists.forEach((itemLabels, item) => {
    for (const label of new Set(itemLabels)) {
      const code = codeByLabel.get(label) ?? codeByLabel.size;
      codeByLabel.set(label, code);
      codes.push(code);
    }
    indptr[item + 1] = codes.length;
  });
  return { labels: [...codeByLabel.keys()], indptr, codes: Uint32Array.from(codes) };
}

export function getAttributeValue(attribute: Attribute, item: number): AttributeValue | undefined {
  switch (attribute.type) {
    case 'number':
      return Number.isNaN(attribute.values[item]) ? undefined : attribute.values[item];
    case 'text':
      return attribute.values[item] || undefined;
    case 'place': {
      const location = { latitude: attribute.latitudes[item], longitude: attribute.longitudes[item] };
      return Number.isNaN(location.latitude + location.longitude) ? undefined : location;
    }
    default: {
      const labels = getLabels(attribute, item);
      return attribute.type === 'set' && labels.length > 0 ? labels : labels.at(0);
    }
  }
}

/** The part of a `Catalog` that describes its items. */
interface CatalogItems {
  info: { kind: string };
  items: ItemTable;
}

/** Returns the item's label in the attribute with the role `kind`, or else `info.kind`. */
export function getItemKind({ info, items }: CatalogItems, item: number): string {
  const kinds = findLabelAttributeByRole(items, 'kind');
  return kinds && kinds.indptr[item] < kinds.indptr[item + 1]
    ? kinds.labels[kinds.codes[kinds.indptr[item]]]
    : info.kind;
}

export function getItemMetadata(catalog: CatalogItems, item: number): ItemMetadata {
  const { items } = catalog;
  const metadata: ItemMetadata = { kind: getItemKind(catalog, item), title: items.titles[item], ids: {} };
  for (const [scheme, ids] of Object.entries(items.outsideIds)) if (ids[item]) metadata.ids[scheme] = ids[item];
  const year = findNumberAttributeByRole(items, 'year')?.values[item] ?? NaN;
  if (!Number.isNaN(year)) metadata.year = year;
  const creators = findLabelAttributeByRole(items, 'creator');
  if (creators) metadata.creators = getLabels(creators, item);
  const genres = findLabelAttributeByRole(items, 'genre');
  if (genres) metadata.genres = getLabels(genres, item);
  return metadata;
}

export function createItemCard(catalog: CatalogItems, item: number): ItemCard {
  const values = catalog.items.attributes.flatMap((attribute) => {
    const value = getAttributeValue(attribute, item);
    return value === undefined || isEstimatedPopularity(attribute) ? [] : [[attribute.name, value] as const];
  });
  return { id: catalog.items.ids[item], work: getItemMetadata(catalog, item), attributes: Object.fromEntries(values) };
}

/** Years above this quantile are treated as data errors or unreleased items, not as the catalog's latest year. */
const LATEST_YEAR_QUANTILE = 0.999;

/** Returns NaN if the items have no years. */
export const getLatestYear = memoizeWeak((items: ItemTable): number => {
  const [latestYear] = deriveTable(items, 'latest year', () => {
    const years = findNumberAttributeByRole(items, 'year')?.values.filter((year) => !Number.isNaN(year));
    return Float64Array.of(years?.sort()[Math.floor(LATEST_YEAR_QUANTILE * years.length)] ?? NaN);
  });
  return latestYear;
});
