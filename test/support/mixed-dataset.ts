// A catalog of films, series and books. Only the films before 2017 have ratings, and books have no runtime.
import { Random } from '../../src/math/random.ts';
import {
  createItemTable,
  createNumberAttribute,
  createRange,
  createSetAttribute,
  createSourceData,
} from './synthetic-source.ts';

export const ITEM_COUNT_BY_KIND = { film: 90, series: 30, book: 24 };
const GENRES = ['Comedy', 'Horror', 'Sci-Fi', 'Drama'];
const NOUN_BY_KIND = { film: 'Picture', series: 'Serial', book: 'Novel' };

export const MIXED_ITEMS = Object.entries(ITEM_COUNT_BY_KIND).flatMap(([kind, count]) =>
  createRange(count).map((index) => ({
    kind,
    // One title exists in every kind.
    title: index === 0 ? 'Dune' : `${NOUN_BY_KIND[kind]} ${index}`,
    year: [1975, 2003, 2021][index % 3] + (index % 5),
    genre: GENRES[index % GENRES.length],
    creator: `${kind === 'book' ? 'Author' : 'Director'} ${index % 8}`,
    runtime: { film: 80 + index, series: 45, book: NaN }[kind],
    popularity: 70_001 + 100 * (count - index),
  })),
);

export function createMixedDataset() {
  const createLabels = (name: string, role: string, getLabel) => ({
    ...createSetAttribute(
      role,
      MIXED_ITEMS.map((row) => [getLabel(row)].filter(Boolean)),
    ),
    name,
    label: name[0].toUpperCase() + name.slice(1),
  });
  const createNumbers = (name: string, role?: string) => ({
    ...createNumberAttribute(
      name,
      MIXED_ITEMS.map((row) => row[name]),
    ),
    role,
    label: name[0].toUpperCase() + name.slice(1),
  });
  const synopses = MIXED_ITEMS.map(
    ({ title }) => `In ${title}, a lighthouse keeper finds a stranger's diary and sets out to return it before winter.`,
  );
  const items = createItemTable(
    MIXED_ITEMS.map(({ title }) => title),
    [
      createNumbers('year', 'year'),
      createLabels('genres', 'genre', ({ genre }) => genre),
      { ...createLabels('kind', 'kind', ({ kind }) => kind), type: 'category' },
      { name: 'synopsis', label: 'Premise', role: 'synopsis', type: 'text', values: synopses },
      { ...createNumbers('runtime'), unit: 'min' },
      createLabels('directors', 'creator', ({ kind, creator }) => kind !== 'book' && creator),
      createLabels('authors', 'creator', ({ kind, creator }) => kind === 'book' && creator),
      createNumbers('popularity', 'votes'),
    ],
  );
  const random = new Random(5);
  const ratingRows = createRange(120).map((user) =>
    MIXED_ITEMS.flatMap(({ kind, year, genre }, item) =>
      kind === 'film' && year < 2017 && random.next() < 0.4 ? [[item, genre === GENRES[user % 4] ? 5 : 2]] : [],
    ),
  );
  const source = createSourceData(items, ratingRows, 'Mixed');
  return { ...source, description: { ...source.description, kinds: Object.keys(ITEM_COUNT_BY_KIND) } };
}
