import { expect, test } from 'vitest';
import { resolveMatches } from '../../../src/matching/library-matcher.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { createCatalogFromItems, type TestItem } from './catalogs.ts';

const [HERBERT, TOLKIEN] = ['Frank Herbert', 'J.R.R. Tolkien'];
const BOOKS: TestItem[] = [
  { title: 'Dune', year: 1965, by: [HERBERT], series: ['Dune Chronicles', 1] },
  { title: 'Dune Messiah', year: 1969, by: [HERBERT], series: ['Dune Chronicles', 2] },
  { title: 'God Emperor of Dune', year: 1981, by: [HERBERT], series: ['Dune Chronicles', 4] },
  { title: 'The Great Dune Trilogy', year: 1977, by: [HERBERT] },
  { title: 'The Lord of the Rings', year: 1955, by: [TOLKIEN], series: ['The Lord of the Rings', 1] },
  { title: 'The Fellowship of the Ring', year: 1954, by: [TOLKIEN], series: ['The Lord of the Rings', 1] },
  { title: 'The Two Towers', year: 1954, by: [TOLKIEN], series: ['The Lord of the Rings', 2] },
  { title: 'The Hobbit', year: 1937, by: [TOLKIEN] },
  { title: 'War and Peace', year: 1867, by: ['Leo Tolstoy'] },
  { title: 'The Stranger', year: 1942, other: ["L'Étranger"], by: ['Albert Camus'] },
];
const matcher = new Matcher(createCatalogFromItems(BOOKS, 'book'));

function resolveBook(title: string, author: string, year?: number) {
  const work = { kind: 'book', title, year, creators: [author], ids: {} };
  const [{ item, overlappingItems }] = resolveMatches(matcher, [{ work }]);
  return {
    match: item === undefined ? undefined : BOOKS[item].title,
    overlapping: [...new Set(overlappingItems)].sort().map((other) => BOOKS[other].title),
  };
}

test.each([
  ['Dune (Dune, #1)', HERBERT, 'Dune'],
  ['Dune: 50th Anniversary Edition', HERBERT, 'Dune'],
  ['Dune (Penguin Modern Classics)', 'Herbert, Frank', 'Dune'],
  ['El mesías de Dune (Dune, #2)', HERBERT, 'Dune Messiah'],
  ['La Comunidad del Anillo (The Lord of the Rings, #1)', TOLKIEN, 'The Fellowship of the Ring'],
  ['The Hobbit: Or There and Back Again', 'J. R. R. Tolkien', 'The Hobbit'],
  ["L'Etranger", 'Albert Camus', 'The Stranger'],
  ['Dune: House Atreides', 'Brian Herbert', undefined],
])('%s by %s matches %s', (title, author, expected) => {
  expect(resolveBook(title, author, 2015).match).toBe(expected);
});

test('a translation without a known title is a candidate, by its author and year', () => {
  expect(resolveBook('Der Fremde', 'Albert Camus', 1942)).toEqual({ match: undefined, overlapping: ['The Stranger'] });
  expect(resolveBook('Guerra y paz', 'León Tolstói', 1867).overlapping).toEqual(['War and Peace']);
});

test('an omnibus overlaps its volumes, and no later volume', () => {
  expect(resolveBook('The Lord of the Rings', TOLKIEN).overlapping).toEqual([
    'The Fellowship of the Ring',
    'The Two Towers',
  ]);
  expect(resolveBook('The Great Dune Trilogy', HERBERT).overlapping).toEqual(['Dune', 'Dune Messiah']);
  expect(resolveBook('Arrakis Boxed Set (Dune, #2-4)', HERBERT, 2020).overlapping).toEqual([
    'Dune Messiah',
    'God Emperor of Dune',
  ]);
});

test('a volume overlaps its omnibus, and no other volume', () => {
  expect(resolveBook('Dune', HERBERT).overlapping).toEqual(['The Great Dune Trilogy']);
  expect(resolveBook('The Two Towers', TOLKIEN).overlapping).toEqual(['The Lord of the Rings']);
  expect(resolveBook('God Emperor of Dune', HERBERT).overlapping).toEqual([]);
});
