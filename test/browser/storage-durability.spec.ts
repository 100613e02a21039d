import { randomBytes } from 'node:crypto';
import { expect, test } from './fixtures.ts';
import {
  captureDownload,
  chooseFile,
  createSyntheticBackup,
  getButton,
  pressRatingKey,
  rateNextItem,
  readStoredRatings,
  restoreBackup,
} from './support/profile-data.ts';

const getNotice = (page, text) => page.getByRole('main').getByText(text).first();

test('two tabs stay synchronized and lose no write', async ({ page, context }) => {
  const otherTab = await context.newPage();
  await Promise.all([page.goto('./'), otherTab.goto('./')]);
  const expectedRatings = {};
  for (let round = 0; round < 3; round++) {
    const titles = await Promise.all([rateNextItem(page, 4), rateNextItem(otherTab, 4, 3)]);
    for (const title of titles) expectedRatings[title] = 4;
  }
  expect(await readStoredRatings(page)).toEqual(expectedRatings);

  await Promise.all([page.goto('./#/library'), otherTab.goto('./#/library')]);
  const getRatingSlider = (tab) =>
    tab.getByRole('slider', { name: `Rate ${Object.keys(expectedRatings)[0]}`, exact: true });
  await getRatingSlider(page).press('2');
  await expect(getRatingSlider(otherTab)).toHaveAttribute('aria-valuenow', '2');
  await restoreBackup(page, createSyntheticBackup(1500));
  await expect(
    otherTab.getByText(`${(1500 + Object.keys(expectedRatings).length).toLocaleString('en')} titles listed`),
  ).toBeAttached();
});

test('an exceeded quota shows an error and leaves the library intact', async ({ page, context, site }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 20e6 });
  await page.goto('./');
  const title = await rateNextItem(page, 4);
  await page.goto('./#/backup');
  await chooseFile(
    page,
    createSyntheticBackup(600, () => randomBytes(20_000).toString('hex')),
  );
  await getButton(page, 'Restore').click();
  await expect(getNotice(page, 'out of storage space')).toBeVisible();
  expect(await readStoredRatings(page)).toEqual({ [title]: 4 });
  const file = await captureDownload(page, () => getButton(page, 'Back up now').first().click());
  expect(JSON.parse(file.buffer.toString()).entries).toHaveLength(1);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin });
  await page.goto('./#/sharpen');
  await rateNextItem(page, 3);
  await expect(getNotice(page, 'out of storage space')).toBeHidden();
});

test('a blocked upgrade and a newer database version are each reported, and lose no data', async ({
  page,
  context,
}) => {
  await page.goto('./');
  const title = await rateNextItem(page, 4);
  // Simulates a frozen tab that never closes its connection, and a newer version whose upgrade it blocks.
  const frozenTab = await context.newPage();
  await frozenTab.goto('./catalogs/index.json');
  await frozenTab.evaluate(() => {
    const request = indexedDB.open('hushpick-profile');
    request.onsuccess = () => {
      globalThis.blockingConnection = request.result;
      const upgrade = indexedDB.open('hushpick-profile', 99);
      upgrade.onsuccess = () => upgrade.result.close();
    };
  });
  await expect(getNotice(page, 'newer version of Hushpick')).toBeVisible();
  await page.reload();
  await expect(getNotice(page, 'waiting for another of its tabs')).toBeVisible();
  await frozenTab.evaluate(() => globalThis.blockingConnection.close());
  await expect(getNotice(page, 'newer version of Hushpick')).toBeVisible();
  expect(await readStoredRatings(page)).toEqual({ [title]: 4 });
});

test('without IndexedDB, no rating is reported as saved', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
  });
  await page.goto('./');
  await expect(getNotice(page, 'does not let Hushpick store anything')).toBeVisible();
  await pressRatingKey(page, 4);
  await expect(page.getByText('does not let Hushpick store anything')).toHaveCount(2);
  await expect(page.getByText('Saved:')).toBeHidden();
});

test('a backup reminder appears after 25 changes, until a backup is made', async ({ page }) => {
  await page.goto('./');
  for (let count = 0; count < 24; count++) await rateNextItem(page, 2 + (count % 4));
  await expect(getNotice(page, 'that no backup holds')).toBeHidden();
  await rateNextItem(page, 3);
  await expect(getNotice(page, '25 changes that no backup holds')).toBeVisible();
  await captureDownload(page, () => getButton(page, 'Back up now').click());
  await expect(getNotice(page, 'that no backup holds')).toBeHidden();
});

test('the persistent storage status reflects the browser response', async ({ page, context, site }) => {
  await page.goto('./#/backup');
  await getButton(page, 'Ask the browser to keep it').click();
  await expect(getNotice(page, 'The browser said no')).toBeVisible();
  const devtools = await context.newCDPSession(page);
  const { browserContextId } = (await devtools.send('Target.getTargetInfo')).targetInfo;
  await devtools.send('Browser.grantPermissions', {
    browserContextId,
    origin: site.origin,
    permissions: ['durableStorage'],
  });
  await getButton(page, 'Ask the browser to keep it').click();
  await expect(getNotice(page, 'The browser has agreed')).toBeVisible();
});

test('the seven-day eviction notice appears only in Safari', async ({ page }) => {
  await page.goto('./');
  await rateNextItem(page, 4);
  await expect(getNotice(page, 'Safari may erase')).toBeHidden();
  await page.addInitScript(() => Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }));
  await page.reload();
  await getNotice(page, 'Safari may erase').click();
  await expect(getNotice(page, 'seven days')).toBeVisible();
  await page.getByRole('main').getByRole('button', { name: 'Dismiss' }).click();
  await expect(getNotice(page, 'Safari may erase')).toBeHidden();
});
