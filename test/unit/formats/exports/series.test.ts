import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { ParsedExport } from '../../../../src/domain/import.ts';
import { resolvePossibleEpisodes } from '../../../../src/formats/exports/episodes.ts';
import { readExportFiles } from './helpers.ts';

const summarizeEntries = ({ entries }: ParsedExport) =>
  entries.map(({ work, state, rating }) => `${work.kind} ${work.title}: ${rating ?? state}`);

const readNetflixHistory = (...titles: string[]) =>
  readExportFiles({ 'a.csv': `Title,Date\n${titles.map((title) => `"${title}",2022-05-13`).join('\n')}` });

test('IMDb episodes become one entry per series, which has only the series’ own rating', async () => {
  const result = await readExportFiles({
    'a.csv': `Const,Your Rating,Title,Title Type,Year
tt0000001,10,Dark: Lies,TV Episode,2019
tt0000002,2,Dark: Alpha: Omega,TV Episode,2017
tt0000003,6,Dark,TV Series,2017
tt0000004,9,Star Trek: Voyager: Timeless,tvEpisode,1998
tt0000005,9,Stranger Things: Chapter Two: The Weirdo,tvEpisode,2016`,
  });
  expect(summarizeEntries(result)).toEqual([
    'series Dark: 3',
    'series Star Trek: Voyager: seen',
    'series Stranger Things: seen',
  ]);
  expect(result.entries[0].work).toMatchObject({ year: 2017, ids: { imdb: 'tt0000003' } });
  expect(result.skipped).toEqual([]);
});

test('Trakt episodes and seasons become an unrated entry with the ids of their show', async () => {
  const show = { title: 'Dark', year: 2017, ids: { imdb: 'tt5753856' } };
  const records = [
    { rating: 10, show, episode: { title: 'Lies', ids: { imdb: 'tt0000001' } } },
    { rating: 4, show, season: { ids: { trakt: 2 } } },
  ];
  const result = await readExportFiles({ 'ratings.json': JSON.stringify(records) });
  expect(summarizeEntries(result)).toEqual(['series Dark: seen']);
  expect(result.entries[0].work.ids).toEqual(show.ids);
});

test('Netflix episodes become their series, and numbered sequels stay films', async () => {
  const sequels = ['John Wick: Chapter 2', 'John Wick: Chapter 3: Parabellum', 'John Wick: Chapter 4'];
  const result = await readNetflixHistory(
    'Star Trek: Voyager: Season 5: Timeless',
    'Dark: Staffel 1: Lügen',
    'Dark: Staffel 2: Alpha',
    ...sequels,
  );
  expect(summarizeEntries(resolvePossibleEpisodes(result, () => false))).toEqual([
    'series Star Trek: Voyager: seen',
    'series Dark: seen',
    ...sequels.map((title) => `film ${title}: seen`),
  ]);
});

test('Netflix titles with a common prefix are a series unless the catalog has some as films', async () => {
  const result = await readNetflixHistory('Our Planet: Jungles', 'Our Planet: Forests', 'Our Planet: High Seas');
  expect(summarizeEntries(resolvePossibleEpisodes(result, () => false))).toEqual(['series Our Planet: seen']);
  expect(resolvePossibleEpisodes(result, ({ title }) => title.endsWith('Forests')).entries).toHaveLength(3);
});

test('only the latest Netflix thumb of a title counts', async () => {
  const result = await readExportFiles({
    'Ratings.csv': `Profile Name,Title Name,Thumbs Value,Event Utc Ts
Me,Roma,1,2021-04-10 21:00:00
Me,Roma,2,2021-04-10 09:00:00
Me,Heat,2,2021-05-10 9:00:00
Me,Heat,1,2021-05-10 21:00:00
Me,Okja,2,2021-05-10 09:00:00
Me,Okja,0,2021-05-11 09:00:00`,
  });
  expect(summarizeEntries(result)).toEqual(['film Roma: 1.5', 'film Heat: 1.5']);
});

test('a Criticker row with a TV address is a series', async () => {
  const result = await readExportFiles({
    'a.csv': 'Score,Film Name,URL\n30,Watchmen,https://www.criticker.com/tv/Watchmen/',
  });
  expect(summarizeEntries(result)).toEqual(['series Watchmen: 1.5']);
});

test('a gzipped MyAnimeList export gives films, series and books, and no comments', async () => {
  const formatAnime = (id: number, title: string, type: string, score: number, status: string) =>
    `<anime><series_animedb_id>${id}</series_animedb_id><series_title>${title}</series_title><series_type>${type}</series_type>
    <my_finish_date>0000-00-00</my_finish_date><my_start_date>2020-03-04</my_start_date><my_score>${score}</my_score>
    <my_status>${status}</my_status><my_comments>Private words</my_comments></anime>`;
  const xml = `<?xml version="1.0" encoding="UTF-8" ?><myanimelist><myinfo><user_name>Private words</user_name></myinfo>
    ${formatAnime(1, '<![CDATA[Akira]]>', 'Movie', 9, 'Completed')}${formatAnime(2, 'Spice &amp; Wolf', 'TV', 0, 'Plan to Watch')}
    ${formatAnime(3, 'Bleach', 'TV', 0, 'Dropped')}${formatAnime(4, 'FLCL', 'OVA', 0, '2')}
    <manga><manga_mangadb_id>1</manga_mangadb_id><manga_title>Monster</manga_title><my_score>10</my_score></manga></myanimelist>`;
  const result = await readExportFiles({ 'animelist.xml.gz': gzipSync(xml) });
  expect(summarizeEntries(result)).toEqual([
    'film Akira: 4.5',
    'series Spice & Wolf: saved',
    'series Bleach: dismissed',
    'series FLCL: seen',
    'book Monster: 5',
  ]);
  expect(result.entries[0].date).toBe('2020-03-04');
  expect(JSON.stringify(result)).not.toContain('Private words');
});

test('two rows with different ids are not combined through a third row', async () => {
  const { entries } = await readExportFiles({
    'imdb.csv': 'Const,Your Rating,Title,Year\ntt0000001,8,Leo,2023',
    'ratings.csv': 'Name,Year,Letterboxd URI,Rating\nLeo,2023,https://boxd.it/a,4\nLeo,2023,https://boxd.it/b,1',
  });
  expect(entries.map(({ rating }) => rating)).toEqual([4, 1]);
});
