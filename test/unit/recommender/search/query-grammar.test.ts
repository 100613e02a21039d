import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeConstraint } from '../../../../src/domain/constraint-text.ts';
import { formatNumber } from '../../../../src/domain/number-text.ts';
import { SYNONYMS } from '../../../../src/domain/synonyms.ts';
import { parseQuery } from '../../../../src/recommender/search/query-parser/parse-query.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import { createCategoryColumn, createNumberColumn, createSetColumn, createTableCatalog } from './tables.ts';

const GENRES = ['Horror', 'War', 'Thriller', 'Documentary', 'Comedy'];
const ROWS = Array.from({ length: 310 }, (_, index) => ({
  genres: GENRES.filter((_, bit) => ((index % 31) + 1) & (1 << bit)),
  year: 1950 + ((index * 7) % 50),
  runtime: 50 + ((index * 13) % 110),
  rating: index % 10,
  bedrooms: 1 + (index % 6),
  ram: [4, 8, 12, 16, 32][index % 5],
  price: 300 + 5 * index,
  cpu: ['Core i3 7100', 'Core i5 7200', 'Core i7 7500', 'Core i7 8550'][index % 4],
}));
const createColumn = (name: string, overrides = {}) =>
  createNumberColumn(
    name,
    ROWS.map((row) => row[name]),
    overrides,
  );
const CATALOG = createTableCatalog(
  ROWS.map((_, index) => `Item ${index}`),
  createSetColumn(
    'genres',
    ROWS.map(({ genres }) => genres),
    { role: 'genre' },
  ),
  createColumn('year', { role: 'year' }),
  createColumn('runtime', { unit: 'min' }),
  createColumn('rating'),
  createColumn('bedrooms', { better: 'more' }),
  createColumn('ram', { unit: 'GB', better: 'more' }),
  createColumn('price', { unit: '€', better: 'less' }),
  createCategoryColumn(
    'cpu',
    ROWS.map(({ cpu }) => cpu),
  ),
);
type RowPredicate = (row: (typeof ROWS)[number]) => boolean;

const parseText = (text: string) => parseQuery(CATALOG, text, { synonyms: SYNONYMS, popularity: ROWS.map(() => 0) });
const hasAnyGenre =
  (...genres: string[]): RowPredicate =>
  (row) =>
    genres.some((genre) => row.genres.includes(genre));
const lacksGenres =
  (...genres: string[]): RowPredicate =>
  (row) =>
    !hasAnyGenre(...genres)(row);

function expectMatches(text: string, predicate: RowPredicate) {
  const { constraints, unrecognizedWords } = parseText(text);
  const { items } = searchCatalog(CATALOG, { constraints, topN: ROWS.length });
  expect(unrecognizedWords).toEqual([]);
  expect(items.map(({ id }) => Number(id)).sort((a, b) => a - b)).toEqual(
    ROWS.flatMap((row, index) => (predicate(row) ? index : [])),
  );
}

describe('a request matches exactly the rows that it describes', () => {
  test.each<[string, RowPredicate]>([
    ['anything but horror', lacksGenres('Horror')],
    ['any film but horror', lacksGenres('Horror')],
    ['nothing but horror', hasAnyGenre('Horror')],
    ['I hate horror', lacksGenres('Horror')],
    ['I don’t like horror', lacksGenres('Horror')],
    ['neither horror nor war', lacksGenres('Horror', 'War')],
    ['exclude documentaries', lacksGenres('Documentary')],
    ['no horror and thriller', lacksGenres('Horror', 'Thriller')],
    ['no horror, thriller or war', lacksGenres('Horror', 'Thriller', 'War')],
    ['no horror films or war films', lacksGenres('Horror', 'War')],
    ['not scary and funny', (row) => lacksGenres('Horror')(row) && hasAnyGenre('Comedy')(row)],
    ['no horror but comedy', (row) => lacksGenres('Horror')(row) && hasAnyGenre('Comedy')(row)],
    ['horror, thriller or war', hasAnyGenre('Horror', 'Thriller', 'War')],
    ['80s or 90s', ({ year }) => year >= 1980],
    ['from the 90s or the 70s', ({ year }) => year >= 1990 || (year >= 1970 && year < 1980)],
    ['80s or later', ({ year }) => year >= 1980],
    ['60s to 80s', ({ year }) => year >= 1960 && year < 1990],
    ['before 1960 or after 1990', ({ year }) => year < 1960 || year > 1990],
    ['8gb or 16gb ram', ({ ram }) => ram === 8 || ram === 16],
    ['16 or 8 gb', ({ ram }) => ram === 8 || ram === 16],
    ['2 or 3 bedrooms', ({ bedrooms }) => bedrooms === 2 || bedrooms === 3],
    ['two to four bedrooms', ({ bedrooms }) => bedrooms >= 2 && bedrooms <= 4],
    ['i5 or i7', ({ cpu }) => /i5|i7/.test(cpu)],
    ['under an hour and a half', ({ runtime }) => runtime < 90],
    ['over two and a half hours', ({ runtime }) => runtime > 150],
    ['at most ninety-five minutes', ({ runtime }) => runtime <= 95],
    ['rated over 7', ({ rating }) => rating > 7],
    ['three bedrooms', ({ bedrooms }) => bedrooms >= 3],
    ['under 1.000 euros', ({ price }) => price < 1000],
    ['under €1.000', ({ price }) => price < 1000],
    ['under five hundred euros', ({ price }) => price < 500],
  ])('%s', expectMatches);

  test('generated from known constraints, in any order', async () => {
    const formatList = (words: string[], conjunction: string) =>
      [words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(` ${conjunction} `);
    const genreClause = fc
      .tuple(
        fc.shuffledSubarray(GENRES, { minLength: 1, maxLength: 3 }),
        fc.constantFrom('', 'no', 'anything but', 'I hate', 'exclude', 'without'),
        fc.constantFrom('or', 'and'),
      )
      .map(([genres, negation, conjunction]): [string, RowPredicate] =>
        negation
          ? [`${negation} ${formatList(genres, conjunction)}`, lacksGenres(...genres)]
          : [formatList(genres, 'or'), hasAnyGenre(...genres)],
      );
    const decadeClause = fc
      .shuffledSubarray([50, 60, 70, 80, 90], { minLength: 1, maxLength: 3 })
      .map((decades): [string, RowPredicate] => [
        `from the ${formatList(
          decades.map((decade) => `${decade}s`),
          'or',
        )}`,
        ({ year }) => decades.includes((year % 100) - (year % 10)),
      ]);
    const bedroomClause = fc
      .tuple(fc.integer({ min: 1, max: 5 }), fc.boolean())
      .map(([count, isWord]): [string, RowPredicate] => [
        `at most ${isWord ? ['one', 'two', 'three', 'four', 'five'][count - 1] : count} bedrooms`,
        ({ bedrooms }) => bedrooms <= count,
      ]);
    const clauseLists = fc
      .tuple(genreClause, decadeClause, bedroomClause)
      .chain((clauses) => fc.shuffledSubarray(clauses, { minLength: 1 }));
    await fc.assert(
      fc.property(clauseLists, fc.constantFrom(', ', ' and ', ' '), (clauses, separator) =>
        expectMatches(clauses.map(([text]) => text).join(separator), (row) =>
          clauses.every(([, predicate]) => predicate(row)),
        ),
      ),
      { seed: 16, numRuns: 200 },
    );
  });
});

test('alternatives of different attributes become soft constraints', () => {
  const { constraints } = parseText('war or 80s');
  expect(
    constraints.map((constraint) => [describeConstraint(constraint, CATALOG.items.attributes), constraint.weight]),
  ).toEqual([
    ['War', 2],
    ['year: 1980s', 2],
  ]);
});

test('the adjective of a compound is no limit', () => {
  expect(parseText('an old man in new york')).toEqual({
    constraints: [],
    unrecognizedWords: ['old', 'man', 'new', 'york'],
    freeText: 'old man in new york',
  });
});

test('a price has two decimals or none', () => {
  const price = { name: 'price', label: 'Price', type: 'number', unit: '€' } as const;
  expect([970.9, 1200, 0.1 + 0.2].map((value) => formatNumber(value, price))).toEqual(['€970.90', '€1,200', '€0.30']);
});
