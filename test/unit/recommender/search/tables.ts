import { encodeLabels, type Attribute } from '../../../../src/domain/items.ts';

export const createNumberColumn = (name: string, values: (number | null)[], overrides = {}): Attribute => ({
  name,
  label: name,
  type: 'number',
  values: Float64Array.from(values, (value) => value ?? NaN),
  ...overrides,
});

export const createSetColumn = (name: string, labelLists: string[][], overrides = {}): Attribute => ({
  name,
  label: name,
  type: 'set',
  ...encodeLabels(labelLists),
  ...overrides,
});

export const createCategoryColumn = (name: string, values: (string | null)[]) =>
  createSetColumn(
    name,
    values.map((value) => (value === null ? [] : [value])),
    { type: 'category' },
  );

export const createLocationColumn = (name: string, points: (number[] | null)[]): Attribute => ({
  name,
  label: name,
  type: 'place',
  latitudes: Float64Array.from(points, (point) => point?.[0] ?? NaN),
  longitudes: Float64Array.from(points, (point) => point?.[1] ?? NaN),
});

/** Item ids are the zero-based row indices. */
export function createTableCatalog(titles: string[], ...attributes: Attribute[]) {
  const vocabulary = { item: 'film', items: 'films', seen: 'seen' };
  return {
    info: {
      name: 'Test',
      kind: 'film',
      vocabulary,
      credits: [],
      itemCount: titles.length,
      raterCount: 0,
      ratingCount: 0,
    },
    items: {
      ids: titles.map((_, index) => String(index)),
      titles,
      otherTitles: titles.map(() => []),
      outsideIds: {},
      attributes,
    },
    sections: {},
  };
}

export const FILMS = createTableCatalog(
  ['Alien', 'Aliens', 'Airplane!', 'Clerks', '2001: A Space Odyssey', 'Amélie', 'Hoop Dreams', 'Lost Reel'],
  createNumberColumn('year', [1979, 1986, 1980, 1994, 1968, 2001, 1994, null], { role: 'year', label: 'Year' }),
  createNumberColumn('runtime', [117, 137, 88, 92, 149, 122, 170, null], { unit: 'min', label: 'Runtime' }),
  createSetColumn(
    'genres',
    [
      ['Horror', 'Sci-Fi'],
      ['Action', 'Sci-Fi'],
      ['Comedy'],
      ['Comedy'],
      ['Sci-Fi'],
      ['Comedy', 'Romance'],
      ['Documentary'],
      [],
    ],
    { role: 'genre' },
  ),
  createSetColumn(
    'directors',
    [['Ridley Scott'], ['James Cameron'], [], ['Kevin Smith'], ['Stanley Kubrick'], [], [], []],
    {
      role: 'creator',
      label: 'Directors',
    },
  ),
  createSetColumn('tags', [['space'], [], [], [], ['atmospheric', 'space'], ['atmospheric'], [], []], {
    role: 'tag',
    label: 'Tags',
  }),
);
