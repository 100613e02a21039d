import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getItemMetadata, type ItemMetadata } from '../../../src/domain/items.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { createCatalogFromItems, createFilm, type TestItem } from './catalogs.ts';

function matchAgainstItems(work: ItemMetadata, items: TestItem[], kind?: string) {
  const matcher = new Matcher(createCatalogFromItems(items, kind));
  const result = matcher.match(work);
  expect(matcher.findItem(work)).toBe(result.status === 'matched' ? result.item : undefined);
  return result;
}

const createMatchedResult = (item: number) => ({ status: 'matched', item });
const createUnsureResult = (...candidates: number[]) => ({ status: 'unsure', candidates });
const UNKNOWN_RESULT = { status: 'unknown' };

describe('titles', () => {
  test.each([
    ['Ame\u0301lie', 'AMELIE'],
    ['WALL·E', 'Wall-E'],
    ['8½', '8 1/2'],
    ['Alien³', 'Alien 3'],
    ['Mission:\u00a0Impossible – Fallout', 'Mission: Impossible - Fallout'],
    ['Fast & Furious', 'Fast and Furious'],
    ['Rocky II', 'Rocky 2'],
    ['Rocky Part V', 'Rocky 5'],
    ['Paper Lanterns Vol. 2', 'Paper Lanterns II'],
    ['Paper Lanterns in 3-D', 'Paper Lanterns'],
    ['Mulholland Dr.', 'Mulholland Drive'],
    ['Sunset Boulevard', 'Sunset Blvd.'],
    ['Sixty Days', '60 Days'],
    ['Twelve Monkeys', '12 Monkeys'],
    ['Schindler’s List', "Schindler's List"],
    ['Big Sleep, The', 'The Big Sleep'],
    ['Good Bye Lenin!', 'Goodbye, Lenin!'],
    ['İSTANBUL KIRMIZISI', 'İstanbul Kırmızısı'],
    ['Иди и смотри', 'ИДИ И СМОТРИ'],
    ['$', '$'],
    ['The Force Awakens', 'Star Wars: Episode VII - The Force Awakens'],
    ['Star Wars: The Force Awakens', 'Star Wars: Episode VII - The Force Awakens'],
    ['Paper Lanterns (A Year by the River)', 'Paper Lanterns'],
    ['Paper Lanterns', 'Paper Lanterns: The Movie'],
    ["Ann Lee's The Lantern", 'The Lantern'],
    ['The Return - Paper Lanterns II', 'Paper Lanterns II: The Return'],
  ])('%s matches %s', (inputTitle, catalogTitle) => {
    expect(
      matchAgainstItems(createFilm(inputTitle, 2000), [
        { title: '!', year: 2000 },
        { title: catalogTitle, year: 2000 },
      ]),
    ).toEqual(createMatchedResult(1));
  });

  test('matches on the alternative titles of the catalog item and of the input', () => {
    const items = [{ title: 'Seven Samurai', other: ['Shichinin no samurai'], year: 1954 }];
    expect(
      matchAgainstItems(createFilm('I sette samurai', 1954, { otherTitles: ['Shichinin no samurai'] }), items),
    ).toEqual(createMatchedResult(0));
  });

  test('a sequel or related film is only a candidate', () => {
    expect(
      matchAgainstItems(createFilm('Paper Lanterns – Part 2', 2012), [{ title: 'Paper Lanterns', year: 2012 }]),
    ).toEqual(createUnsureResult(0));
    expect(
      matchAgainstItems(createFilm('Paper Lanterns', 2012), [{ title: 'Paper Lanterns: Vol. II', year: 2012 }]),
    ).toEqual(createUnsureResult(0));
    expect(matchAgainstItems(createFilm('Dune: Behind the Scenes', 2021), [{ title: 'Dune', year: 2021 }])).toEqual(
      createUnsureResult(0),
    );
    expect(matchAgainstItems(createFilm('Return', 2012), [{ title: 'Paper Lanterns: Return', year: 2012 }])).toEqual(
      createUnsureResult(0),
    );
  });

  test('a similar title from the same year is a candidate, and a dissimilar title is not', () => {
    const items = [{ title: 'Monty Python’s Life of Brian', year: 1979 }];
    expect(matchAgainstItems(createFilm('Life of Brian', 1979), items)).toEqual(createUnsureResult(0));
    expect(matchAgainstItems(createFilm('Life of Riley', 1979), items)).toEqual(UNKNOWN_RESULT);
  });
});

describe('years', () => {
  const heatItems = [
    { title: 'Heat', year: 1986 },
    { title: 'Heat', year: 1995 },
  ];

  test('distinguish remakes, with a tolerance of one year', () => {
    expect([1995, 1996, 1997, 2013].map((year) => matchAgainstItems(createFilm('Heat', year), heatItems))).toEqual([
      createMatchedResult(1),
      createMatchedResult(1),
      createUnsureResult(1),
      UNKNOWN_RESULT,
    ]);
  });

  test('are ambiguous between a same-year title with a different article and the exact title one year apart', () => {
    expect(matchAgainstItems(createFilm('Heat', 1996), [...heatItems, { title: 'The Heat', year: 1996 }])).toEqual(
      createUnsureResult(2, 1),
    );
  });

  test('are parsed from the title, unless the number is the whole title', () => {
    expect(matchAgainstItems(createFilm('Heat (1986)'), heatItems)).toEqual(createMatchedResult(0));
    expect(matchAgainstItems(createFilm('1917'), [{ title: '1917', year: 2019 }])).toEqual(createMatchedResult(0));
  });

  test('a title without a year matches only when it is unique', () => {
    expect(matchAgainstItems(createFilm('Heat'), heatItems)).toEqual(createUnsureResult(0, 1));
    expect(matchAgainstItems(createFilm('Heat'), heatItems.slice(1))).toEqual(createMatchedResult(0));
  });

  test('an unreleased film does not match an older film with the same title', () => {
    expect(matchAgainstItems(createFilm('Heat', undefined, { ids: { letterboxd: 'x1' } }), heatItems.slice(1))).toEqual(
      createUnsureResult(0),
    );
  });

  test('an item without a year matches, but not a film newer than the catalog', () => {
    expect(matchAgainstItems(createFilm('Moonlight', 2016), [{ title: 'Moonlight' }])).toEqual(createMatchedResult(0));
    expect(matchAgainstItems(createFilm('Moonlight', 2026), [{ title: 'Moonlight' }])).toEqual(createUnsureResult(0));
  });

  test('duplicate title and year, or a doubtful input, require user review', () => {
    expect(matchAgainstItems(createFilm('Heat', 1995), [heatItems[1], heatItems[1]])).toEqual(createUnsureResult(0, 1));
    expect(matchAgainstItems(createFilm('Heat', 1995, { doubtful: true }), heatItems)).toEqual(createUnsureResult(1));
  });
});

describe('ids', () => {
  const items = [
    { title: 'Pilot', year: 2008, ids: { imdb: 'tt0000001', tmdb: '7', movielens: '1' } },
    { title: 'Jumanji', year: 1995, ids: { movielens: '2' } },
  ];

  test('take precedence over the title', () => {
    expect(matchAgainstItems(createFilm('Пилот', 2001, { ids: { imdb: 'tt0000001' } }), items)).toEqual(
      createMatchedResult(0),
    );
    expect(matchAgainstItems(createFilm('Пилот', 2001, { ids: { tmdb: '7' } }), items)).toEqual(createMatchedResult(0));
  });

  test('a different IMDb id excludes an item, and an item without one matches by title', () => {
    expect(matchAgainstItems(createFilm('Pilot', 2008, { ids: { imdb: 'tt0000002', tmdb: '7' } }), items)).toEqual(
      UNKNOWN_RESULT,
    );
    expect(matchAgainstItems(createFilm('Jumanji', 1995, { ids: { imdb: 'tt0000003' } }), items)).toEqual(
      createMatchedResult(1),
    );
  });

  test('TV matches only by IMDb id', () => {
    expect(matchAgainstItems(createFilm('Jumanji', 1995, { kind: 'series', ids: { tmdb: '7' } }), items)).toEqual(
      UNKNOWN_RESULT,
    );
    expect(matchAgainstItems(createFilm('Other', 1995, { kind: 'series', ids: { imdb: 'tt0000001' } }), items)).toEqual(
      createMatchedResult(0),
    );
  });

  test('an id from another dataset does not override the title', () => {
    expect(matchAgainstItems(createFilm('GoldenEye', 1995, { ids: { movielens: '2' } }), items)).toEqual(
      UNKNOWN_RESULT,
    );
    expect(matchAgainstItems(createFilm('Jumanji', 1995, { ids: { movielens: '1' } }), items)).toEqual(
      createMatchedResult(1),
    );
  });

  test('every item matches its own metadata, even among duplicate titles', async () => {
    const item = fc.record({
      title: fc.oneof(
        fc.constantFrom('Heat', 'The Heat', 'Heat (1995)', 'Heat: Part 2', '?', '(A, #1)'),
        fc.string({ unit: 'grapheme', minLength: 1 }),
      ),
      year: fc.constantFrom(undefined, 1995, 1996),
      by: fc.constantFrom([], ['Ann Lee'], ['Bo Chen']),
      tmdb: fc.constantFrom('', '5', '6'),
    });
    const property = fc.property(
      fc.array(item, { maxLength: 12 }),
      fc.constantFrom('table', 'movielens'),
      (rows, scheme) => {
        const catalog = createCatalogFromItems(
          rows.map(({ tmdb, ...row }, index) => ({ ...row, ids: { tmdb, [scheme]: `${index}` } })),
        );
        const matcher = new Matcher(catalog);
        expect(rows.map((_, index) => matcher.findItem(getItemMetadata(catalog, index)))).toEqual([...rows.keys()]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('books', () => {
  const books = [
    { title: 'Mort', year: 1987, by: ['Terry Pratchett'], ids: { goodreads: '11', isbn: '9780552131063' } },
    { title: 'Collected Poems', year: 1981, by: ['Sylvia Plath'] },
    { title: 'Collected Poems', year: 1988, by: ['Philip Larkin'] },
    { title: 'Sapiens: A Brief History of Humankind', year: 2011, by: ['Yuval Noah Harari'] },
  ];
  const matchBook = (title: string, author: string, overrides: Partial<ItemMetadata> = {}) =>
    matchAgainstItems(
      { kind: 'book', title, creators: [author], ids: { goodreads: '999' }, ...overrides },
      books,
      'book',
    );

  test('match by Goodreads id or ISBN', () => {
    expect(matchBook('Mortimer', 'T. P.', { ids: { goodreads: '11' } })).toEqual(createMatchedResult(0));
    expect(matchBook('Mortimer', 'T. P.', { ids: { isbn: '9780552131063' } })).toEqual(createMatchedResult(0));
  });

  test('another edition matches by title and author, whatever its year, series or subtitle', () => {
    expect(matchBook('Mort (Discworld, #4; Death, #1)', 'Pratchett, Terry', { year: 2013 })).toEqual(
      createMatchedResult(0),
    );
    expect(matchBook('Collected Poems', 'Philip Larkin', { year: 1981 })).toEqual(createMatchedResult(2));
    expect(matchBook('Sapiens', 'Yuval N. Harari')).toEqual(createMatchedResult(3));
  });

  test('a book with the same title by another author does not match, nor does a film', () => {
    expect(matchBook('Collected Poems', 'W. H. Auden')).toEqual(UNKNOWN_RESULT);
    expect(matchAgainstItems(createFilm('Mort', 1987), books, 'book')).toEqual(UNKNOWN_RESULT);
  });
});

describe('user corrections', () => {
  const smallCatalog = createCatalogFromItems([
    { title: 'Roma', year: 1972 },
    { title: 'Heat', year: 1995 },
  ]);
  const work = createFilm('Roma', 1974);

  test('a correction overrides the title', () => {
    expect(
      new Matcher(smallCatalog).matchEntry({
        work: createFilm('Roma', 1972),
        correction: getItemMetadata(smallCatalog, 1),
      }).item,
    ).toBe(1);
  });

  test('a rejected candidate is not suggested again, and does not prevent a match in a larger catalog', () => {
    const entry = { work, correction: 'none' as const, rejected: [getItemMetadata(smallCatalog, 0)] };
    expect(new Matcher(smallCatalog).matchEntry({ work }).candidates).toEqual([0]);
    expect(new Matcher(smallCatalog).matchEntry(entry).candidates).toEqual([]);
    expect(new Matcher(smallCatalog).matchEntry({ ...entry, work: createFilm('Roma', 1972) }).item).toBeUndefined();
    expect(
      new Matcher(
        createCatalogFromItems([
          { title: 'Roma', year: 1972 },
          { title: 'Roma', year: 1974 },
        ]),
      ).matchEntry(entry).item,
    ).toBe(1);
  });
});
