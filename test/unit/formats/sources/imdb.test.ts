import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { getItemsById, getRatingsByUser, IMDB, MOVIELENS, omitFiles, readSourceFiles } from './samples.ts';

const CREDIT_FILE_NAMES = ['title.crew.tsv', 'title.principals.tsv', 'name.basics.tsv'];
const compressFiles = (files) =>
  Object.fromEntries(Object.entries<string>(files).map(([name, text]) => [`${name}.gz`, gzipSync(text)]));

describe('with MovieLens', () => {
  test('the dumps add runtimes, people and better titles, and may not be hosted', async () => {
    const source = await readSourceFiles({ ...MOVIELENS, ...compressFiles(IMDB) });
    expect(getItemsById(source)).toMatchObject({
      2: { runtime: 104, directors: ['Director One'], cast: ['Lead Actor'], votes: 400_000, tags: ['dream-like'] },
      70: { title: 'The Vault', otherTitles: ['Untitled Heist Film'], year: 2021 },
      tt9000071: { title: '"Quoted Start', otherTitles: ['Le début'], runtime: undefined, imdb: 'tt9000071' },
    });
    expect(getItemsById(source)[2].genres).toEqual(['Adventure', 'Children', 'Comedy']);
    expect(getRatingsByUser(source)).toEqual(getRatingsByUser(await readSourceFiles(MOVIELENS)));
    expect(source.description.credits.map(({ mayHost }) => mayHost)).toEqual([true, false]);
  });

  test('films and series are added above a minimum vote count, lower for the newest, excluding episodes and adult titles', async () => {
    const getAddedTitles = async (minVotes?: number) =>
      (await readSourceFiles({ ...MOVIELENS, ...IMDB }, { minVotes })).items.titles.slice(3);
    expect(await getAddedTitles()).toEqual(['"Quoted Start', 'Just Out', 'A Series']);
    expect(await getAddedTitles(0)).toEqual(['"Quoted Start', 'Little Seen', 'Just Out', 'A Series']);
    expect(await getAddedTitles(5000)).toEqual(['A Series']);
    const source = await readSourceFiles({ ...MOVIELENS, ...IMDB });
    expect(source.description.kinds).toEqual(['film', 'series']);
    expect(getItemsById(source)).toMatchObject({ 2: { kind: 'film' }, tt9000074: { kind: 'series' } });
  });

  test('without links.csv, a film is found by its title and year, and not added again', async () => {
    const items = getItemsById(await readSourceFiles({ ...omitFiles(MOVIELENS, 'links.csv'), ...IMDB }));
    expect(items[2]).toMatchObject({ imdb: 'tt0113497', runtime: 104 });
    expect(items).not.toHaveProperty('tt0113497');
  });

  test('every subset of the dumps gives its attributes, and reports the missing files', async () => {
    const names = Object.keys(IMDB);
    for (let subset = 1; subset < 2 ** names.length; subset++) {
      const [hasBasics, hasRatings, hasCrew, hasPrincipals, hasNames] = names.map((_, index) =>
        Boolean(subset & (1 << index)),
      );
      const source = await readSourceFiles({
        ...MOVIELENS,
        ...omitFiles(IMDB, ...names.filter((_, index) => !(subset & (1 << index)))),
      });
      const { runtime, votes, directors, cast } = getItemsById(source)[2];
      expect([runtime, votes, directors, cast].map(Boolean)).toEqual([
        hasBasics,
        hasRatings,
        hasCrew && hasNames,
        hasPrincipals && hasNames,
      ]);
      expect(source.items.ids.length).toBe(hasBasics && hasRatings ? 6 : 3);
      expect(source.notes.join().includes('give both title.basics and title.ratings')).toBe(!(hasBasics && hasRatings));
    }
  });
});

test('the dumps alone give a catalog with no ratings', async () => {
  const source = await readSourceFiles(omitFiles(IMDB, ...CREDIT_FILE_NAMES));
  expect(source.items.ids).toEqual(['tt0113497', 'tt9000071', 'tt9000073', 'tt9000074']);
  expect(getRatingsByUser(source)).toEqual([]);
  expect((await readSourceFiles({ 'renamed (1).tsv': IMDB['title.basics.tsv'] })).items.ids).toHaveLength(6);
});

test('rows that span the read blocks of a large dump are parsed intact', async () => {
  const rows = Array.from(
    { length: 20_000 },
    (_, index) => `tt${1e7 + index}\tmovie\tFilm é ${index}\t\\N\t0\t2000\t\\N\t90\tDrama\r\n`,
  );
  const [header] = IMDB['title.basics.tsv'].split('\n');
  const { items } = await readSourceFiles(compressFiles({ 'title.basics.tsv': `${header}\r\n${rows.join('')}` }));
  expect(items.titles).toEqual(rows.map((_, index) => `Film é ${index}`));
});

test.each(['\n', 't', '\n\n'])('a dump that ends in a stray %j gives the same', async (suffix) => {
  const files = Object.fromEntries(Object.entries(IMDB).map(([name, text]) => [name, text + suffix]));
  expect(getItemsById(await readSourceFiles(files))).toEqual(getItemsById(await readSourceFiles(IMDB)));
});

test('a missing or truncated dump is reported', async () => {
  await expect(readSourceFiles(omitFiles(IMDB, 'title.basics.tsv'))).rejects.toThrow('title.basics.tsv.gz is missing');
  const truncatedDump = gzipSync(IMDB['title.basics.tsv']).subarray(0, -9);
  await expect(readSourceFiles({ 'title.basics.tsv.gz': truncatedDump })).rejects.toThrow(
    'title.basics.tsv.gz is cut short',
  );
});

test('a dump that a spreadsheet has reformatted is reported', async () => {
  const reformattedFiles = { 'title.ratings.csv': IMDB['title.ratings.tsv'].replaceAll('\t', ';') };
  for (const otherFiles of [omitFiles(IMDB, 'title.ratings.tsv'), MOVIELENS]) {
    await expect(readSourceFiles({ ...otherFiles, ...reformattedFiles })).rejects.toThrow(
      'title.ratings.csv is an IMDb file that was saved',
    );
  }
});
