import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TitleSearch } from '../../../src/matching/title-search.ts';
import { createCatalogFromItems, type TestItem } from './catalogs.ts';

/** Popularity decreases with the index in `testItems`. */
function createTitleSearch(testItems: TestItem[]) {
  const { items } = createCatalogFromItems(testItems);
  const index = new TitleSearch(
    items,
    Float32Array.from(testItems, (_, rank) => 0.5 / Math.sqrt(rank + 1)),
  );
  return { index, findTitles: (text: string, topN = 5) => index.search(text, topN).map((item) => items.titles[item]) };
}

const FILMS = createTitleSearch([
  { title: 'Aliens', year: 1986, by: ['James Cameron'] },
  { title: 'The Shawshank Redemption', year: 1994 },
  { title: 'Alien', year: 1979, by: ['Ridley Scott'] },
  { title: 'Amélie', other: ["Le Fabuleux Destin d'Amélie Poulain"] },
  { title: 'Spider-Man II' },
  { title: "Schindler's List" },
  { title: 'Spirited Away', other: ['千と千尋の神隠し'] },
  { title: 'E.T. the Extra-Terrestrial' },
  { title: 'Брат' },
]);

test.each([
  ['AMELIE', 'Amélie'],
  ['destin fabuleux', 'Amélie'],
  ['shawshenk', 'The Shawshank Redemption'],
  ['the shaw', 'The Shawshank Redemption'],
  ['spiderman 2', 'Spider-Man II'],
  ['spider man two', 'Spider-Man II'],
  ['schindler’s', "Schindler's List"],
  ['et', 'E.T. the Extra-Terrestrial'],
  ['千と', 'Spirited Away'],
  ['брат', 'Брат'],
  ['ridley', 'Alien'],
  ['alien 1986', 'Aliens'],
])('“%s” finds %s first', (query, title) => expect(FILMS.findTitles(query)[0]).toBe(title));

test.each([
  ['star wars episode 5', 'Star Wars: Episode V - The Empire Strikes Back'],
  ['star wars 5', 'Star Wars: Episode V - The Empire Strikes Back'],
  ['star wars episode v', 'Star Wars: Episode V - The Empire Strikes Back'],
  ['spiderman 2', 'Spider-Man 2'],
  ['spider-man ii', 'Spider-Man 2'],
  ['spiderman', 'Spider-Man'],
  ['rocky 5', 'Rocky V'],
  ['severance', 'Severance'],
])('“%s” finds %s before the other installments, in any kind', (query, title) => {
  const { findTitles } = createTitleSearch([
    { title: 'Star Wars: Episode VI - Return of the Jedi', year: 1983 },
    { title: 'Spider-Man', year: 2002 },
    { title: 'Rocky', year: 1976 },
    { title: 'Star Wars: Episode V - The Empire Strikes Back', year: 1980 },
    { title: 'Spider-Man 2', year: 2004 },
    { title: 'Rocky V', year: 1990 },
    { title: 'Severance', year: 2022, kind: 'series' },
  ]);
  expect(findTitles(query)[0]).toBe(title);
});

test('an exact title ranks above a more popular one, and otherwise popularity determines the order', () => {
  expect(FILMS.findTitles('alien')).toEqual(['Alien', 'Aliens']);
  expect(FILMS.findTitles('alie')).toEqual(['Aliens', 'Alien']);
});

test.each(['', '  ', '?!', 'qqqq', 'alien qqqq'])('“%s” finds nothing', (query) =>
  expect(FILMS.findTitles(query)).toEqual([]),
);

test('a large catalog indexes popular titles first, and finds a long-tail title for every query prefix', () => {
  const fillerItems = Array.from({ length: 10_500 }, (_, rank) => ({ title: `Filler ${rank}` }));
  const { index, findTitles } = createTitleSearch([
    { title: 'Heat' },
    ...fillerItems,
    { title: 'Dusk at the Old Quarry', year: 2024 },
  ]);
  expect(index.isComplete).toBe(false);
  expect([findTitles('heat'), findTitles('quarry')]).toEqual([['Heat'], []]);
  while (!index.indexNextBatch());
  const fullQuery = 'dusk at the old quarry 2024';
  for (let length = 4; length <= fullQuery.length; length++) {
    expect(findTitles(fullQuery.slice(0, length)), fullQuery.slice(0, length)).toEqual(['Dusk at the Old Quarry']);
  }
  expect(findTitles('dusk z')).toEqual([]);
});

test('any query gives a bounded list without duplicates', async () => {
  await fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[aeilnst .'-]{0,8}$/)), (text) => {
      const titles = FILMS.findTitles(text, 3);
      expect(titles.length).toBeLessThanOrEqual(3);
      expect(new Set(titles).size).toBe(titles.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});
