import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { createZip } from '../unit/formats/files/helpers.ts';
import { GOODBOOKS, IMDB, MOVIELENS } from '../unit/formats/sources/samples.ts';
import { expect, test as base } from './fixtures.ts';
import { startLocalServer } from './support/local-server.ts';
import * as visit from './support/visit.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const filmsZip = await createZip({
  ...MOVIELENS,
  'movies.csv': `${MOVIELENS['movies.csv']}80,${MARKUP} (2001),<i>Drama</i>\n`,
  'tags.csv': 'userId,movieId,tag\n7,80,<b>bold</b>\n7,2,<b>bold</b>\n',
});
const MIRROR_FILES = {
  'ml-32m.zip': filmsZip,
  'ml-32m.zip.md5': `${createHash('md5').update(filmsZip).digest('hex')}  ml-32m.zip\n`,
  'goodbooks-10k.zip': await createZip(GOODBOOKS),
  ...Object.fromEntries(Object.entries(IMDB).map(([name, text]) => [`${name}.gz`, gzipSync(text)])),
};

const test = base.extend({
  /** Runs `download` against a local mirror, and returns the requested file names. */
  runDownload: ({ hushpick }, use) =>
    use(async (args: string[], files = MIRROR_FILES) => {
      const requestedFiles = [];
      const mirror = await startLocalServer(({ url }, response) => {
        requestedFiles.push(url.slice(1));
        response.writeHead(url.slice(1) in files ? 200 : 404).end(files[url.slice(1)]);
      });
      await hushpick.run('download', ...args, '--no-starter-titles', '--mirror', mirror.origin).finally(mirror.stop);
      return requestedFiles;
    }),
});

test('download installs films, films with IMDb on request, or books, and the app switches to each', async ({
  page,
  hushpick,
  runDownload,
}) => {
  await page.goto(await hushpick.serve());
  await visit.expectActiveCatalog(page, 'Starter catalog');
  for (const [args, fileCount, name] of [
    [['films'], 2, 'MovieLens 32M'],
    [['films', '--imdb'], 7, 'MovieLens 32M with IMDb'],
    [['books'], 1, 'Goodbooks 10k'],
  ]) {
    expect(await runDownload(args)).toHaveLength(fileCount);
    await page.reload();
    await visit.expectActiveCatalog(page, name);
  }
  expect(await readdir(test.info().outputPath('home/downloads'))).toEqual([]);
});

test('a failed download leaves the catalog unchanged, and markup in titles and tags renders as text', async ({
  page,
  hushpick,
  runDownload,
}) => {
  await runDownload(['films']);
  await expect(runDownload(['films', '--imdb'], { 'ml-32m.zip': filmsZip })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /\nhushpick: Could not download \S+title.basics.tsv.gz: the server answered 404. .*--mirror.*Catalogs screen.\n$/,
    ),
  });
  await page.goto(await hushpick.serve());
  await visit.expectActiveCatalog(page, 'MovieLens 32M');

  await visit.expectRecommendations(page);
  await page.getByRole('link', { name: MARKUP }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(page.getByRole('main')).toContainText('<i>Drama</i>');
  await expect(page.getByRole('main')).toContainText('<b>bold</b>');
});

test('download uses the proxy that the environment names', async ({ hushpick }) => {
  const mirror = await startLocalServer((_, response) => response.writeHead(404).end());
  const proxiedTargets = [];
  const proxy = createServer((request, response) => response.writeHead(404).end(void proxiedTargets.push(request.url)));
  proxy.on('connect', (request, socket) => socket.destroy(void proxiedTargets.push(request.url)));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const proxyUrl = `http://127.0.0.1:${proxy.address().port}`;
  const environment = { HTTP_PROXY: proxyUrl, http_proxy: proxyUrl, NO_PROXY: '', no_proxy: '' };
  await expect(hushpick.runWith(environment, 'download', 'books', '--mirror', mirror.origin)).rejects.toThrow();
  expect(proxiedTargets[0]).toContain(new URL(mirror.origin).host);
  proxy.close();
  await mirror.stop();
});

test('one button installs the full catalog, with progress, cancellation and a clear failure', async ({
  page,
  hushpick,
}) => {
  let mode: 'stall' | 'fail' | 'serve' = 'stall';
  const requestedFiles = [];
  const mirror = await startLocalServer(({ url }, response) => {
    requestedFiles.push(url);
    if (mode !== 'stall') response.writeHead(mode === 'serve' ? 200 : 404).end(MIRROR_FILES[url.slice(1)]);
  });
  const origin = await hushpick.serve('--mirror', mirror.origin);
  await page.goto(`${origin}/#/catalogs`);
  const panel = page.getByRole('region', { name: 'The full catalog' });
  await expect(panel).toContainText('239 MB');
  const startButton = panel.getByRole('button', { name: 'Download the full catalog' });

  for (const headers of [{}, { origin: mirror.origin }, { origin, 'sec-fetch-site': 'same-site' }])
    expect((await fetch(`${origin}/catalogs/installation`, { method: 'POST', headers })).status).toBe(403);
  expect(requestedFiles).toEqual([]);

  await startButton.dblclick();
  await expect(panel.getByRole('progressbar', { name: 'Downloading ml-32m.zip' })).toBeVisible();
  await page.reload();
  await panel.getByRole('button', { name: 'Cancel' }).click();

  mode = 'fail';
  await startButton.click();
  await expect(panel.getByRole('alert')).toContainText('--mirror');

  mode = 'serve';
  await startButton.click();
  await expect(page.getByText('Now using the catalog “MovieLens 32M”')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Your catalogs' })).toContainText('MovieLens 32M');
  await mirror.stop();
});
