import { describe, expect, test } from 'vitest';
import { MAX_NOTE_LENGTH } from '../../../../src/domain/diary.ts';
import { resolveViewings } from '../../../../src/formats/exports/viewings.ts';
import { writeCsv } from '../../../../src/formats/lists/list-csv.ts';
import { readExportFiles } from './helpers.ts';

async function readViewings(files, options?) {
  const { entries } = await readExportFiles(files, options);
  return Object.fromEntries(entries.map((entry) => [entry.work.title, resolveViewings(entry).viewings?.join(' ')]));
}

const LETTERBOXD_FILES = {
  'ratings.csv':
    'Date,Name,Year,Letterboxd URI,Rating\n2024-01-01,Heat,1995,https://boxd.it/a,5\n2024-01-01,Up,2009,https://boxd.it/b,3',
  'diary.csv': `Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date
2023-05-21,Heat,1995,https://boxd.it/d2,4,Yes,,2023-05-20
2023-05-21,Heat,1995,https://boxd.it/d3,4,Yes,,2023-05-20
2023-05-21,Heat,1995,https://boxd.it/d4,4,Yes,,2023-05-21
2020-01-20,Heat,1995,https://boxd.it/d1,3,,,2020-01-19`,
  'reviews.csv': `Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date
2023-05-21,Heat,1995,https://boxd.it/d2,4,Yes,"<i>Better</i> now,<br>1 < 2",,2023-05-20
2020-01-20,Heat,1995,https://boxd.it/d1,3,,Long,,2020-01-19`,
  'likes/reviews.csv': 'Date,Content\n2020-01-01,https://boxd.it/x',
};

test('each day of a Letterboxd diary is a viewing, and the date of a rating is not', async () => {
  expect(await readViewings(LETTERBOXD_FILES)).toEqual({ Heat: '2020-01-19 2023-05-20 2023-05-21', Up: undefined });
  expect((await readExportFiles(LETTERBOXD_FILES)).skipped).toMatchObject([
    { line: 3, reason: 'A repeat of another row' },
  ]);
});

describe('reviews', () => {
  test('become a note only with `includesReviews`', async () => {
    const withoutReviews = await readExportFiles(LETTERBOXD_FILES);
    expect(withoutReviews.hasReviews).toBe(true);
    expect(JSON.stringify(withoutReviews)).not.toContain('Better');
    const { entries, unread } = await readExportFiles(LETTERBOXD_FILES, { includesReviews: true });
    expect(entries[0]).toMatchObject({ rating: 5, note: 'Long\n\nBetter now,\n1 < 2' });
    expect(unread.map(({ file }) => file)).toEqual(['likes/reviews.csv']);
  });

  test('are truncated to MAX_NOTE_LENGTH with a notice', async () => {
    const files = { 'a.csv': `Book Id,Title,My Rating,My Review\n1,Emma,4,${'x'.repeat(MAX_NOTE_LENGTH + 1)}` };
    const { entries, cellNotices } = await readExportFiles(files, { includesReviews: true });
    expect(entries[0].note).toHaveLength(MAX_NOTE_LENGTH);
    expect(cellNotices).toEqual([expect.stringContaining('Emma')]);
  });
});

describe('a Trakt history', () => {
  const movie = { title: 'Heat', year: 1995, ids: { imdb: 'tt0113277' } };
  const show = { title: 'Dark', year: 2017, ids: { imdb: 'tt5753856' } };
  const createEpisodes = (start, count) =>
    Array.from({ length: count }, (_, day) => ({
      watched_at: new Date(Date.parse(start) + day * 864e5).toJSON(),
      episode: { title: `Episode ${day}`, ids: { trakt: day + 1 } },
      show,
    }));
  const createFiles = (lastRunLength) => ({
    'watched/history.json': JSON.stringify([
      ...['2021-03-01T02:00:00.000Z', '2019-07-01T20:00:00.000Z', '1970-01-01T00:00:00.000Z'].map((time) => ({
        watched_at: time,
        movie,
      })),
      ...createEpisodes('2018-01-01T20:00Z', 200),
      ...createEpisodes('2020-06-27T20:00Z', lastRunLength),
    ]),
    'watched/watched-movies.json': JSON.stringify([{ last_watched_at: '2021-03-01T02:00:00.000Z', movie }]),
  });

  test.each([1, 40])('has one viewing per run of episodes, with %i in the last run', async (lastRunLength) => {
    expect(await readViewings(createFiles(lastRunLength))).toEqual({
      Heat: '2019-07-01 2021-03-01',
      Dark: '2018-01-01 2020-06-27',
    });
  });

  test('is dated in `timeZone`', async () => {
    expect((await readViewings(createFiles(1), { timeZone: 'America/Chicago' })).Heat).toBe('2019-07-01 2021-02-28');
  });
});

test.each([
  ['Goodreads', 'Book Id,Title,Exclusive Shelf,Date Read,Date Added\n1,A,read,2020/02/03,2019/01/01', '2020-02-03'],
  [
    'Goodreads without a date read',
    'Book Id,Title,Exclusive Shelf,Date Read,Date Added\n1,A,read,,2019/01/01',
    undefined,
  ],
  [
    'StoryGraph',
    'Title,ISBN/UID,Read Status,Last Date Read,Dates Read\nA,,read,2022/01/09,"2020/01/01-2020/02/03, 2021/05/06, 2022/01/01-2022/01/09, 2023/01/01-"',
    '2020-02-03 2021-05-06 2022-01-09',
  ],
  ['an unfinished book', 'Title,ISBN/UID,Read Status,Last Date Read\nA,,did-not-finish,2022/01/09', undefined],
  [
    'Hardcover',
    'Title,Hardcover Book ID,Status,Date Finished\nA,1,Read,"2020-02-03,2021-05-06"',
    '2020-02-03 2021-05-06',
  ],
  ['BookWyrm', 'title,author_text,shelf,finish_date\nA,B,read,2020-02-03', '2020-02-03'],
  ['LibraryThing', 'Book Id,Title,Primary Author,Date Read\n1,A,B,[2020-02-03]', '2020-02-03'],
  ['Simkl', 'SIMKL_ID,Title,Type,Watchlist,WatchedDate\n1,A,movie,completed,2020-02-03', '2020-02-03'],
  ['Netflix, resumed a day later', 'Title,Date\nA,1/15/21\nA,2/4/20\nA,2/3/20', '2020-02-03 2021-01-15'],
  ['IMDb ratings', 'Const,Title,Your Rating,Date Rated\ntt0000001,A,8,2020-02-03', undefined],
])('the viewings of %s', async (_, text, expected) => {
  expect(await readViewings({ 'export.csv': text })).toEqual({ A: expected });
});

test.each([
  ['Date watched', '2020-02-03'],
  ['Review date', undefined],
])('the viewings of a custom table with the date column "%s"', async (date, expected) => {
  const options = { columns: { title: 'Film', date }, unrated: 'seen' };
  expect(await readViewings({ 'mine.csv': `Film,${date}\nA,2020-02-03` }, options)).toEqual({ A: expected });
});

test('the diary in Letterboxd’s form has only films and no notes, and imports to the same viewings', async () => {
  const createRow = (kind, title, viewings, fields = {}) => ({
    work: { kind, title, year: 1995, ids: {} },
    state: 'seen',
    viewings,
    note: 'Private words',
    ...fields,
  });
  const [file] = writeCsv({
    format: 'letterboxd-diary',
    rows: [
      createRow('film', 'Say "Hi", Bob', ['2020-01-01', '2020-01-02'], { state: 'rated', rating: 4.2 }),
      createRow('film', 'Up', ['2021-03-04']),
      createRow('film', 'Undated', undefined),
      createRow('book', 'Emma', ['2021-03-04']),
    ],
  });
  expect((await file.text()).split('\r\n')).toEqual([
    'imdbID,tmdbID,Title,Year,Directors,Rating,WatchedDate,Rewatch',
    String.raw`,,"Say \"Hi\", Bob",1995,,,2020-01-01,false`,
    String.raw`,,"Say \"Hi\", Bob",1995,,4,2020-01-02,true`,
    ',,Up,1995,,,2021-03-04,false',
    '',
  ]);
  expect(await readViewings({ 'diary.csv': file })).toEqual({
    'Say "Hi", Bob': '2020-01-01 2020-01-02',
    Up: '2021-03-04',
  });
});
