import { getModelDirectory } from '../support/encoder-model.ts';
import { expect, test } from './fixtures.ts';

test('search by meaning works after the host stops, with no request to another origin', async ({
  openTab,
  createHost,
  hushpick,
}) => {
  const directory = test.info().outputPath('site');
  await hushpick.run('site', '--out', directory, '--model-directory', await getModelDirectory());
  // The host's policy reports each attempt to `originMonitor`, which fails the test.
  const site = await createHost({ directory });
  const tab = await openTab(`${site.url}#/find`);
  await tab.clickControl('Search by meaning');
  await tab.expectText('Searching by meaning');
  await tab.waitUntilOfflineReady();
  await site.stop();

  await tab.reload();
  await tab.expectText('Searching by meaning');
  // No item of the starter has this word, so keywords cannot match it.
  await tab.typeText('//input[@type="search"]', 'seamen');
  await tab.driver.evaluate(() =>
    document.querySelector<HTMLInputElement>('main input[type=search]').form.requestSubmit(),
  );
  await tab.expectText('About “seamen”');
  await expect.poll(() => tab.getLabels('//article[contains(., "Themes: sea")]')).not.toEqual([]);
});
