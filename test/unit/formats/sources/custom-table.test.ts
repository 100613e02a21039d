import { describe, expect, test } from 'vitest';
import { inspectSources } from '../../../../src/formats/sources/read-sources.ts';
import { createTextFiles } from '../files/helpers.ts';
import { getItemsById, getRatingsByUser, joinLines, omitFiles, readSourceFiles, WINES } from './samples.ts';

const ITEM_FILES = omitFiles(WINES, 'scores.csv');
const createFilesWithRatings = (...rows: string[]) => ({
  ...WINES,
  'scores.csv': joinLines('user,item,rating', ...rows),
});

test('types, units and locations are inferred without ratings', async () => {
  const source = await readSourceFiles(ITEM_FILES);
  expect(source.items.attributes.map(({ name, label, type, unit }) => [name, label, type, unit])).toEqual([
    ['Region', 'Region', 'category', undefined],
    ['Grapes', 'Grapes', 'set', undefined],
    ['Price (EUR)', 'Price', 'number', '€'],
    ['Volume', 'Volume', 'number', 'cl'],
    ['Lat', 'Lat', 'number', undefined],
    ['Lon', 'Lon', 'number', undefined],
    ['Location', 'Location', 'place', undefined],
  ]);
  expect(getItemsById(source)).toMatchObject({
    a: { title: 'Old Hill', Grapes: ['Gamay', 'Syrah'], 'Price (EUR)': 1200.5, table: 'a' },
    b: { Region: 'Loire', Volume: 150, Location: { latitude: 47.2, longitude: -1.5 } },
    c: { 'Price (EUR)': undefined, Location: undefined },
  });
  expect(getRatingsByUser(source)).toEqual([]);
});

test('a copy reformatted by a spreadsheet, with reordered columns, gives the same table', async () => {
  const originalSource = await readSourceFiles({
    'cars.csv': joinLines('Name,Price,Weight', 'Ace,1200.5,1.5 kg', 'Bee,9,2 kg'),
  });
  const reformattedSource = await readSourceFiles({
    'cars (1).csv': joinLines(
      '\uFEFFOur cars;;',
      ';;',
      'Weight;Price;Name',
      '1,5 kg;1.200,5;Ace',
      '',
      '2 kg;9;Bee',
      'Total;1.209,5;',
    ),
  });
  expect(getItemsById(reformattedSource)).toEqual(getItemsById(originalSource));
  expect(reformattedSource.description.kind).toBe(originalSource.description.kind);
});

test('the inferred schema can be inspected and overridden', async () => {
  const table = { titleColumn: 'region', idColumn: null, types: { Grapes: 'text', Volume: 'ignore' } } as const;
  const inspection = await inspectSources(createTextFiles(ITEM_FILES));
  expect(inspection).toMatchObject({ rowCount: 4, idColumn: 'id', titleColumn: 'Name', hasRatings: false });
  expect(inspection.columns[4]).toMatchObject({ type: 'number', missingCount: 1, invalidCount: 0 });
  const source = await readSourceFiles(ITEM_FILES, { table, aspects: ['nose'] });
  expect(getItemsById(source)[1]).toMatchObject({ title: 'Loire', Grapes: 'Gamay|Syrah' });
  expect(getItemsById(source)[1]).not.toHaveProperty('Volume');
  expect(source.description.aspects).toEqual(['nose']);
  await expect(readSourceFiles(ITEM_FILES, { table: { titleColumn: 'Colour' } })).rejects.toThrow(
    'has no column "Colour"',
  );
});

test('an ambiguous number format is reported', async () => {
  const files = { 'a.tsv': joinLines('Name\tPrice', 'Ace\t1,200', 'Bee\t9') };
  expect((await readSourceFiles(files)).notes.join()).toContain('read "1,200" as 1200');
  expect(getItemsById(await readSourceFiles(files, { table: { decimalMark: ',' } }))[1].Price).toBe(1.2);
});

test('a column of IMDb ids or ISBNs makes it a table of films or books', async () => {
  const films = await readSourceFiles({ 'a.csv': joinLines('Name,IMDb ID', 'Heat,tt0113277', 'Our Holiday,') });
  expect([films.description.kind, films.items.outsideIds]).toEqual(['film', { imdb: ['tt0113277', ''] }]);
  const books = await readSourceFiles({ 'a.csv': joinLines('Name,ISBN', 'Mort,0-552-13106-7') });
  expect([books.description.kind, books.items.outsideIds]).toEqual(['book', { isbn: ['9780552131063'] }]);
});

describe('ratings', () => {
  test.each([
    ['stars', [5, 2.5], [5, 2.5]],
    ['1 to 10', [10, 7], [5, 3.5]],
    ['0 to 100', [90, 30], [4.5, 1.5]],
    ['thumbs', [1, 0], [5, 1]],
    ['-10 to 10', [-10, 5], [1, 4]],
  ])('on a scale of %s are converted to the 5-star scale', async (_, inputRatings, expectedRatings) => {
    expect(
      getRatingsByUser(
        await readSourceFiles(createFilesWithRatings(`ann,a,${inputRatings[0]}`, `ann,b,${inputRatings[1]}`)),
      ),
    ).toEqual([{ a: expectedRatings[0], b: expectedRatings[1] }]);
  });

  test('use an explicit scale, and default to 5 without a rating column', async () => {
    expect(
      getRatingsByUser(await readSourceFiles(createFilesWithRatings('ann,a,4'), { ratingScale: { min: 1, max: 10 } })),
    ).toEqual([{ a: 2 }]);
    expect(
      getRatingsByUser(await readSourceFiles({ ...WINES, 'scores.csv': joinLines('user,item', 'ann,Two Pines') })),
    ).toEqual([{ d: 5 }]);
  });

  test('are not rescaled by a totals row or by one outlier', async () => {
    const rows = Array.from({ length: 30 }, (_, index) => `u${index},a,4`);
    expect(getRatingsByUser(await readSourceFiles(createFilesWithRatings(...rows, 'Total,30,120')))).toEqual(
      Array(30).fill({ a: 4 }),
    );
    await expect(readSourceFiles(createFilesWithRatings(...rows, 'u,b,45'))).rejects.toThrow('a rating of 45');
  });
});

test.each([
  [omitFiles(WINES, 'wines.csv'), 'The table of items is missing'],
  [createFilesWithRatings('ann,zz,3'), 'no item has the id "zz"'],
  [createFilesWithRatings('ann,a,3', 'ann,b,good'), 'line 3: the rating "good" is not a number'],
  [{ ...WINES, 'wines.csv': joinLines('id,Name', 'a,One', 'a,Two') }, 'line 3 repeats the id "a"'],
  [{ ...WINES, 'scores.csv': joinLines('user,item,verdict', 'ann,a,1') }, 'has no "rating" column'],
  [{ 'a.csv': joinLines('Name,Price', 'Ace,1', 'Bee, Jr,2', 'Cee,3') }, 'first on line 3'],
  [{ 'a.csv': 'Name,Price\n' }, 'has no rows'],
  [{ 'a.csv': joinLines(Array.from({ length: 501 }, (_, index) => `c${index}`).join()) }, 'the limit is 500'],
  [{ 'a.pdf': 'x' }, 'nothing here to build from'],
])('invalid input is reported: %#', async (files, message) => {
  await expect(readSourceFiles(files)).rejects.toThrow(message);
});
