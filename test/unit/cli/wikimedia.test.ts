import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { downloadWikimedia } from '../../../src/cli/download/wikimedia/download-wikimedia.ts';
import { createItemCard } from '../../../src/domain/items.ts';
import { decodeCatalog, encodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { buildTestRecommender } from '../../support/synthetic-source.ts';
import { startWikimediaServer } from '../../support/wikimedia-server.ts';
import { getItemsById, MOVIELENS, readSourceFiles } from '../formats/sources/samples.ts';

const NEW_FILM = {
  wikidata: 'Q2',
  kind: 'film',
  title: 'A "New" Film',
  otherTitles: ['Un film'],
  year: 2025,
  runtime: 101,
  directors: ['Director One'],
  countries: ['United States of America'],
  languages: ['French'],
  genres: ['romantic comedy film'],
  sitelinks: 12,
  article: 'A New Film (2025)',
  synopsis: 'It is a film of 2025.',
};
const RECORDS = [
  { wikidata: 'Q1', kind: 'film', title: 'Jumanji!', year: 1995, imdb: 'tt0113497', runtime: 104, sitelinks: 60 },
  NEW_FILM,
  { wikidata: 'Q3', kind: 'series', title: 'A Series', year: 2020, sitelinks: 5 },
  { wikidata: 'Q4', kind: 'film', title: 'Little Known', year: 2020, sitelinks: 4 },
  { wikidata: 'Q5', kind: 'film', title: 'Unreleased', year: 2999, sitelinks: 30 },
  ...Array.from({ length: 210 }, (_, index) => ({
    wikidata: `Q${100 + index}`,
    kind: 'film',
    title: `Filler ${index}`,
    year: 2001,
    sitelinks: 7,
  })),
];

async function createDownloader(intercept?) {
  const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
  const server = await startWikimediaServer(RECORDS, intercept);
  onTestFinished(() => Promise.all([server.stop(), rm(directory, { recursive: true })]).then());
  const failures = [];
  const options = { directory, contact: 'me@example.org', mirror: server.origin, intervalMs: 0, onProgress() {} };
  async function downloadSource() {
    const path = await downloadWikimedia({ ...options, onFailure: (message) => failures.push(message) });
    return path && readSourceFiles({ ...MOVIELENS, 'wikimedia.jsonl': await readFile(path) });
  }
  return { downloadSource, failures };
}

test('the queries give released films and series, and the leads get a section and a credit of their own', async () => {
  const userAgents = new Set();
  const { downloadSource, failures } = await createDownloader(({ headers }) => userAgents.add(headers['user-agent']));
  const source = await downloadSource();
  const items = getItemsById(source);
  expect(failures).toEqual([]);
  expect([...userAgents]).toEqual([expect.stringMatching(/^Hushpick\/\S+ \(me@example.org\)$/)]);
  expect(source.items.ids).toHaveLength(3 + 2 + 210);
  expect(items[2]).toMatchObject({ title: 'Jumanji', runtime: 104, wikidata: 'Q1' });
  expect(items.Q3).toMatchObject({ kind: 'series', title: 'A Series', year: 2020 });
  expect(items.Q2).toMatchObject({
    title: NEW_FILM.title,
    otherTitles: ['Un film'],
    year: 2025,
    directors: ['Director One'],
    countries: ['United States'],
    languages: ['French'],
    genres: ['Comedy', 'Romance'],
  });
  expect(source.description.credits.map(({ source, mayHost }) => [source, mayHost])).toEqual(
    ['MovieLens', 'Wikidata', 'Wikipedia'].map((name) => [name, true]),
  );

  const { catalog } = await buildTestRecommender(source);
  expect(JSON.stringify(catalog.items)).not.toContain(NEW_FILM.synopsis);
  const decoded = await decodeCatalog(await encodeCatalog(catalog));
  expect(createItemCard(decoded, decoded.items.ids.indexOf('Q2')).attributes).toMatchObject({
    synopsis: NEW_FILM.synopsis,
    wikipediaArticle: NEW_FILM.article,
  });
});

test('a rate limit is waited out, and a response that ends early is retried', async () => {
  const requestTimes = [];
  const { downloadSource, failures } = await createDownloader((_, response) => {
    const requestCount = requestTimes.push(Date.now());
    if (requestCount === 1) response.writeHead(429, { 'retry-after': '1' }).end();
    if (requestCount === 2) response.writeHead(200).end('{"results": {"bindings": [');
  });
  expect((await downloadSource()).items.ids).toContain('Q2');
  expect(failures).toEqual([]);
  expect(requestTimes[1] - requestTimes[0]).toBeGreaterThan(900);
});

test('a failed source is named, leaves usable data, and resumes without repeating a request', async () => {
  let [allowedCount, answeredCount] = [10, 0];
  let isWikipediaDown = true;
  const { downloadSource, failures } = await createDownloader(({ url }, response) => {
    if (url === '/sparql' ? answeredCount >= allowedCount : isWikipediaDown) response.writeHead(503).end();
    else answeredCount++;
  });
  expect(await downloadSource()).toBeUndefined();
  allowedCount = Infinity;
  expect(await downloadSource()).not.toHaveProperty('leads');
  isWikipediaDown = false;
  expect((await downloadSource()).leads.texts).toContain(NEW_FILM.synopsis);
  expect(failures).toEqual(
    ['Wikidata', 'Wikipedia'].map((name) => expect.stringContaining(`read ${name}: the server answered 503`)),
  );
  // 8 classes in 4 sitelink ranges, 2 batches of details, and 1 batch of leads.
  expect(answeredCount).toBe(35);
});
