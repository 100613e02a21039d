import type { Page } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { getModelDirectory } from '../support/encoder-model.ts';
import { expect, test } from './fixtures.ts';
import { isNewVersion, publishNewVersion } from './support/app-copy.ts';
import { getGroup, getResultCards, submitQuery } from './support/find.ts';
import { expectAccessible } from './support/screens.ts';
import { buildCatalogInApp, expectRecommendations, showScreen, waitUntilOfflineReady } from './support/visit.ts';

const ENCODER_FILE_PATTERN = /\/encoder\/|ort-.*\.wasm|\.vectors/;
const TENTS_CSV = [
  'Name,Description,Price',
  'Ridge,A sturdy shelter that withstands winter storms,€400',
  'Meadow,An airy canopy for summer music festivals,€100',
  'Burrow,A tiny bivouac sack for one light hiker,€150',
].join('\n');

const getStatus = (page: Page) => getGroup(page, 'Search by meaning');
const listDatabases = (page: Page) => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));

async function expectFirstResult(page: Page, request: string, title: RegExp) {
  await expect(getStatus(page)).toContainText('Searching by meaning');
  await submitQuery(page, request);
  await expect(getResultCards(page).first()).toContainText(title);
}

test('the model comes on request, works offline, after an update and on a table, and is erased', async ({
  page,
  hushpick,
  createHost,
}) => {
  const directory = test.info().outputPath('site');
  await hushpick.run('site', '--out', directory, '--model-directory', await getModelDirectory());
  const site = await createHost({ directory, path: '/films/' });
  const encoderRequests: string[] = [];
  site.server.on('request', ({ url }) => ENCODER_FILE_PATTERN.test(url!) && encoderRequests.push(url!));
  await page.goto(site.url);
  await expectRecommendations(page);
  await waitUntilOfflineReady(page);
  await showScreen(page, 'find');
  await expect(getStatus(page)).toContainText('Searching by keywords');
  await submitQuery(page, 'seamen');
  await expect(getResultCards(page)).toHaveCount(0);
  expect(encoderRequests).toEqual([]);

  await page.getByRole('button', { name: /^Search by meaning \(5\d\sMB\)$/ }).dblclick();
  await expectFirstResult(page, 'an android who feels isolated', /robot|android/i);
  expect(encoderRequests).toHaveLength(4);

  await expectFirstResult(page, 'a comedy where two people pretend to be a couple', /Fake dating/);
  await page.getByRole('button', { name: 'Remove Comedy' }).click();
  await expect(getResultCards(page).first()).toContainText('Fake dating');

  await publishNewVersion(directory);
  await page.reload();
  const updateButton = page.getByRole('button', { name: 'Reload to update' });
  await expect(updateButton).toBeVisible();
  await site.stop();
  await updateButton.click();
  await expect.poll(() => page.evaluate(isNewVersion).catch(() => false)).toBe(true);
  await expectFirstResult(page, 'seamen', /\bsea\b/i);
  expect(encoderRequests).toHaveLength(4);

  await showScreen(page, 'catalogs');
  await buildCatalogInApp(page, { name: 'tents.csv', mimeType: 'text/csv', buffer: Buffer.from(TENTS_CSV) });
  await expect(page.getByText(/Now using/)).toBeVisible();
  await showScreen(page, 'find');
  await expectFirstResult(page, 'snowstorm', /Ridge/);
  await expect(getResultCards(page)).toHaveCount(1);

  await showScreen(page, 'privacy');
  await page.getByRole('button', { name: /^Erase everything/ }).click();
  expect(await listDatabases(page)).toContain('hushpick-encoder');
  await page.getByRole('button', { name: 'Erase for good' }).click();
  await expect.poll(() => listDatabases(page).catch(() => ['hushpick-encoder'])).not.toContain('hushpick-encoder');
});

test("a failed download can be repeated, a served catalog's vectors are fetched, and the model can be removed", async ({
  page,
  hushpick,
}) => {
  const modelFlags = ['--model-directory', await getModelDirectory()];
  await writeFile(test.info().outputPath('tents.csv'), TENTS_CSV);
  const catalogPath = await hushpick.build([test.info().outputPath('tents.csv'), ...modelFlags]);
  await page.goto(`${await hushpick.serve('--catalog', catalogPath, ...modelFlags)}/#/find`);
  const offerButton = page.getByRole('button', { name: /^Search by meaning/ });
  await page.route('**/encoder/tokenizer.json*', (route) => route.abort(), { times: 1 });
  await offerButton.click();
  await expect(getStatus(page).getByRole('alert')).toContainText('could not be downloaded');
  await expectAccessible(page);

  const vectorResponse = page.waitForResponse(/catalogs\/\w+\.vectors/);
  await offerButton.click();
  expect((await vectorResponse).status()).toBe(200);
  await expectFirstResult(page, 'snowstorm', /Ridge/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Turn off' }).click();
  await expect(getResultCards(page)).toHaveCount(0);
  await page.reload();
  await expect(offerButton).toBeVisible();
});
