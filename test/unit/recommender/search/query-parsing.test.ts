import * as fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { SYNONYMS } from '../../../../src/domain/synonyms.ts';
import { describeConstraint } from '../../../../src/domain/constraint-text.ts';
import { constraintSchema, isApplicable } from '../../../../src/domain/constraints.ts';
import { parseCritique } from '../../../../src/recommender/search/critique-expression.ts';
import {
  formatExpressions,
  parseConstraint,
  parseDistanceConstraint,
} from '../../../../src/recommender/search/expression.ts';
import { resolveLocation } from '../../../../src/recommender/search/geocoding.ts';
import { parseQuery } from '../../../../src/recommender/search/query-parser/parse-query.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import { InputError } from '../../../../src/util/errors.ts';
import { createTestPool } from '../../../support/kernels.ts';
import {
  buildCatalogFromRows,
  CITY_CENTER,
  createHomeRows,
  createLaptopRows,
} from '../../../support/product-tables.ts';
import { FILMS } from './tables.ts';

const pool = await createTestPool();
const LAPTOPS = await buildCatalogFromRows('laptops', createLaptopRows(200), pool);
const HOMES = await buildCatalogFromRows('homes', createHomeRows(400), pool);

const findTitlesWhere = (...expressions: string[]) =>
  searchCatalog(FILMS, {
    constraints: expressions.map((text) => parseConstraint(FILMS.items, text)),
    topN: 9,
  }).items.map(({ work }) => work.title);
const parsePhrase = (catalog, text: string, contextOverrides = {}) =>
  parseQuery(catalog, text, { synonyms: SYNONYMS, popularity: new Float32Array(400), ...contextOverrides });

describe('expressions', () => {
  test.each([
    ['year>=1994', ['Clerks', 'Amélie', 'Hoop Dreams']],
    ['year>1994', ['Amélie']],
    ['year<1979', ['2001: A Space Odyssey']],
    [' Year <= 1979 ', ['Alien', '2001: A Space Odyssey']],
    ['year=1994', ['Clerks', 'Hoop Dreams']],
    ['year!=1994', ['Alien', 'Aliens', 'Airplane!', '2001: A Space Odyssey', 'Amélie']],
    ['runtime<1.5h', ['Airplane!']],
    ['genres=horror|Documentary', ['Alien', 'Hoop Dreams']],
    ['genres!=Sci-Fi|Comedy', ['Hoop Dreams']],
    ['genres=Western', []],
    ['title~amelie', ['Amélie']],
    ['title="alien"', ['Alien']],
  ])('%s', (text, titles) => {
    expect(findTitlesWhere(text)).toEqual(titles);
    expect(findTitlesWhere(...formatExpressions(parseConstraint(FILMS.items, text)))).toEqual(titles);
  });

  test('a missing value satisfies no constraint, but an empty tag set is not missing', () => {
    expect(findTitlesWhere('genres!=Western')).toHaveLength(7);
    expect(findTitlesWhere('tags!=space')).toContain('Lost Reel');
  });

  test('codes can be compared, and prices accept magnitude suffixes', () => {
    const countMatches = (text: string) =>
      searchCatalog(HOMES, { constraints: [parseConstraint(HOMES.items, text)], topN: 0 }).count;
    expect(countMatches('Postcode>=3020')).toBe(createHomeRows(400).filter(({ Postcode }) => Postcode >= 3020).length);
    expect(countMatches('Price<0.6m')).toBe(createHomeRows(400).filter(({ Price }) => Price < 600_000).length);
  });

  test.each([
    ['yaer>1990', /no attribute "yaer".*It has: year/],
    ['genres!=Horor', /Did you mean "Horror"/],
    ['year>=soon', /"soon" cannot be read/],
    ['runtime<2kg', /a number in min/],
    ['genres>Horror', /not a number/],
    ['year=>1990', /is not an attribute, one of/],
    ['year', /is not an attribute, one of/],
    [`title~${'x'.repeat(1000)}`, /at most 1000 characters/],
  ])('an invalid expression is reported (%#)', (text, message) =>
    expect(() => parseConstraint(FILMS.items, text)).toThrow(message),
  );

  test('too many constraints are rejected', () => {
    expect(findTitlesWhere(...Array(30).fill('year>2000'))).toEqual(['Amélie']);
    expect(() => findTitlesWhere(...Array(31).fill('year>2000'))).toThrow(/at most 30/);
  });

  test('a critique needs a value to compare with', () => {
    expect(parseCritique(FILMS.items, { anchor: 0 }, 'year>')).toMatchObject({ above: 1979 });
    expect(() => parseCritique(FILMS.items, { anchor: 7 }, 'year>')).toThrow(/Lost Reel has a blank for year/);
  });
});

describe('natural-language queries', () => {
  test.each([
    [FILMS, 'something short and funny from the nineties', 'Runtime: up to 120 min; Comedy; Year: 1990s'],
    [FILMS, 'Never documentaries', 'Not Documentary'],
    [FILMS, 'no horror or comedies, under 2 hours', 'Not Horror or Comedy; Runtime: under 120 min'],
    [FILMS, 'scary or funny, ideally late 80s', 'Horror or Comedy; Year: 1985 to 1989 (wish)'],
    [FILMS, 'not before 1980', 'Year: 1980 or later'],
    [FILMS, '1 to 2 hours by kubrick', 'Runtime: 60 to 120 min; By “kubrick”'],
    [FILMS, '2001 a space odyssey', 'Title: has “2001: a space odyssey”'],
    [
      FILMS,
      'films like Alien, but newer, less horror and more atmospheric',
      'like Alien; Year: after 1979; Not Horror; Tags: atmospheric',
    ],
    [FILMS, 'I would like a comedy with zeppelins', 'Comedy; left out zeppelins'],
    [FILMS, 'no romcoms', 'left out not romcoms'],
    [
      LAPTOPS,
      'a 15 inch Borel or Egret laptop, 16GB RAM',
      'Inches: 15 to under 16 in; Company: Borel or Egret; RAM: 16 GB or more',
    ],
    [LAPTOPS, 'core i7, 1tb ssd, under 2000g', 'CPU: has “core i7”; SSD: 1,000 GB or more; Weight: under 2 kg'],
    [LAPTOPS, 'RAM>=16; Price<€900', 'RAM: 16 GB or more; Price: under €900'],
    [HOMES, '3 bedrooms under 600k', 'Bedrooms: 3 or more; Price: under 600,000'],
    [
      HOMES,
      'under $1.2m 2+ baths built after 1990',
      'Price: under 1,200,000; Bathroom: 2 or more; Year built: after 1990',
    ],
    [
      HOMES,
      'houses between 500 and 700k, not in Ashwood',
      'Type: house; Price: 500,000 to 700,000; Suburb: not Ashwood',
    ],
    [HOMES, 'within 2 miles of ash hill', 'Within 3.22 km of Ash Hill'],
  ])('%#: $1', (catalog, text, expected) => {
    const { like, constraints, unrecognizedWords } = parsePhrase(catalog, text);
    const descriptions = constraints.map(
      (element) => describeConstraint(element, catalog.items.attributes) + (element.weight ? ' (wish)' : ''),
    );
    expect(
      [
        ...(like ? [`like ${like.title}`] : []),
        ...descriptions,
        ...unrecognizedWords.map((word) => `left out ${word}`),
      ].join('; '),
    ).toBe(expected);
  });

  test('an amount with a qualifier applies to that part of a summed cell', async () => {
    const cells = [
      '1TB SSD',
      '128GB SSD +  1TB HDD',
      '1TB SSD + 1TB HDD',
      '512GB SSD + 512GB ssd',
      '2TB HDD',
      '64GB Flash Storage',
    ];
    const rows = cells.map((Memory, row) => ({ Name: `Laptop ${row}`, Memory }));
    const catalog = await buildCatalogFromRows('drives', rows, pool);
    const findRows = (text: string) =>
      searchCatalog(catalog, { constraints: parsePhrase(catalog, text).constraints, topN: 9 })
        .items.map(({ work }) => Number(work.title.slice(-1)))
        .sort();
    expect(findRows('1tb ssd')).toEqual([0, 2]);
    expect(findRows('512gb ssd')).toEqual([0, 2, 3]);
    expect(findRows('128gb ssd and 1tb hdd')).toEqual([1, 2]);
    expect(findRows('2tb storage')).toEqual([2, 4]);
  });

  test('"here" resolves to the point of the search, or else to the device location', () => {
    expect(parsePhrase(HOMES, 'within 3 km of here')).toMatchObject({ constraints: [], deviceRadiusKm: 3 });
    expect(parsePhrase(HOMES, 'within 3 km of here', { center: CITY_CENTER }).constraints).toMatchObject([
      { ...CITY_CENTER, km: 3 },
    ]);
    expect(parsePhrase(HOMES, 'near me', { center: CITY_CENTER }).deviceRadiusKm).toBe(5);
  });

  test('a location is given as coordinates, or as a name in the table', () => {
    expect(resolveLocation(HOMES.items, '37.8° S, 145° E')).toEqual(CITY_CENTER);
    expect(() => resolveLocation(HOMES.items, '145, -37.8')).toThrow(/latitude first/);
    expect(() => resolveLocation(HOMES.items, 'Ashwod')).toThrow(/Did you mean "Ashwood"/);
  });
});

describe('fuzzing', () => {
  const TOKENS =
    `year genres Price RAM Rooms Location Postcode title constructor __proto__ = != < <= > >= ~ !~ | ; , " ( [ \\ * + - . $ € é 𝒳
    0 3 1.5 -37.8 1e308 1e999 1990 90s 600k 16GB km m like but not or and to of between under within near me here ideally more less same
    closer cheaper big funny Alien Horror Ashwood house by`.split(/\s+/);
  const token = fc.oneof(
    { arbitrary: fc.constantFrom(...TOKENS), weight: 12 },
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const textArbitrary = fc
    .array(fc.tuple(token, fc.constantFrom(' ', ' ', '')), { maxLength: 6 })
    .map((tokens) => tokens.flat().join(''));
  const queryContext = { anchor: 1, center: CITY_CENTER };

  test.each([
    ['--where', ({ items }, text) => [parseConstraint(items, text)]],
    ['--critique', ({ items }, text) => [parseCritique(items, queryContext, text)]],
    ['--near', ({ items }, text) => [parseDistanceConstraint(items, text)]],
    [
      'a location',
      ({ items }, text) =>
        [{ kind: 'near', attribute: 'Location', km: 1, ...resolveLocation(items, text) }].filter((element) =>
          isApplicable(element, items.attributes),
        ),
    ],
    ['a phrase', (catalog, text) => parsePhrase(catalog, text).constraints],
    ['a phrase beside an example', (catalog, text) => parsePhrase(catalog, text, queryContext).constraints],
  ])('%s gives valid, searchable constraints or an InputError', async (_, parse) => {
    const property = fc.property(fc.constantFrom(FILMS, LAPTOPS, HOMES), textArbitrary, (catalog, text) => {
      try {
        const constraints = parse(catalog, text);
        expect(v.is(v.array(constraintSchema), constraints)).toBe(true);
        expect(constraints.every((element) => isApplicable(element, catalog.items.attributes))).toBe(true);
        if (constraints.length > 0) searchCatalog(catalog, { constraints, topN: 1 });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 1500 });
  });

  test('parses maximum-length phrases of one repeated token', () => {
    for (const token of TOKENS.filter((element) => !/[=<>~]/.test(element))) {
      for (const separator of ['', ' '])
        expect(parsePhrase(HOMES, (token + separator).repeat(300).slice(0, 300), queryContext)).toHaveProperty(
          'unrecognizedWords',
        );
    }
    expect(() => parsePhrase(HOMES, 'x'.repeat(301))).toThrow(/up to 300 characters/);
  });
});
