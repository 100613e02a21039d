import { expect, test } from 'vitest';
import { getItemMetadata } from '../../../../src/domain/items.ts';
import { Session } from '../../../../src/engine/session.ts';
import { Franchises } from '../../../../src/recommender/ranking/franchises.ts';
import { loadTestKernels } from '../../../support/kernels.ts';
import {
  buildTestCatalog,
  createItemTable,
  createNumberAttribute,
  createSetAttribute,
  createSourceData,
} from '../../../support/synthetic-source.ts';

const ROWS: [kind: string, title: string, year: number, creator: string, series?: string, number?: number][] = [
  ['book', 'Dune', 1965, 'Frank Herbert', 'Dune', 1],
  ['book', 'Dune Messiah', 1969, 'Frank Herbert', 'Dune', 2],
  ['book', 'The Lord of the Rings', 1955, 'J.R.R. Tolkien', 'Lord of the Rings', 1],
  ['book', 'The Fellowship of the Ring', 1954, 'J.R.R. Tolkien', 'Lord of the Rings', 1],
  ['book', 'The Two Towers', 1954, 'J.R.R. Tolkien', 'Lord of the Rings', 2],
  ['film', 'Dune: Part One', 2021, 'Denis Villeneuve', 'Dune', 1],
  ['film', 'Dune: Part Two', 2024, 'Denis Villeneuve', 'Dune', 2],
  ['film', 'Saga Three', 2003, 'Director', 'Saga', 3],
  ['film', 'Saga Five', 2005, 'Director', 'Saga', 5],
  ['film', 'Saga Six', 2006, 'Director', 'Saga', 6],
  ['film', 'Avatar', 2009, 'James Cameron'],
  ['film', 'Avatar: The Way of Water', 2022, 'James Cameron', 'Avatar', 2],
  ['film', 'Avatar: Fire and Ash', 2025, 'James Cameron', 'Avatar', 3],
];
const createLabels = (role: string, column: number) =>
  createSetAttribute(
    role,
    ROWS.map((row) => [row[column]].filter(Boolean)),
  );
const createNumbers = (role: string, column: number) => ({
  ...createNumberAttribute(
    role,
    ROWS.map((row) => row[column] ?? NaN),
  ),
  role,
});
const items = createItemTable(
  ROWS.map(([, title]) => title),
  [
    { ...createLabels('kind', 0), type: 'category' },
    createNumbers('year', 2),
    createLabels('creator', 3),
    createLabels('series', 4),
    createNumbers('seriesNumber', 5),
  ],
);
const source = createSourceData(items, []);
const catalog = await buildTestCatalog({ ...source, description: { ...source.description, kinds: ['film', 'book'] } });

function recommendTitles(kind: string, ...ratedTitles: string[]): string[] {
  const session = new Session(catalog, loadTestKernels());
  const getWork = (title: string) => getItemMetadata(catalog, items.titles.indexOf(title));
  session.setEntries(ratedTitles.map((title) => ({ id: title, work: getWork(title), state: 'rated', rating: 5 })));
  return session
    .recommend({ kind, topN: ROWS.length })
    .items.map(({ work }) => work.title)
    .sort();
}

test('only first installments are recommended without a history', () => {
  expect(recommendTitles('film')).toEqual(['Avatar', 'Dune: Part One']);
});

test('an installment unlocks the next one of its own kind only', () => {
  expect(recommendTitles('film', 'Dune')).toEqual(['Avatar', 'Dune: Part One']);
  expect(recommendTitles('film', 'Dune: Part One')).toEqual(['Avatar', 'Dune: Part Two']);
  expect(recommendTitles('book', 'Dune')).toContain('Dune Messiah');
  expect(recommendTitles('book', 'Dune: Part One')).not.toContain('Dune Messiah');
});

test('the volumes of a rated omnibus are not recommended', () => {
  expect(recommendTitles('book', 'The Fellowship of the Ring')).toEqual(['Dune', 'The Two Towers']);
  expect(recommendTitles('book', 'The Lord of the Rings')).toEqual(['Dune']);
});

test('an installment that the catalog lacks is not a prerequisite', () => {
  expect(recommendTitles('film', 'Saga Three')).toEqual(['Avatar', 'Dune: Part One', 'Saga Five']);
});

test('an earlier item without a number unlocks the series that has its title', () => {
  expect(recommendTitles('film', 'Avatar')).toEqual(['Avatar: The Way of Water', 'Dune: Part One']);
});

test('without series numbers, an unrated title that ends in a number follows its namesake', () => {
  const rows = Object.entries({
    Zootopia: 2016,
    'Zootopia 2': 2025,
    'Dune: Part One': 2021,
    'Dune: Part Two': 2024,
    'District 9': 2009,
  });
  const table = createItemTable(
    rows.map(([title]) => title),
    [
      {
        ...createNumberAttribute(
          'year',
          rows.map(([, year]) => year),
        ),
        role: 'year',
      },
    ],
  );
  const getHeldBack = (seenItems: number[], isUnrated = () => true) =>
    Array.from(new Franchises(table, isUnrated).getLaterInstallments(new Set(seenItems)), (item) => rows[item][0]);
  expect(getHeldBack([])).toEqual(['Zootopia 2', 'Dune: Part Two']);
  expect(getHeldBack([0, 2])).toEqual([]);
  expect(getHeldBack([], () => false)).toEqual([]);
});
