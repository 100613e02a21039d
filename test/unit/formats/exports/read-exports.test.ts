import { describe, expect, test } from 'vitest';
import { buildUnmatchedReport } from '../../../../src/app/features/import/unmatched-report.ts';
import { readExports } from '../../../../src/formats/exports/read-exports.ts';
import { matchExport } from '../../../../src/engine/match-export.ts';
import { createCatalogFromItems } from '../../matching/catalogs.ts';
import { createTextFile, createZip } from '../files/helpers.ts';
import { formatEntryLine, readEntryLines, readExportFiles, tryReadExportFiles } from './helpers.ts';

const RATINGS_HEADER = 'Date,Name,Year,Letterboxd URI,Rating\n';
const HEAT_CSV = `${RATINGS_HEADER}2020-01-20,Heat,1995,https://boxd.it/a,4\n`;

describe('dates', () => {
  const createHistoryFiles = (...dates: string[]) => ({
    'a.csv': `Title,Date\n${dates.map((date, index) => `Film ${index},${date}`).join('\n')}`,
  });
  const readDates = async (...args: Parameters<typeof readExportFiles>) =>
    (await readExportFiles(...args)).entries.map(({ date }) => date);

  test('one unambiguous date determines the date order of the others', async () => {
    expect(await readDates(createHistoryFiles('3/4/21', '12/25/21'))).toEqual(['2021-03-04', '2021-12-25']);
    expect(await readDates(createHistoryFiles('3/4/21', '25/12/21'), { dateOrder: 'month-first' })).toEqual([
      '2021-04-03',
      '2021-12-25',
    ]);
  });

  test('ambiguous dates are omitted and reported unless dateOrder is given', async () => {
    const files = createHistoryFiles('5/5/21', '3/4/21');
    expect(await readDates(files)).toEqual(['2021-05-05', undefined]);
    expect((await readExportFiles(files)).ambiguousDates).toEqual([
      { file: 'a.csv', example: '3/4/21', orders: ['day-first', 'month-first'] },
    ]);
    expect(await readDates(files, { dateOrder: 'day-first' })).toEqual(['2021-05-05', '2021-04-03']);
  });

  test('ambiguous dates are omitted from a file that contains both date orders', async () => {
    expect(await readDates(createHistoryFiles('13/1/21', '1/13/21', '3/4/21'))).toEqual([
      '2021-01-13',
      '2021-01-13',
      undefined,
    ]);
  });

  test('two-digit dates with hyphens may have the year first', async () => {
    const files = createHistoryFiles('20-03-04');
    expect(await readExportFiles(files)).toMatchObject({ ambiguousDates: [{ orders: ['day-first', 'year-first'] }] });
    expect(await readDates(files)).toEqual([undefined]);
    expect(await readDates(files, { dateOrder: 'year-first' })).toEqual(['2020-03-04']);
    expect(await readDates(createHistoryFiles('20-03-04', '99-12-31'))).toEqual(['2020-03-04', '1999-12-31']);
  });

  test.each([
    '4. Mär 2020',
    '4 mars 2020',
    'mié., 4 de marzo de 2020',
    '4 maart 2020',
    '4 марта 2020',
    '2020年3月4日',
    'March 4th, 2020',
    '20200304',
  ])('%s is parsed', async (cell) => expect(await readDates(createHistoryFiles(`"${cell}"`))).toEqual(['2020-03-04']));

  test('a null date is omitted without a notice, and other text with one', async () => {
    const files = createHistoryFiles('1970-01-01T00:00:00.000Z', '0000-00-00', '-', 'last spring');
    expect(await readDates(files)).toEqual([undefined, undefined, undefined, undefined]);
    expect((await readExportFiles(files)).cellNotices).toEqual([
      'a.csv, line 5: the date “last spring” could not be read. The title is imported without it.',
    ]);
  });

  test('an invalid date is omitted and its row is kept', async () => {
    expect(await readDates(createHistoryFiles('2021-02-30', '4-Mar-21'))).toEqual([undefined, '2021-03-04']);
  });
});

test('parses serial dates, grouped or full-width digits, and cells with control characters', async () => {
  expect(await readEntryLines({ 'a.csv': `${RATINGS_HEADER}43850,"Heat\0\n","1,995",,４.５` })).toEqual([
    'Heat|1995|rated|4.5|2020-01-20|',
  ]);
});

test('an invalid cell is reported with its line number, and only a row without a title is skipped', async () => {
  const invalidRows = [
    '2020-01-20,Up,2009,,great',
    '2020-01-20,Us,2019,,7',
    '2020-01-20,,2019,,3',
    '2020-01-20,I, Tonya,2017,,3',
  ];
  const result = await readExportFiles({ 'a.csv': `${HEAT_CSV}\n${invalidRows.join('\n')}` });
  expect(result.entries.slice(1).map(formatEntryLine)).toEqual([
    'Up|2009|seen||2020-01-20|',
    'Us|2019|seen||2020-01-20|',
    'I, Tonya|2017|rated|3|2020-01-20|',
  ]);
  expect(result.skipped).toMatchObject([{ line: 6, reason: 'It has no title' }]);
  expect(result.cellNotices).toEqual([expect.stringMatching(/line 4: the rating “great” .* 1 more/)]);
});

describe('a table with an unknown schema', () => {
  const customTableFiles = { 'mine.csv': 'Nr;Film;Jahr;Note\n1;Heat;1995;17,5\n2;Fargo;1996;\n' };

  test('returns a question with an inferred column mapping', async () => {
    const guess = { title: '2', year: '3', rating: '4', ratingMax: 20, noHeader: false };
    expect(await tryReadExportFiles(customTableFiles)).toMatchObject({ question: { about: 'columns', guess } });
  });

  test('is read by column name or number, on the specified rating scale', async () => {
    const columns = { title: 'film', year: '3', rating: 'Note', ratingMax: 20 };
    expect(await readEntryLines(customTableFiles, { columns })).toEqual([
      'Heat|1995|rated|4.375||',
      'Fargo|1996|seen|||',
    ]);
  });

  test('requires a rating scale and existing columns', async () => {
    await expect(tryReadExportFiles(customTableFiles, { columns: { title: 'Film', rating: 'Note' } })).rejects.toThrow(
      'ratings above 5',
    );
    await expect(tryReadExportFiles(customTableFiles, { columns: { title: 'Name' } })).rejects.toThrow(
      'Its columns are: Nr, Film, Jahr, Note',
    );
  });

  test('may have no header', async () => {
    const files = { 'a.csv': HEAT_CSV.replace(RATINGS_HEADER, '') + '2020-01-21,Fargo,1996,https://boxd.it/b,2.5' };
    const guess = { title: '2', year: '3', rating: '5', ratingMax: 5, date: '1', noHeader: true };
    expect(await tryReadExportFiles(files)).toMatchObject({ question: { guess } });
    expect(await readEntryLines(files, { columns: guess })).toEqual([
      'Heat|1995|rated|4|2020-01-20|',
      'Fargo|1996|rated|2.5|2020-01-21|',
    ]);
  });

  test('with only title, year and rating uses the 5-star scale only if no rating exceeds 5', async () => {
    expect(await readEntryLines({ 'a.csv': 'title,year,rating\nHeat,1995,4.5' })).toEqual(['Heat|1995|rated|4.5||']);
    expect(await tryReadExportFiles({ 'a.csv': 'title,year,rating\nHeat,1995,4\nUp,2009,9' })).toMatchObject({
      question: { guess: { ratingMax: 10 } },
    });
  });
});

describe('an unsupported file', () => {
  test.each([
    ['a.csv', '', 'is empty'],
    ['a.csv', RATINGS_HEADER, 'has a header but no rows'],
    ['a.csv', '<!doctype html><p>Sign in', 'is a web page'],
    ['a.xlsx', 'PK', 'cannot be read as a workbook'],
    ['a.ods', 'PK', 'is a spreadsheet'],
    ['a.xml', '<myanimelist><anime>', 'not valid XML'],
    ['a.png', 'x', 'is a picture'],
    ['a.hushpick', 'x', 'is a catalog'],
    ['a.json', '{"format":"hushpick-backup"}', 'is a Hushpick backup'],
    ['a.json', '[{"rating": 3, "mov', 'is cut short'],
    ['a.json', '{"name": "x"}', 'JSON of a kind'],
    ['a.json', '{"lists": [{"series_id": 1, "score": 80}]}', 'is from AniList'],
    ['review.json', '[{"rating": 4, "read_status": "read", "book": "Emma"}]', 'Goodreads data request'],
    ['a.zip', 'not a zip', 'not a zip'],
    ['ratings.csv', 'userId,movieId,rating\n1,2,3', 'is public data'],
    ['profile.csv', 'Date Joined,Username\n2020-01-01,me', 'your Letterboxd profile'],
  ])('%s with %j', async (path, text, message) => {
    await expect(tryReadExportFiles({ [path]: text })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(message),
    });
  });

  test('does not prevent the other files from being read', async () => {
    const { entries, unread } = await readExportFiles({ 'a.csv': HEAT_CSV, 'b.json': '[{', 'c.csv': 'x,y\n1,2' });
    expect(entries).toHaveLength(1);
    expect(unread.map(({ file, expected }) => [file, expected ?? false])).toEqual([
      ['b.json', false],
      ['c.csv', false],
    ]);
  });
});

describe('limits', () => {
  test('an oversized file is rejected without being read', async () => {
    const openStream = () => expect.unreachable();
    await expect(
      readExports([{ ...createTextFile('a.csv', ''), size: 1e9, stream: openStream }], { kind: 'film' }),
    ).rejects.toThrow('too large');
  });

  test('a zip bomb is rejected', async () => {
    await expect(tryReadExportFiles({ 'a.zip': await createZip({ 'ratings.csv': 'a'.repeat(40e6) }) })).rejects.toThrow(
      'unpacks to over',
    );
  });

  test('a file over the row limit is rejected', async () => {
    await expect(tryReadExportFiles({ 'a.csv': `Title,Date\n${'a\n'.repeat(600_000)}` })).rejects.toThrow(
      '500,000 rows at most',
    );
  });
});

describe('matching against a catalog', () => {
  const catalog = createCatalogFromItems([
    { title: 'Heat', year: 1995, ids: { imdb: 'tt0113277' } },
    { title: 'Rashômon', year: 1950, ids: { imdb: 'tt0042876' } },
    { title: 'Pilot', year: 2008 },
    { title: 'The Hunger Games: Mockingjay - Part 1', year: 2014 },
  ]);
  const IMDB_HEADER = 'Const,Your Rating,Date Rated,Title,Title Type,Year\n';
  const readAndMatch = async (files: Parameters<typeof readExportFiles>[0]) =>
    matchExport(await readExportFiles(files), catalog);

  test('one film from two services is one entry, with the later rating', async () => {
    const { entries } = await readAndMatch({
      'a.csv': HEAT_CSV,
      'b.csv': `${IMDB_HEADER}tt0113277,6,2024-01-01,Fuego contra fuego,movie,1995`,
    });
    expect(entries).toMatchObject([
      { rating: 3, file: 'b.csv', duplicateLocations: [{ file: 'a.csv', line: 2 }], match: { item: { id: '1' } } },
    ]);
  });

  test('an episode never matches a film with the same title, and appears in the unmatched report', async () => {
    const result = await readAndMatch({
      'b.csv': `${IMDB_HEADER}tt0959621,9,2024-01-01,Pilot,tvEpisode,2008\ntt0000009,8,,Lost Film,movie,1920`,
    });
    expect(
      buildUnmatchedReport(result)
        .slice(1)
        .map((cells) => cells.slice(1, 7)),
    ).toEqual([
      [3, 'Lost Film', 1920, 'rated', 4, 'unknown'],
      [2, 'Pilot', undefined, undefined, undefined, 'skipped'],
    ]);
  });

  test('a Netflix title with colons is a film if the catalog has it, and otherwise an episode', async () => {
    const { entries, skipped } = await readAndMatch({
      'a.csv': 'Title,Date\nThe Hunger Games: Mockingjay: Part 1,\nOur Planet: Jungles: Rain,',
    });
    expect(entries).toMatchObject([
      { match: { item: { id: '4' } } },
      { work: { kind: 'series', title: 'Our Planet' } },
    ]);
    expect(skipped).toEqual([]);
  });

  test('a title with U+FFFD matches by id, and is replaced from the catalog', async () => {
    const result = await readAndMatch({
      'b.csv': `${IMDB_HEADER}tt0042876,8,,Rash\uFFFDmon,movie,1950`,
    });
    expect(result).toMatchObject({
      encodingNotices: [expect.stringContaining('b.csv lost some letters')],
      entries: [{ work: { title: 'Rashômon' }, match: { status: 'matched' } }],
    });
  });
});
