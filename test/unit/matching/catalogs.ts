import { encodeLabels, type Attribute, type ItemMetadata } from '../../../src/domain/items.ts';

export interface TestItem {
  title: string;
  year?: number;
  other?: string[];
  by?: string[];
  ids?: Record<string, string>;
  kind?: string;
  series?: [name: string, number: number];
}

/** Creates a catalog of `items`, with sequential ids from 1. */
export function createCatalogFromItems(items: TestItem[], kind = 'film') {
  const schemes = new Set(items.flatMap((item) => Object.keys(item.ids ?? {})));
  const attributes: Attribute[] = [
    {
      name: 'year',
      label: 'Year',
      role: 'year',
      type: 'number',
      values: Float64Array.from(items, (item) => item.year ?? NaN),
    },
    { name: 'by', label: 'By', role: 'creator', type: 'set', ...encodeLabels(items.map((item) => item.by ?? [])) },
    {
      name: 'kind',
      label: 'Kind',
      role: 'kind',
      type: 'category',
      ...encodeLabels(items.map((item) => [item.kind ?? kind])),
    },
    {
      name: 'series',
      label: 'Series',
      role: 'series',
      type: 'category',
      ...encodeLabels(items.map(({ series }) => (series ? [series[0]] : []))),
    },
    {
      name: 'part',
      label: 'Part',
      role: 'seriesNumber',
      type: 'number',
      values: Float64Array.from(items, ({ series }) => series?.[1] ?? NaN),
    },
  ];
  return {
    info: {
      name: 'Test',
      kind,
      kinds: [...new Set([kind, ...items.map((item) => item.kind ?? kind)])],
      vocabulary: { item: kind, items: `${kind}s`, seen: 'seen' },
      credits: [],
      dataUntil: '2023-01-01',
      itemCount: items.length,
      raterCount: 0,
      ratingCount: 0,
    },
    items: {
      ids: items.map((_, index) => String(index + 1)),
      titles: items.map((item) => item.title),
      otherTitles: items.map((item) => item.other ?? []),
      outsideIds: Object.fromEntries(
        [...schemes].map((scheme) => [scheme, items.map((item) => item.ids?.[scheme] ?? '')]),
      ),
      attributes,
    },
  };
}

export const createFilm = (title: string, year?: number, overrides: Partial<ItemMetadata> = {}): ItemMetadata => ({
  kind: 'film',
  title,
  year,
  ids: {},
  ...overrides,
});
