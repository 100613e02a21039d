import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorkbook, createZip } from '../files/helpers.ts';
import { readEntryLines, readExportFiles, tryReadExportFiles } from './helpers.ts';
import { formatSampleCsv } from './samples.ts';

const createCsvFiles = (...rows: string[][]) => ({ 'a.csv': formatSampleCsv(rows) });

describe('a rating cell', () => {
  test.each([
    ['8/10', 4],
    ['3,5 / 5', 3.5],
    ['3 out of 4', 3.75],
    ['0/10', 0],
    ['★★★★½', 4.5],
    ['★★★☆☆', 3],
    ['⭐️⭐️', 2],
    ['***', 3],
    ['3½', 3.5],
    ['90%', 4.5],
    ['4 stars', 4],
    ['4/5 stars', 4],
    ['0', 'seen'],
    ['N/A', 'seen'],
    ['DNF', 'dismissed'],
    ['want to watch', 'saved'],
  ])('%s gives %s', async (cell, expected) => {
    const { entries, cellNotices } = await readExportFiles(createCsvFiles(['Title', 'Rating'], ['Heat', cell]));
    expect([entries[0].rating ?? entries[0].state, ...cellNotices]).toEqual([expected]);
  });

  test('that is empty has the state of the unrated option', async () => {
    const files = createCsvFiles(['Title', 'Rating'], ['Heat', '']);
    expect(await readEntryLines(files, { unrated: 'saved' })).toEqual(['Heat||saved|||']);
  });
});

test('no content of another cell drops a row', async () => {
  const columns = { title: 'Film', year: 'Year', rating: 'Score', ratingMax: 10, date: 'Date', status: 'Status' };
  const cell = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(...'0129/-.:★½% a') }));
  const property = fc.property(fc.array(cell, { minLength: 4, maxLength: 4 }), async (cells) => {
    const files = createCsvFiles(
      ['Film', 'Year', 'Score', 'Date', 'Status'],
      ['Heat', ...cells],
      ['Up', '2009', '7', '', ''],
    );
    const { entries } = await readExportFiles(files, { columns });
    expect(entries.map(({ work }) => work.title)).toEqual(['Heat', 'Up']);
    expect(entries[0].rating ?? 0).toSatisfy((rating: number) => rating >= 0 && rating <= 5);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

describe('a status column', () => {
  test.each([
    ['Status', ['Read', 'Want to Read', 'Did Not Finish']],
    ['Watchlist', ['completed', 'plan to watch', 'dropped']],
    ['Progress', ['Watched ✓', 'Not watched', 'Gave up']],
    ['Status', ['gesehen', 'nicht gesehen', 'abgebrochen']],
    ['Watched?', ['yes', '', 'DNF']],
  ])('named %s with %j is detected', async (name, cells) => {
    const files = createCsvFiles(['Title', name], ...cells.map((cell, index) => [`Item ${index}`, cell]));
    const { entries } = await readExportFiles(files, { columns: { title: 'Title' } });
    expect(entries.map(({ state }) => state)).toEqual(['seen', 'saved', 'dismissed']);
  });

  test('is ignored if the mapping says that there is none', async () => {
    const files = createCsvFiles(['Title', 'Status'], ['Heat', 'dropped']);
    expect(await tryReadExportFiles(files, { columns: { title: '1', status: '' } })).toMatchObject({
      question: { about: 'unrated' },
    });
  });
});

test('a type column gives each row its kind', async () => {
  const files = createCsvFiles(
    ['Type', 'Title'],
    ['TV Movie', 'Duel'],
    ['TV Show', 'Fargo'],
    ['Movie', 'Fargo'],
    ['Book', 'Emma'],
    ['', 'Up'],
  );
  const { entries } = await readExportFiles(files, { columns: { title: 'Title' }, unrated: 'seen' });
  expect(entries.map(({ work }) => work.kind)).toEqual(['film', 'series', 'film', 'book', 'film']);
});

test('a table with authors holds books, and accepts inverted names and approximate years', async () => {
  const files = createCsvFiles(
    ['Title', 'Author', 'Date'],
    ['Dracula', 'Stoker, Bram', 'n.d.'],
    ['Beloved', 'Toni Morrison', 'c1987'],
  );
  const { entries } = await readExportFiles(files, {
    columns: { title: '1', creator: '2', year: '3' },
    unrated: 'seen',
  });
  expect(entries.map(({ work }) => work)).toEqual([
    { kind: 'book', title: 'Dracula', creators: ['Bram Stoker'], ids: {} },
    { kind: 'book', title: 'Beloved', creators: ['Toni Morrison'], year: 1987, ids: {} },
  ]);
});

describe('the inferred mapping', () => {
  const inferMapping = async (header: string, row: string) =>
    (await tryReadExportFiles({ 'a.csv': `${header}\n${row}` })).question.guess;

  test.each([
    ['Title,IMDb Rating,Rating', '3'],
    ['Title,Rating,My Score', '3'],
    ['Title,Average Rating,Verdict', '3'],
    ['Title,Average Rating,Runtime', undefined],
    ['Title,Rating,Score', undefined],
  ])('of %s has the rating column %s', async (header, expected) => {
    expect((await inferMapping(header, 'Heat,8.3,4')).rating).toBe(expected);
  });

  test.each([
    ['Title,Publish Date,Date Read', '3'],
    ['Title,Date Added,Finished', '3'],
    ['Title,Release Date,Date', '3'],
    ['Title,Release Date,Published', undefined],
  ])('of %s has the date column %s', async (header, expected) => {
    expect((await inferMapping(header, 'Emma,1995-12-23,2025-02-01')).date).toBe(expected);
  });
});

test('a totals row, a code fence and serial dates do not change the inferred mapping or the entries', async () => {
  const files = { 'a.csv': '```csv\nFilm,Year,Score,Date\nHeat,1995.0,8,43894\nUp,2009.0,7,43895\nTotal,,15,\n```\n' };
  const { question } = await tryReadExportFiles(files);
  expect(await readEntryLines(files, { columns: question.guess })).toEqual([
    'Heat|1995|rated|4|2020-03-04|',
    'Up|2009|rated|3.5|2020-03-05|',
  ]);
});

describe('a list of titles', () => {
  const LIST = 'Heat\nCrouching Tiger, Hidden Dragon\n1917\n\nI, Robot\n9. April\nJaws (1975)';
  const TITLES = ['Heat', 'Crouching Tiger, Hidden Dragon', '1917', 'I, Robot', '9. April', 'Jaws'];

  test('returns only the question about its state', async () => {
    expect(await tryReadExportFiles({ 'a.txt': LIST })).toEqual({ question: { about: 'unrated', file: 'a.txt' } });
  });

  test.each([undefined, { title: '1', noHeader: true }])(
    'keeps every line whole with the mapping %j',
    async (columns) => {
      const { entries } = await readExportFiles({ 'a.txt': LIST }, { unrated: 'saved', columns });
      expect(entries.map(({ work }) => work.title)).toEqual(TITLES);
    },
  );

  test('may have a header, numbers, checkboxes, years, ratings and IMDb links', async () => {
    const text =
      'Films\n1. Heat, 1995\n2) Blade Runner 2049 - 8/10\n3. Fahrenheit 9/11\n4. Up https://www.imdb.com/title/tt1049413/';
    expect(await readEntryLines({ 'a.txt': text })).toEqual([
      'Heat|1995|seen|||',
      'Blade Runner 2049||rated|4||',
      'Fahrenheit 9/11||seen|||',
      'Up||seen|||tt1049413',
    ]);
    expect(await readEntryLines({ 'a.md': '# Autumn\n- [x] Heat\n- [ ] Up' })).toEqual([
      'Heat||seen|||',
      'Up||saved|||',
    ]);
  });
});

describe('a workbook', () => {
  const HEADER = ['Film', 'Year', 'Score', 'Seen on'];

  test('is read with its numbers and dates, from each sheet that has the mapped columns', async () => {
    const files = {
      'a.xlsx': await createWorkbook({
        Budget: [
          ['Month', 'Cost'],
          ['May', 12],
        ],
        Seen: [['My films'], HEADER, ['I, Robot', 2004, 7.5, new Date('2020-03-04')], [1917, 2019, '9/10']],
        Empty: [],
        Watchlist: [HEADER, ['Up', 2009]],
      }),
    };
    const { question } = await tryReadExportFiles(files);
    expect(question).toMatchObject({
      file: 'a.xlsx/Seen',
      guess: { title: '1', year: '2', rating: '3', ratingMax: 10, date: '4' },
    });
    expect(await readEntryLines(files, { columns: question.guess })).toEqual([
      'I, Robot|2004|rated|3.75|2020-03-04|',
      '1917|2019|rated|4.5||',
      'Up|2009|saved|||',
    ]);
    expect((await readExportFiles(files, { columns: question.guess })).unread).toMatchObject([
      { file: 'a.xlsx/Budget' },
    ]);
  });

  test('is rejected if a distant cell makes a sheet too large', async () => {
    const workbook = await createZip({ 'xl/sheet.xml': '<c r="XFD1048576"><v>1</v></c>' });
    await expect(tryReadExportFiles({ 'a.xlsx': workbook })).rejects.toThrow('over 20 million cells');
  });

  test('is recognized as a service’s export', async () => {
    const workbook = await createWorkbook({
      Sheet1: [
        ['Const', 'Your Rating', 'Title'],
        ['tt0113277', 8, 'Heat'],
      ],
    });
    expect(await readEntryLines({ 'a.xlsx': workbook })).toEqual(['Heat||rated|4||tt0113277']);
  });
});
