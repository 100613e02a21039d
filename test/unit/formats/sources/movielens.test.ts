import { expect, test } from 'vitest';
import { parseFilmTitle } from '../../../../src/formats/sources/movielens/title.ts';
import { createZip } from '../files/helpers.ts';
import {
  getItemsById,
  getRatingsByUser,
  joinLines,
  MOVIELENS,
  MOVIELENS_100K,
  MOVIELENS_1M,
  omitFiles,
  readSourceFiles,
} from './samples.ts';

const filesInDirectory = Object.fromEntries(Object.entries(MOVIELENS).map(([name, text]) => [`ml-32m/${name}`, text]));
const getUserGroups = ({ groupings }) =>
  Object.fromEntries(
    groupings.map(({ name, groups, groupIndices }) => [
      name,
      Array.from(groupIndices, (groupIndex) => groups[groupIndex]),
    ]),
  );

test('the current format is read from its zip, with links and descriptive tags', async () => {
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction);
  const source = await readSourceFiles({ 'ml-32m.zip': await createZip(filesInDirectory) }, { onProgress });
  expect(source.description).toMatchObject({ name: 'MovieLens 32M', kind: 'film', dataUntil: '2001-01-02' });
  expect(getItemsById(source)).toMatchObject({
    2: { title: 'Jumanji', genres: ['Adventure', 'Children'], tags: ['dream-like'], imdb: 'tt0113497', tmdb: '8844' },
    29: { title: 'The City of Lost Children', otherTitles: ['La Cité des enfants perdus'], year: 1995 },
    70: { year: undefined, genres: undefined, tmdb: '', movielens: '70' },
  });
  expect(getRatingsByUser(source)).toEqual([{ 2: 3, 29: 4.5 }, { 2: 1 }]);
  expect(fractions.at(-1)).toBe(1);
});

test('a copy reformatted by a spreadsheet is parsed, and timestamps, tags and links are optional', async () => {
  const source = await readSourceFiles({
    'movies.csv': `\uFEFFMy films\r\n\r\nMOVIEID;Title;Genres\r\n2.0;Jumanji (1995);Adventure\r\n;;\r\n1.029;Up (2009);\r\n`,
    'ratings.csv': joinLines('rating;movieId;userId', '4,5;1029;7', '3;2;7', 'Total;;'),
  });
  expect(getRatingsByUser(source)).toEqual([{ 2: 3, 1029: 4.5 }]);
});

test('the 1M format is Latin-1, and includes user demographics', async () => {
  const source = await readSourceFiles(MOVIELENS_1M);
  expect(getItemsById(source)).toMatchObject({
    2: { genres: ['Adventure', 'Children'], movielens: '2' },
    29: { otherTitles: ['La Cité des enfants perdus'] },
  });
  expect(getRatingsByUser(source)).toEqual([{ 2: 3, 29: 4 }, { 2: 1 }, { 2: 5 }]);
  expect(getUserGroups(source)).toEqual({
    gender: ['Female', 'Male', 'Female'],
    age: ['25 to 34', 'Under 18', '25 to 34'],
    occupation: ['Programmer', 'School student', undefined],
  });
});

test('the 10M format is UTF-8, and may lack timestamps', async () => {
  const source = await readSourceFiles({
    'movies.dat': joinLines('1::Amélie (2001)::Comedy', '2::"Quoted": A Story (2002)::Drama'),
    'ratings.dat': joinLines('7::1::4.5', '7::2::0.5'),
    'tags.dat': joinLines('7::1::Paris::1', '8::2::paris::1'),
  });
  expect(getItemsById(source)).toMatchObject({
    1: { title: 'Amélie', tags: ['paris'] },
    2: { title: '"Quoted": A Story' },
  });
  expect(getRatingsByUser(source)).toEqual([{ 1: 4.5, 2: 0.5 }]);
  expect(source.description.dataUntil).toBeUndefined();
});

test('the 100K format has genre flags, and its ids differ from the current ids', async () => {
  const source = await readSourceFiles(MOVIELENS_100K);
  expect(getItemsById(source)[1]).toEqual({
    title: 'Les Misérables',
    otherTitles: [],
    year: 1995,
    genres: ['Drama', 'Musical'],
  });
  expect(getRatingsByUser(source)).toEqual([{ 2: 3 }, { 1: 5 }, { 1: 4 }]);
  expect(getUserGroups(source).age).toEqual(['18 to 24', '50 to 55', '18 to 24']);
});

test.each([
  ['This dataset (ml-32m)', true],
  ['This dataset (ml-25m)', false],
  ['Some notes', false],
])('a catalog whose README says %j may be hosted: %s', async (readme, mayHost) => {
  expect((await readSourceFiles({ ...MOVIELENS, 'README.txt': readme })).description.credits).toMatchObject([
    { mayHost },
  ]);
});

test.each([
  ['Shawshank Redemption, The (1994)', 'The Shawshank Redemption', [], 1994],
  ["Atalante, L' (1934)", "L'Atalante", [], 1934],
  ['Seven (a.k.a. Se7en) (1995)', 'Seven', ['Se7en'], 1995],
  ['Die, Mommie, Die (2003)', 'Die, Mommie, Die', [], 2003],
  ['(500) Days of Summer (2009)', '(500) Days of Summer', [], 2009],
  [
    'Birdman or (The Unexpected Virtue of Ignorance) (2014)',
    'Birdman or (The Unexpected Virtue of Ignorance)',
    [],
    2014,
  ],
  ['1917', '1917', [], NaN],
])('parses the title %s', (rawTitle, title, otherTitles, year) => {
  expect(parseFilmTitle(rawTitle)).toEqual({ title, otherTitles, year });
});

test.each([
  [MOVIELENS, 'ratings.csv', 'ratings.csv is missing'],
  [MOVIELENS, 'movies.csv', 'movies.csv'],
  [MOVIELENS_1M, 'ratings.dat', 'ratings.dat is missing'],
  [MOVIELENS_1M, 'movies.dat', 'movies.dat is missing'],
  [MOVIELENS_100K, 'u.data', 'u.data is missing'],
  [MOVIELENS_100K, 'u.item', 'u.item is missing'],
])('a missing file is reported (%#)', async (files, name, message) => {
  await expect(readSourceFiles(omitFiles(files, name))).rejects.toThrow(message);
});

test('a zip truncated at any offset is reported', async () => {
  const zip = await createZip(filesInDirectory);
  for (let length = 0; length < zip.length; length += 97) {
    await expect(readSourceFiles({ 'ml-32m.zip': zip.slice(0, length) })).rejects.toThrow('ml-32m.zip is cut short');
  }
});

test('two datasets at once, or a rating outside the scale, are rejected', async () => {
  await expect(readSourceFiles({ ...MOVIELENS, ...MOVIELENS_1M })).rejects.toThrow('Give one of them');
  await expect(readSourceFiles({ ...MOVIELENS, 'ratings.csv': 'userId,movieId,rating\n1,2,45' })).rejects.toThrow(
    'a rating of 45',
  );
});
