import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeCsv } from '../../../../src/formats/lists/list-csv.ts';
import { createZip } from '../files/helpers.ts';
import { formatEntryLine, readEntryLines, readExportFiles, tryReadExportFiles } from './helpers.ts';
import { EXPORT_SAMPLES, formatSampleCsv } from './samples.ts';

const spreadsheetChanges = fc.record({
  separator: fc.constantFrom(',', ';', '\t'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  byteOrderMark: fc.constantFrom('', '\uFEFF'),
  transformHeader: fc.constantFrom<(name: string) => string>(
    String,
    (name) => name.toUpperCase(),
    (name) => ` ${name.toLowerCase()} `,
  ),
  dateFormat: fc.constantFrom('$1-$2-$3', '$2/$3/$1', '$3/$2/$1', '$3.$2.$1', '$1/$2/$3'),
  hasTitleRow: fc.boolean(),
  hasBlankRows: fc.boolean(),
  ragged: fc.constantFrom('no', 'trimmed', 'padded'),
  isReversed: fc.boolean(),
});

describe.each(EXPORT_SAMPLES)('$service, $path', ({ path, service, rows, entries, skipped = [] }) => {
  test('yields the expected entries and no review text', async () => {
    const result = await readExportFiles({ [path]: formatSampleCsv(rows) });
    expect(result.services).toEqual([service]);
    expect(result.entries.map(formatEntryLine)).toEqual(entries);
    expect(result.skipped.map(({ reason }) => reason)).toEqual(skipped);
    expect(JSON.stringify(result)).not.toContain('Private words');
  });

  test('ignores the summary rows that a spreadsheet has appended', async () => {
    const padRow = (...cells: string[]) => [...cells, ...Array(Math.max(0, rows[0].length - cells.length)).fill('')];
    const summaryRows = [padRow('Total', '12'), padRow('', 'Average:'), padRow('Sum', '=SUM(B2:B9)')];
    const result = await readExportFiles({ [path]: formatSampleCsv([...rows, ...summaryRows]) });
    expect(result.entries.map(formatEntryLine)).toEqual(entries);
    expect(result.skipped.map(({ reason }) => reason)).toEqual(skipped);
  });

  test('yields the same entries after a spreadsheet has reformatted it', async () => {
    const property = fc.property(spreadsheetChanges, async (change) => {
      const reformatCell = (cell: string) =>
        cell
          .replace(/^(\d{4})-(\d\d)-(\d\d)$/, change.dateFormat)
          .replace(/^(\d+)\.(\d+)$/, change.separator === ';' ? '$1,$2' : '$&');
      let savedRows = [rows[0].map(change.transformHeader), ...rows.slice(1).map((cells) => cells.map(reformatCell))];
      if (change.isReversed) savedRows = savedRows.map((cells) => cells.toReversed());
      if (change.ragged === 'trimmed')
        savedRows = savedRows.map((cells) => cells.slice(0, cells.findLastIndex(Boolean) + 1));
      if (change.ragged === 'padded') savedRows = savedRows.map((cells) => [...cells, '', '']);
      if (change.hasBlankRows) savedRows = savedRows.flatMap((cells) => [cells, [], cells.map(() => '')]);
      if (change.hasTitleRow) savedRows.unshift(['My export'], []);
      expect(
        await readEntryLines({
          [path]: change.byteOrderMark + formatSampleCsv(savedRows, change.separator, change.newline),
        }),
      ).toEqual(entries);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('accounts for every row, and parses the valid rows regardless of invalid ones', async () => {
    const invalidRow = fc
      .array(fc.stringMatching(/^[\w ./:=-]{0,12}$/), { minLength: 1, maxLength: 14 })
      .map((cells) => ['junk', ...cells]);
    const property = fc.property(fc.array(invalidRow, { maxLength: 5 }), async (invalidRows) => {
      const result = await readExportFiles({ [path]: formatSampleCsv([rows[0], ...invalidRows, ...rows.slice(1)]) });
      const lines = [...result.entries.flatMap((entry) => [entry, ...entry.duplicateLocations]), ...result.skipped]
        .map(({ line }) => line)
        .sort((a, b) => a - b);
      expect(lines).toEqual(Array.from({ length: invalidRows.length + rows.length - 1 }, (_, index) => index + 2));
      expect(result.entries.map(formatEntryLine)).toEqual(expect.arrayContaining(entries));
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

test('an entry keeps its original rating, directors, genres and original title', async () => {
  const [alien, series] = (await readExportFiles({ 'a.csv': formatSampleCsv(EXPORT_SAMPLES[3].rows) })).entries;
  expect(alien.original).toEqual({ value: 9, min: 1, max: 10 });
  expect(alien.work).toMatchObject({
    kind: 'film',
    otherTitles: ['Alien'],
    creators: ['Ridley Scott'],
    genres: ['Horror', 'Sci-Fi'],
  });
  expect(series.work.kind).toBe('series');
});

test('the Criticker scale is inferred from the ratings', async () => {
  expect(await readEntryLines({ 'a.csv': 'Score,Film Name\n7,Heat\n' })).toEqual(['Heat||rated|3.5||']);
});

describe('Letterboxd', () => {
  const HEADER = 'Date,Name,Year,Letterboxd URI';
  const DIARY_HEADER = `${HEADER},Rating,Rewatch,Tags,Watched Date`;
  const formatRow = (name: string, id: string, extraCells = '') =>
    `\n2020-01-20,${name},2000,https://boxd.it/${id}${extraCells}`;
  const LIST_CSV = `Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2020-01-01,Mine,,https://boxd.it/l,\n\nPosition,Name,Year,URL,Description\n1,Listed,2000,https://boxd.it/f,`;
  const files = {
    'ratings.csv': `${HEADER},Rating${formatRow('Rated', 'a', ',4')}`,
    'watched.csv': HEADER + formatRow('Rated', 'a') + formatRow('Watched', 'b'),
    'diary.csv':
      DIARY_HEADER + formatRow('Rated', 'x', ',1,,,2024-01-01') + formatRow('Watched', 'y', ',2,,,2024-01-01'),
    'watchlist.csv': HEADER + formatRow('Wanted', 'c') + formatRow('Watched', 'b'),
    'likes/films.csv': HEADER + formatRow('Rated', 'a') + formatRow('Liked', 'd'),
    'deleted/diary.csv': DIARY_HEADER + formatRow('Deleted', 'z', ',1'),
    'orphaned/diary.csv': DIARY_HEADER + formatRow('Orphaned', 'z', ',1'),
    'lists/mine.csv': LIST_CSV,
    'reviews.csv': `${HEADER},Rating,Review${formatRow('Reviewed', 'r', ',3,Private words')}`,
    'profile.csv': 'Date Joined,Username\n2020-01-01,someone',
  };

  test('its zip yields one entry per film, with the current rating', async () => {
    const result = await readExportFiles({ 'export.zip': await createZip(files) });
    expect(result.entries.map(({ work, state, rating, liked }) => [work.title, state, rating, liked])).toEqual([
      ['Rated', 'rated', 4, true],
      ['Watched', 'seen', undefined, undefined],
      ['Wanted', 'saved', undefined, undefined],
      ['Liked', 'seen', undefined, true],
    ]);
    expect(result.entries.flatMap((entry) => [entry, ...entry.duplicateLocations])).toHaveLength(result.rowCount);
    expect(result.unread.map(({ file }) => file.replace('export.zip/', '')).sort()).toEqual([
      'deleted/diary.csv',
      'lists/mine.csv',
      'orphaned/diary.csv',
      'profile.csv',
      'reviews.csv',
    ]);
  });

  test('a standalone list is imported as saved', async () => {
    expect(await readEntryLines({ 'mine.csv': LIST_CSV })).toEqual(['Listed|2000|saved|||f']);
  });

  test('a renamed file without ratings returns a question', async () => {
    const renamedFiles = { 'mine.csv': files['watchlist.csv'] };
    expect(await tryReadExportFiles(renamedFiles)).toEqual({ question: { about: 'unrated', file: 'mine.csv' } });
    expect((await readExportFiles(renamedFiles, { unrated: 'saved' })).entries[0].state).toBe('saved');
  });

  test('two films with the same title and year remain separate, and both are marked doubtful', async () => {
    const { entries } = await readExportFiles({
      'watched.csv': HEADER + formatRow('Twin', 'a') + formatRow('Twin', 'b') + formatRow('Single', 'c'),
    });
    expect(entries.map(({ work }) => work.doubtful)).toEqual([true, true, undefined]);
  });

  test('its import format escapes quotes with a backslash', async () => {
    expect(await readEntryLines({ 'a.csv': 'Title,Year,Rating10\n"The \\"Burbs\\", Again",1989,8\n' })).toEqual([
      'The "Burbs", Again|1989|rated|4||',
    ]);
  });
});

test('Trakt files are distinguished by their fields and names', async () => {
  const createMovieRecord = (title: string, id: number) => ({
    movie: { title, year: 2000, ids: { imdb: `tt000000${id}`, tmdb: id } },
  });
  const timestamp = '2024-02-03T20:00:00.000Z';
  const parts = {
    'ratings-movies-1.json': [{ rated_at: timestamp, rating: 7, ...createMovieRecord('Rated', 1) }, null],
    'watched-movies.json': [createMovieRecord('Rated', 1), createMovieRecord('Watched', 2)].map((record) => ({
      last_watched_at: timestamp,
      ...record,
    })),
    'watched-shows.json': [{ last_watched_at: timestamp, show: { title: 'Show', year: 2001, ids: { tmdb: 1 } } }],
    'lists-watchlist.json': [{ listed_at: timestamp, ...createMovieRecord('Wanted', 3) }],
    'hidden-recommendations.json': [{ hidden_at: timestamp, ...createMovieRecord('Hidden', 4) }],
    'hidden-calendar.json': [{ hidden_at: timestamp, ...createMovieRecord('Off the calendar', 5) }],
    'collection-movies.json': [{ collected_at: timestamp, ...createMovieRecord('Owned', 6) }],
    'ratings-shows.json': [],
    'lists-list-7-old-favorites.json': [{ listed_at: timestamp, ...createMovieRecord('Listed', 7) }],
    'lists-favorites.json': [{ listed_at: timestamp, ...createMovieRecord('Favourite', 8) }],
  };
  const zip = await createZip(
    Object.fromEntries(Object.entries(parts).map(([name, records]) => [name, JSON.stringify(records)])),
  );
  const result = await readExportFiles({ 'trakt.zip': zip });
  expect(result.entries.map(formatEntryLine)).toEqual([
    'Rated|2000|rated|3.5|2024-02-03|tt0000001 1',
    'Watched|2000|seen||2024-02-03|tt0000002 2',
    'Show|2001|seen||2024-02-03|1',
    'Wanted|2000|saved||2024-02-03|tt0000003 3',
    'Hidden|2000|dismissed||2024-02-03|tt0000004 4',
    'Favourite|2000|seen||2024-02-03|tt0000008 8',
  ]);
  expect(result.unread.filter(({ expected }) => !expected)).toEqual([]);
  expect(result.skipped).toMatchObject([{ line: 2, reason: 'It has no title' }]);
});

describe('the full Netflix data export', () => {
  const files = {
    'netflix/CONTENT_INTERACTION/ViewingActivity.csv': `Profile Name,Start Time,Duration,Title,Supplemental Video Type,Bookmark
Me,2022-03-04 20:00:00,01:50:00,Roma,,01:50:00
Me,2022-03-05 20:00:00,00:02:00,Okja (Trailer),TRAILER,00:02:00
Me,2022-03-06 20:00:00,00:06:00,Mank,,00:06:00
Me,2022-03-07 20:00:00,00:50:00,Ozark: Deel 1: Zoete pruim (Aflevering 1),,00:50:00
Kids,2022-03-08 20:00:00,01:30:00,Klaus,,01:30:00`,
    'netflix/CONTENT_INTERACTION/Ratings.csv': `Profile Name,Title Name,Star Value,Thumbs Value,Event Utc Ts
Me,Roma,,3,2022-03-05 10:00:00
Me,Ozark,,1,2022-03-08 10:00:00
Me,Bright,,0,2022-03-08 10:00:00`,
    'netflix/CONTENT_INTERACTION/MyList.csv':
      'Profile Name,Title Name,Utc Title Add Date\nMe,The Power of the Dog,2022-01-01',
    'netflix/PAYMENT_AND_BILLING/BillingHistory.csv': 'Title,Date\nNot to be opened,2022-01-01',
  };

  test('returns a question about which profile to import', async () => {
    const profiles = [
      { name: 'Me', rows: 8 },
      { name: 'Kids', rows: 1 },
    ];
    expect(await tryReadExportFiles(files)).toEqual({ question: { about: 'profile', profiles } });
    await expect(tryReadExportFiles(files, { profile: 'You' })).rejects.toThrow('The export has: Me, Kids');
  });

  test('imports the films and series of the selected profile', async () => {
    const result = await readExportFiles(files, { profile: 'me' });
    expect(
      result.entries.map(({ work, state, rating }) => [work.title, work.kind, state, rating, work.uncertainKind]),
    ).toEqual([
      ['Roma', 'film', 'rated', 5, undefined],
      ['Ozark', 'series', 'rated', 1.5, undefined],
      ['The Power of the Dog', 'film', 'saved', undefined, true],
    ]);
    expect(result.skipped.map(({ reason }) => reason)).toEqual([
      'A trailer or preview',
      'Played for under 40 minutes',
      'Another profile’s row',
      'The rating was taken back',
    ]);
    expect(JSON.stringify(result)).not.toMatch(/Klaus|Not to be opened/);
  });
});

test('the CSV export of Hushpick round-trips', async () => {
  const rows = [
    {
      work: { kind: 'film', title: '=1+1, -2', year: 2001, ids: { imdb: 'tt0000001' } },
      state: 'rated',
      rating: 0.5,
      date: '2020-02-03',
      liked: true,
    },
    { work: { kind: 'book', title: 'Emma', ids: { goodreads: '5' }, creators: ['Jane Austen'] }, state: 'dismissed' },
  ] as const;
  const createExportFiles = (format: 'spreadsheet' | 'letterboxd') => ({
    'list.csv': writeCsv({ format, rows: structuredClone(rows) as never })[0],
  });
  expect((await readExportFiles(createExportFiles('spreadsheet'))).entries).toMatchObject(rows);
  expect(await readEntryLines(createExportFiles('letterboxd'))).toEqual(['=1+1, -2|2001|rated|0.5||tt0000001']);
});

test('a summary row is ignored at any index, and a book with the title of one is retained', async () => {
  const csv = `Title,Authors,ISBN/UID,Read Status,Star Rating
Total,,,,"7,5"
Sum,David Eagleman,,read,4
Total,Rebecca Miller,,read,3.5`;
  const { services, entries } = await readExportFiles({ 'a.csv': csv });
  expect(services).toEqual(['StoryGraph']);
  expect(entries.map(({ work, rating }) => [work.title, rating])).toEqual([
    ['Sum', 4],
    ['Total', 3.5],
  ]);
});
