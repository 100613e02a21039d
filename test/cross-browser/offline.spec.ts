import { copyBuiltApp, isNewVersion, publishNewVersion } from '../browser/support/app-copy.ts';
import { writeFilmSources } from '../browser/support/cli-runner.ts';
import { expect, test } from './fixtures.ts';

const createFilmSources = () => writeFilmSources(test.info().outputPath('films'));

test('at a sub-path on a host with no headers, everything works after the host stops', async ({
  openTab,
  createHost,
}) => {
  const site = await createHost({ path: '/some/where/', headers: {} });
  const tab = await openTab(site.url);
  const title = await tab.rateNextItem(5);
  await tab.waitUntilOfflineReady();
  await site.stop();

  await tab.driver.goto(`${site.url}?from=home-screen`);
  expect(await tab.getRecommendedTitles()).not.toContain(title);
  const secondTitle = await tab.rateNextItem(4);
  await tab.buildCatalog(await createFilmSources());
  await tab.reload();
  await tab.expectRating(title, 5);
  await tab.expectRating(secondTitle, 4);
});

test('an update prompts first, and preserves the profile and catalogs while an old tab is open', async ({
  openTab,
  createHost,
}) => {
  const directory = await copyBuiltApp(test.info().outputPath('site'));
  const site = await createHost({ directory });
  const tab = await openTab(site.url);
  const title = await tab.rateNextItem(5);
  await tab.buildCatalog(await createFilmSources());
  await tab.waitUntilOfflineReady();
  const oldTab = await openTab(site.url);
  await oldTab.getRecommendedTitles();

  await publishNewVersion(directory);
  await tab.reload();
  await tab.expectText('A new version of Hushpick is ready');
  expect(await tab.driver.evaluate(isNewVersion)).toBe(false);
  await site.stop();
  await tab.waitForPageLoad(() => tab.clickControl('Reload to update'));
  expect(await tab.driver.evaluate(isNewVersion)).toBe(true);
  await tab.waitForElement('//section[.//h2[contains(., "MovieLens 32M")]][contains(., "In use")]');
  await tab.expectRating(title, 5);

  await oldTab.expectText('Hushpick has been updated');
  const secondTitle = await oldTab.rateNextItem(3);
  await oldTab.expectRating(secondTitle, 3);
  expect(await oldTab.driver.evaluate(isNewVersion)).toBe(false);
  await tab.expectRating(secondTitle, 3);
});
