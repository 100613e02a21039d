import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTitleFiles, TITLE_FILE_HEADER } from '../../../../src/formats/sources/starter/title-file.ts';
import { TOPIC_FILE_HEADER } from '../../../../src/formats/sources/starter/topic-file.ts';
import { createTextFiles } from '../files/helpers.ts';
import { getItemsById, getRatingsByUser, GOODBOOKS, IMDB, joinLines, MOVIELENS, readSourceFiles } from './samples.ts';

const COLUMNS = TITLE_FILE_HEADER.split('|');
const createTitleFile = (...rows: Record<string, string | number>[]) =>
  joinLines(TITLE_FILE_HEADER, ...rows.map((row) => COLUMNS.map((column) => row[column] ?? '').join('|')));

const PARASITE = {
  title: 'Parasite',
  'other titles': 'Gisaengchung',
  year: 2019,
  creators: 'Bong Joon Ho',
  length: 132,
  countries: 'KR;SU',
  languages: 'ko',
  genres: 'Drama',
  premise: 'A poor family works for a rich one.',
  audience: 'adult',
  popularity: 9,
  acclaim: 9,
  similar: 'Jumanji (1995);Not Listed (2001);book:Dune (1965)',
};
const TITLES = {
  'films.txt': createTitleFile(PARASITE, { id: 70, title: 'The Vault', year: 2016, genres: 'History' }),
  'books.txt': createTitleFile({ title: 'Dune', year: 1965, creators: 'Frank Herbert', franchise: 'Dune', order: 1 }),
  'series.txt': createTitleFile({ title: 'Jumanji', year: 1996 }),
};

describe('title files', () => {
  test('describe existing films, add titles of three kinds, and leave the ratings unchanged', async () => {
    const source = await readSourceFiles({ ...MOVIELENS, ...TITLES });
    const items = getItemsById(source);
    expect(source.description).toMatchObject({ kind: 'film', kinds: ['film', 'series', 'book'] });
    expect(source.description.credits.at(-1)!.credit).toContain('model-written');
    expect(items['film-parasite-2019']).toMatchObject({
      kind: 'film',
      otherTitles: ['Gisaengchung'],
      directors: ['Bong Joon Ho'],
      runtime: 132,
      countries: ['South Korea', 'Soviet Union'],
      languages: ['Korean'],
      synopsis: PARASITE.premise,
      movielens: '',
    });
    expect(items[70]).toMatchObject({ title: 'The Vault', otherTitles: ['Untitled Heist Film'], imdb: 'tt9000070' });
    expect(items[2]).toMatchObject({ kind: 'film', year: 1995, genres: ['Adventure', 'Children'] });
    expect(items['series-jumanji-1996'].kind).toBe('series');
    expect(items['book-dune-1965']).toMatchObject({ authors: ['Frank Herbert'], series: 'Dune', seriesNumber: 1 });
    expect(getRatingsByUser(source)).toEqual(getRatingsByUser(await readSourceFiles(MOVIELENS)));

    const { ids, similarItems } = source.items;
    const item = ids.indexOf('film-parasite-2019');
    const linkedItems = similarItems!.indices.subarray(similarItems!.indptr[item], similarItems!.indptr[item + 1]);
    expect(Array.from(linkedItems, (linkedItem) => ids[linkedItem])).toEqual(['2', 'book-dune-1965']);
  });

  test('extend dataUntil to their latest year, and never move it back', async () => {
    const getDataUntil = async (files) => (await readSourceFiles({ ...MOVIELENS, ...files })).description.dataUntil;
    expect(await getDataUntil(TITLES)).toBe('2019-01-01');
    expect(await getDataUntil({ 'books.txt': TITLES['books.txt'] })).toBe('2001-01-02');
  });

  test('describe a film that a larger catalog has, unless its director differs, and keep real vote counts', async () => {
    const baseItems = getItemsById(await readSourceFiles({ ...MOVIELENS, ...IMDB }));
    const { directors, votes } = baseItems[2] as Record<string, never>;
    const readItems = async (creators: string) => {
      const titleFile = createTitleFile({ title: 'JUMANJI', year: 1996, creators, premise: 'A game.', popularity: 1 });
      return getItemsById(await readSourceFiles({ ...MOVIELENS, ...IMDB, 'films.txt': titleFile }));
    };
    const linkedItems = await readItems(directors[0]);
    expect(Object.keys(linkedItems)).toEqual(Object.keys(baseItems));
    expect(linkedItems[2]).toMatchObject({ synopsis: 'A game.', year: 1995, votes, popularity: votes });
    expect((await readItems('Somebody Else'))['film-jumanji-1996']).toMatchObject({ synopsis: 'A game.' });
  });

  test('describe a rated film whose year MovieLens omits', async () => {
    const files = {
      ...MOVIELENS,
      'ratings.csv': `${MOVIELENS['ratings.csv']}9,70,4,978393600\n`,
      'films.txt': createTitleFile({ title: 'Untitled Heist Film', year: 2016 }),
    };
    expect(getItemsById(await readSourceFiles(files))[70]).toMatchObject({ year: 2016 });
  });

  test('give namesakes of one year ids that do not depend on their order', async () => {
    const rows = ['Lokesh Kanagaraj', 'Robert Marianetti'].map((creators) => ({ title: 'Leo', year: 2023, creators }));
    for (const orderedRows of [rows, rows.toReversed()]) {
      const items = getItemsById(await readSourceFiles({ 'films.txt': createTitleFile(...orderedRows) }));
      expect(items['film-leo-2023-lokesh-kanagaraj']).toMatchObject({ directors: ['Lokesh Kanagaraj'] });
    }
  });

  test.each([
    [{ 'films.txt': createTitleFile({ ...PARASITE, countries: 'Korea' }) }, 'line 2, has "Korea" for countries'],
    [{ 'films.txt': createTitleFile({ ...PARASITE, acclaim: 10 }) }, 'has "10" for acclaim'],
    [{ 'films.txt': createTitleFile({ ...PARASITE, premise: 'a|b' }) }, 'has 20 fields'],
    [{ 'films.txt': createTitleFile(PARASITE, PARASITE) }, 'list "Parasite" twice'],
    [{ ...GOODBOOKS, ...TITLES }, 'only to MovieLens or IMDb'],
  ])('name the cause of an error: %#', async (files, message) => {
    await expect(readSourceFiles(files)).rejects.toThrow(message);
  });
});

describe('topic files', () => {
  const createTopicFile = (...lines: string[]) => ({ 'topics.txt': joinLines(TOPIC_FILE_HEADER, ...lines) });

  test('list known titles, the best of each kind first, and drop a topic without any', async () => {
    const topicFile = createTopicFile(
      'Games | board games ; dice | Parasite (2019);Not Listed (2001);Jumanji (1995) | Jumanji (1996) |',
      '',
      'Unknown||Not Listed (2001)||',
    );
    const { ids, topics } = (await readSourceFiles({ ...MOVIELENS, ...TITLES, ...topicFile })).items;
    expect(topics!.phrasings).toEqual([['Games', 'board games', 'dice']]);
    expect(Array.from(topics!.indices, (item) => ids[item])).toEqual([
      'film-parasite-2019',
      'series-jumanji-1996',
      '2',
    ]);
  });

  test.each([
    [{ ...TITLES, ...createTopicFile('Games|dice') }, 'line 2, has 2 fields, and should have 5'],
    [{ ...TITLES, ...createTopicFile('|dice|||') }, 'line 2, has no topic'],
    [{ ...MOVIELENS, ...createTopicFile('Games||||') }, 'Add those too'],
  ])('name the cause of an error: %#', async (files, message) => {
    await expect(readSourceFiles(files)).rejects.toThrow(message);
  });
});

test("the starter's title files use only the listed values", async () => {
  const directory = new URL('../../../../data/starter/titles/', import.meta.url);
  const readFile = (name: string) => readFileSync(new URL(name, directory), 'utf8');
  const fileNames = readdirSync(directory).filter((name) => name.endsWith('.txt'));
  const descriptions = await readTitleFiles(
    createTextFiles(Object.fromEntries(fileNames.map((name) => [name, readFile(name)]))),
  );
  expect(descriptions.length).toBeGreaterThan(0);
  for (const [name, allowedValues] of Object.entries<string[]>(JSON.parse(readFile('vocabulary.json')))) {
    const usedValues = new Set(descriptions.flatMap(({ attributes }) => attributes[name]));
    expect(usedValues.difference(new Set(allowedValues)), name).toEqual(new Set());
  }
});
