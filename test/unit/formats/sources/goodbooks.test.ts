import { expect, test } from 'vitest';
import { matchExport } from '../../../../src/engine/match-export.ts';
import { Franchises } from '../../../../src/recommender/ranking/franchises.ts';
import { readExportFiles as readExport } from '../exports/helpers.ts';
import {
  getItemsById,
  getRatingsByUser,
  GOODBOOKS,
  joinLines,
  MOVIELENS,
  omitFiles,
  readSourceFiles,
} from './samples.ts';

const FIRST_EDITION = {
  ...GOODBOOKS,
  'books.csv': GOODBOOKS['books.csv'].replace('book_id,goodreads_book_id', 'id,book_id'),
  'ratings.csv': joinLines('book_id,user_id,rating', '1,1,2', '1,1,5', '2,2,4', '4,1,3'),
};

test.each([
  ['current', GOODBOOKS],
  ['first', FIRST_EDITION],
])('the %s edition gives authors, series and descriptive shelves', async (_, files) => {
  const source = await readSourceFiles({
    ...files,
    'samples/books.csv': files['books.csv'],
    'samples/ratings.csv': files['ratings.csv'],
  });
  expect(source.description.kind).toBe('book');
  expect(getItemsById(source)).toMatchObject({
    1: { title: 'Mort', goodreads: '501', isbn: '9780552131063', series: 'Death', seriesNumber: 1 },
    2: { genres: ['Fantasy'], tags: ['satire'] },
    4: { year: -720, authors: ['Homer', 'Robert Fagles'], otherTitles: ['Ὀδύσσεια'], series: undefined },
  });
  expect(getRatingsByUser(source)).toEqual([{ 1: 5, 4: 3 }, { 2: 4 }]);
});

test('books after the next unread book of a series are excluded', async () => {
  const franchises = new Franchises((await readSourceFiles(GOODBOOKS)).items);
  expect(
    [[], [0], [0, 1]].map((finishedItems) => [...franchises.getLaterInstallments(new Set(finishedItems))]),
  ).toEqual([[1, 2], [2], []]);
});

test('a volume number in the title also defines a series', async () => {
  const source = await readSourceFiles({
    'books.csv': `${GOODBOOKS['books.csv']}5,505,505,5,,,Ann Lee,2012,,"Moths, Vol. 03: Dawn"`,
  });
  expect(getItemsById(source)[5]).toMatchObject({ title: 'Moths, Vol. 03: Dawn', series: 'Moths', seriesNumber: 3 });
});

test('Goodreads and StoryGraph match by id, ISBN, or title and author, and a translation is a candidate', async () => {
  const { description, items } = await readSourceFiles(GOODBOOKS);
  const matchExportRows = async (...rows: string[]) => {
    const { entries } = matchExport(await readExport({ 'a.csv': joinLines(...rows) }), { info: description, items });
    return entries.map(({ match }) => match.item?.id ?? match.candidates?.map(({ id }) => id) ?? match.status);
  };
  expect(
    await matchExportRows(
      'Book Id,Title,Author,ISBN,Original Publication Year,My Rating',
      '504,Die Odyssee,Homeros,,,5',
      '900,Gevatter Tod,T. P.,"=""0552131067""",,4',
      '901,"Reaper Man (Discworld, #11)",Terry Pratchett,,2013,4',
      '902,Rollende Steine,Terry Pratchett,,1994,3',
      '903,Nation,Terry Pratchett,,2008,3',
    ),
  ).toEqual(['4', '1', '2', ['3'], 'unknown']);
  expect(
    await matchExportRows(
      'Title,Authors,ISBN/UID,Read Status',
      'Gevatter Tod,,9780552131063,read',
      'Soul Music,Terry Pratchett,B00ABCDEFG,read',
      'The Odyssey,Someone Else,,read',
    ),
  ).toEqual(['1', '3', 'unknown']);
});

test('a missing file is reported, and books cannot be combined with films', async () => {
  await expect(readSourceFiles(omitFiles(GOODBOOKS, 'books.csv'))).rejects.toThrow('books.csv is missing');
  await expect(readSourceFiles(omitFiles(GOODBOOKS, 'ratings.csv'))).rejects.toThrow('ratings.csv is missing');
  expect((await readSourceFiles(omitFiles(GOODBOOKS, 'tags.csv'))).notes.join()).toContain('no genres');
  await expect(readSourceFiles({ ...MOVIELENS, 'books.csv': GOODBOOKS['books.csv'] })).rejects.toThrow(
    'both books and films',
  );
});
