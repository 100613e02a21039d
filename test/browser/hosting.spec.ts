import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { basename } from 'node:path';
import { createZip } from '../unit/formats/files/helpers.ts';
import { expect, test } from './fixtures.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import { startLocalServer } from './support/local-server.ts';
import * as visit from './support/visit.ts';

const getOutputPath = (name: string) => test.info().outputPath(name);
const getStderr = (execution: Promise<unknown>) =>
  execution.then(
    () => 'it succeeded',
    ({ stderr }) => stderr,
  );

async function sendRequest(url: string, options = {}) {
  const [response] = await once(request(url, options).end(), 'response');
  return response.resume();
}

test('serve enables cross-origin isolation on the first visit, and serves only one origin', async ({
  page,
  hushpick,
}) => {
  const origin = await hushpick.serve();
  const { port } = new URL(origin);
  await page.goto(origin);
  await visit.expectRecommendations(page);
  expect(await page.evaluate('crossOriginIsolated')).toBe(true);

  const redirect = await sendRequest(origin, { headers: { host: `localhost:${port}` } });
  expect([redirect.statusCode, redirect.headers.location]).toEqual([302, `${origin}/`]);
  expect((await sendRequest(origin, { headers: { host: `example.test:${port}` } })).statusCode).toBe(403);
  expect((await sendRequest(origin, { method: 'POST' })).statusCode).toBe(405);
  expect((await sendRequest(origin, { path: '/../cli/hushpick.js' })).statusCode).toBe(404);
  expect((await sendRequest(origin, { headers: { range: 'bytes=9-3' } })).statusCode).toBe(200);

  expect(await getStderr(hushpick.run('serve', '--port', port))).toMatch(/^hushpick: Port \d+ is taken.*ratings.*\n$/);
  expect(await getStderr(hushpick.run('serve', '--port', '0', '--catalog', 'no.hushpick'))).toContain('no such file');
});

test('serve --catalog sets the default catalog', async ({ page, hushpick }) => {
  const file = await hushpick.build(await writeFilmSources(getOutputPath('films')));
  await page.goto(await hushpick.serve('--catalog', file));
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
  await visit.getCatalogCard(page, 'Starter catalog').getByRole('button', { name: 'Use this one' }).click();
  await visit.expectActiveCatalog(page, 'Starter catalog');
});

test('the app switches once to a catalog that is installed while it runs', async ({ page, hushpick }) => {
  await page.goto(await hushpick.serve());
  const title = await visit.rateFirstRecommendation(page);
  await hushpick.build(await writeFilmSources(getOutputPath('films')), getOutputPath('home/catalogs/films.hushpick'));
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(page.getByText('Now using the catalog “MovieLens 32M”')).toBeVisible();
  await visit.expectRated(page, title);

  await visit.expectActiveCatalog(page, 'MovieLens 32M');
  await visit.getCatalogCard(page, 'Starter catalog').getByRole('button', { name: 'Use this one' }).click();
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await page.reload({ waitUntil: 'networkidle' });
  await visit.expectActiveCatalog(page, 'Starter catalog');
});

test('site --full gives new and returning visitors the full catalog automatically', async ({
  page,
  hushpick,
  createHost,
}) => {
  const paths = await writeFilmSources(getOutputPath('films'));
  const files = await Promise.all(
    paths.map(async (path) => [`ml-32m/${basename(path)}`, await readFile(path, 'utf8')]),
  );
  const zip = await createZip(Object.fromEntries(files));
  const mirror = await startLocalServer(({ url }, response) =>
    url === '/ml-32m.zip' ? response.end(zip) : response.writeHead(404).end(),
  );

  const directory = getOutputPath('site');
  await hushpick.run('site', '--out', directory);
  const site = await createHost({ directory, path: '/hushpick/' });
  await page.goto(site.url);
  const title = await visit.rateFirstRecommendation(page);

  await hushpick
    .run('site', '--full', '--no-starter-titles', '--mirror', mirror.origin, '--out', directory)
    .finally(mirror.stop);
  expect(await readdir(`${directory}/catalogs`)).toEqual([expect.stringMatching(/^\w{16}\.hushpick$/), 'index.json']);
  await page.reload();
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
  await visit.expectRated(page, title);

  await page.goto((await createHost({ directory })).url);
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
});

test('site rejects a non-redistributable catalog and an output directory with unrelated files', async ({
  hushpick,
}) => {
  const file = await hushpick.build(
    await writeFilmSources(getOutputPath('films'), 'This data set (ml-25m) is a test.'),
  );
  expect(await getStderr(hushpick.run('site', '--catalog', file, '--out', getOutputPath('site')))).toContain(
    'may not be put on a web site',
  );
  expect(existsSync(getOutputPath('site'))).toBe(false);

  await mkdir(getOutputPath('other/assets'), { recursive: true });
  await writeFile(getOutputPath('other/assets/mine.txt'), 'mine');
  expect(await getStderr(hushpick.run('site', '--out', getOutputPath('other')))).toContain('holds other files');
  expect(await readdir(getOutputPath('other'), { recursive: true })).toHaveLength(2);
});
