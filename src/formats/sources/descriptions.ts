// Merges descriptions of films, series and books into another source's items, and appends those that it lacks.
import type { Attribution } from '../../domain/catalog.ts';
import { getAttributeValue, type Attribute, type ExternalIds, type ItemTable } from '../../domain/items.ts';
import { BUILT_IN_KINDS } from '../../domain/kinds.ts';
import { buildIndptr, countColumnEntries } from '../../math/csr-matrix.ts';
import { getTitleKey } from '../../util/text.ts';
import { createLabelAttribute, createNumberAttribute, GENRES, KIND, YEAR } from './attributes.ts';
import { ItemLinker, type ItemReference } from './item-linker.ts';
import { FILMS } from './item-kinds.ts';
import { createEmptyRatings, extendDataUntil, type SourceReadResult } from './source-result.ts';
import { buildTopicTable, type TopicDescription } from './topics.ts';

export type { ItemReference };

/** The attributes that a description can set, in catalog order. */
const ATTRIBUTE_HEADERS = [
  { ...YEAR, type: 'number' },
  { ...GENRES, type: 'set' },
  { ...KIND, type: 'category' },
  { name: 'synopsis', label: 'Premise', role: 'synopsis', type: 'text' },
  { name: 'runtime', label: 'Runtime', unit: 'min', type: 'number' },
  { name: 'directors', label: 'Directors', role: 'creator', type: 'set' },
  { name: 'authors', label: 'Authors', role: 'creator', type: 'set' },
  { name: 'cast', label: 'Cast', role: 'cast', type: 'set' },
  { name: 'countries', label: 'Countries', role: 'country', type: 'set' },
  { name: 'languages', label: 'Languages', role: 'language', type: 'set' },
  { name: 'moods', label: 'Moods', role: 'mood', type: 'set' },
  { name: 'themes', label: 'Themes', role: 'tag', type: 'set' },
  { name: 'audience', label: 'Audience', role: 'audience', type: 'category' },
  { name: 'series', label: 'Franchise', role: 'series', type: 'category' },
  { name: 'seriesNumber', label: 'Part', role: 'seriesNumber', type: 'number' },
  { name: 'popularity', label: 'Popularity', role: 'votes', type: 'number' },
  { name: 'acclaim', label: 'Acclaim', role: 'acclaim', better: 'more', type: 'number' },
] as const;

type AttributeHeader = (typeof ATTRIBUTE_HEADERS)[number];

/** NaN, an empty string and an empty list are missing values. */
export type DescribedAttributes = {
  [Header in AttributeHeader as Header['name']]?: Header['type'] extends 'number'
    ? number
    : Header['type'] extends 'text'
      ? string
      : string[];
};

export interface ItemDescription {
  /** The item's id if it is appended. */
  id: string;
  externalIds: ExternalIds;
  kind: string;
  title: string;
  otherTitles: string[];
  attributes: DescribedAttributes;
  /** Titles that this one's fans also like. */
  similar?: ItemReference[];
}

type Cell = number | string | string[] | undefined;

const EMPTY_SOURCE: SourceReadResult = {
  description: { ...FILMS, name: 'Films, series and books', credits: [] },
  items: { ids: [], titles: [], otherTitles: [], outsideIds: {}, attributes: [] },
  ratings: createEmptyRatings(),
  groupings: [],
  notes: [],
};

const toLabels = (cell: Cell): string[] => (typeof cell === 'string' ? [cell] : Array.isArray(cell) ? cell : []);

function createAttribute(header: AttributeHeader | Attribute, cells: Cell[]): Attribute[] {
  const { name, label, role } = header as Attribute;
  switch (header.type) {
    case 'number':
      return createNumberAttribute(
        header,
        cells.map((cell) => Number(cell)),
      );
    case 'text':
      return cells.some(Boolean) ? [{ ...header, values: cells.map((cell) => String(cell ?? '')) }] : [];
    case 'place':
      throw new TypeError(`Attribute "${name}" has type "place", which no source of titles produces`);
    default:
      return createLabelAttribute({ name, label, ...(role && { role }) }, cells.map(toLabels), header.type);
  }
}

/** A value of `base` takes precedence over a description's, except that genres are combined. */
function mergeAttributes({ description, items }: SourceReadResult, rows: (ItemDescription | undefined)[]): Attribute[] {
  const getBaseCell = (attribute: Attribute | undefined, item: number): Cell =>
    attribute && item < items.ids.length ? (getAttributeValue(attribute, item) as Cell) : undefined;
  const describedAttributes = ATTRIBUTE_HEADERS.flatMap((header) => {
    // Real vote counts keep their own attribute, and also take the place of the estimated popularity.
    const baseAttribute =
      items.attributes.find(({ name }) => name === header.name) ??
      items.attributes.find(({ role }) => header.name === 'popularity' && role === 'votes');
    const cells = rows.map((row, item): Cell => {
      const baseCell = getBaseCell(baseAttribute, item);
      if (header.name === 'kind') return baseCell ?? row?.kind ?? description.kind;
      const describedCell = row?.attributes[header.name];
      return header.name === 'genres'
        ? [...toLabels(baseCell), ...toLabels(describedCell)]
        : (baseCell ?? describedCell);
    });
    return createAttribute(header, cells);
  });
  const otherAttributes = items.attributes
    .filter(({ name }) => !ATTRIBUTE_HEADERS.some((header) => header.name === name))
    .flatMap((attribute) =>
      createAttribute(
        attribute,
        rows.map((_, item) => getBaseCell(attribute, item)),
      ),
    );
  return [...describedAttributes, ...otherAttributes];
}

function mergeItems(base: SourceReadResult, rows: (ItemDescription | undefined)[]): ItemTable {
  const { ids, titles, otherTitles, outsideIds } = base.items;
  const mergedTitles = rows.map((row, item) => row?.title ?? titles[item]);
  const schemes = new Set([...Object.keys(outsideIds), ...rows.flatMap((row) => Object.keys(row?.externalIds ?? {}))]);
  return {
    ids: rows.map((row, item) => ids[item] ?? row?.id),
    titles: mergedTitles,
    // A replaced title remains as another title, so that entries stored under it still match.
    otherTitles: rows.map((row, item) => {
      if (!row) return otherTitles[item];
      const allTitles = [...row.otherTitles, titles[item] ?? row.title, ...(otherTitles[item] ?? [])];
      const titlesByKey = new Map(allTitles.map((title) => [getTitleKey(title), title]));
      titlesByKey.delete(getTitleKey(mergedTitles[item]));
      return [...titlesByKey.values()];
    }),
    outsideIds: Object.fromEntries(
      Array.from(schemes, (scheme) => [
        scheme,
        rows.map((row, item) => outsideIds[scheme]?.[item] || (row?.externalIds[scheme] ?? '')),
      ]),
    ),
    attributes: mergeAttributes(base, rows),
  };
}

/** Resolves each row's `similar` to items, after the links of `base`. A title that the catalog lacks is dropped. */
function buildSimilarItems(
  base: SourceReadResult,
  linker: ItemLinker,
  rows: (ItemDescription | undefined)[],
): ItemTable['similarItems'] {
  const { indptr, indices } = base.items.similarItems ?? createEmptyRatings();
  const linkedItems = rows.map((row, item) => {
    const baseLinks = item + 1 < indptr.length ? indices.subarray(indptr[item], indptr[item + 1]) : [];
    const addedLinks = row?.similar?.flatMap((reference) => linker.findByTitle(reference) ?? []) ?? [];
    return [...new Set([...baseLinks, ...addedLinks])].filter((otherItem) => otherItem !== item);
  });
  return {
    indptr: buildIndptr(linkedItems.map(({ length }) => length)),
    indices: Uint32Array.from(linkedItems.flat()),
  };
}

function withTitle(description: ItemDescription, title: string): ItemDescription {
  return { ...description, title, otherTitles: [description.title, ...description.otherTitles] };
}

interface MergeOptions {
  credit: Attribution;
  replacesTitles: boolean;
  /** Without any, the topics of `base` remain. */
  topics?: TopicDescription[];
}

/** The items of `base` keep their indices and ids, so its ratings stay valid. */
export function mergeDescriptions(
  base = EMPTY_SOURCE,
  descriptions: readonly ItemDescription[],
  { credit, replacesTitles, topics = [] }: MergeOptions,
): SourceReadResult {
  const ratingCounts = countColumnEntries(base.ratings, base.items.ids.length);
  const linkedItems = new ItemLinker(base.items, base.description.kind, ratingCounts).linkAll(descriptions);
  const rows: (ItemDescription | undefined)[] = base.items.ids.map(() => undefined);
  const usedIds = new Set(base.items.ids);
  descriptions.forEach((description, index) => {
    const item = linkedItems[index];
    if (item !== undefined) rows[item] = replacesTitles ? description : withTitle(description, base.items.titles[item]);
    else if (!usedIds.has(description.id)) rows.push(description);
    // An id can be in use for another title, as in MovieLens 100K, whose ids differ from those of later editions.
    else rows.push({ ...description, id: `${description.kind}-${description.id}` });
  });
  const items = mergeItems(base, rows);
  const linker = new ItemLinker(items, base.description.kind, ratingCounts);
  const kinds = [
    ...new Set([...(base.description.kinds ?? [base.description.kind]), ...descriptions.map(({ kind }) => kind)]),
  ].sort((a, b) => BUILT_IN_KINDS.indexOf(a) - BUILT_IN_KINDS.indexOf(b));
  const latestYear = descriptions.reduce((latestYear, { attributes }) => Math.max(latestYear, attributes.year || 0), 0);
  return {
    ...base,
    description: {
      ...base.description,
      ...extendDataUntil(base.description.dataUntil, latestYear),
      kinds,
      credits: [...base.description.credits, credit],
    },
    items: {
      ...items,
      similarItems: buildSimilarItems(base, linker, rows),
      topics: topics.length > 0 ? buildTopicTable(topics, linker) : base.items.topics,
    },
  };
}
