import { chromium, type Page } from '@playwright/test';
import { loadDatabaseDump, readProfileFixture } from '../support/database-dump.ts';
import { expect, test as base } from './fixtures.ts';
import { getChromiumOptions } from './support/chromium.ts';
import { captureDownload, getButton } from './support/profile-data.ts';

const profileDump = readProfileFixture('complete-database-v1.json');
const releasedBackup = JSON.parse(readProfileFixture('complete-backup-v1.json'));
const releasedNames = JSON.parse(readProfileFixture('../public-names/version-1.json'));

// A persistent context, as in the other test that stores a directory handle in the profile.
const test = base.extend({
  page: async ({ site, originMonitor }, use, testInfo) => {
    const options = { ...getChromiumOptions(), baseURL: site.url };
    const context = await chromium.launchPersistentContext(testInfo.outputPath('profile'), options);
    originMonitor.watchContext(context);
    const [page] = context.pages();
    // A document of the app's origin that does not start the app.
    await page.goto('./licences.txt');
    await page.evaluate(loadDatabaseDump, readProfileFixture('catalog-database-v1.json'));
    await use(page);
    await context.close();
  },
});

async function expectTexts(page: Page, ...texts: string[]) {
  for (const text of texts) await expect(page.getByRole('main')).toContainText(text);
}

const selectTab = (page: Page, name: string) => page.getByRole('radio', { name, exact: true }).check();

test('the released databases appear on screen and in a new backup', async ({ page }) => {
  await page.evaluate(loadDatabaseDump, profileDump);

  await test.step('backup', async () => {
    await page.goto('./#/backup');
    await expectTexts(page, 'Last backup:', 'in the folder Backups', 'hushpick-automatic-2027-01-07');
    const { buffer } = await captureDownload(page, () => getButton(page, 'Back up now').click());
    const { createdAt, ...expectedContent } = JSON.parse(readProfileFixture('complete-backup-v2.json'));
    expect(JSON.parse(buffer.toString())).toMatchObject(expectedContent);
  });

  await test.step('catalogs', async () => {
    await page.goto('./#/catalogs');
    for (const [name, text] of [
      ['Films', /160 films · 13,500 ratings by 500 people · up to December 2018.*In use.*From this site/s],
      ['Cafes', 'Comes with Hushpick'],
      ['Bakeries', 'Built here'],
      ['Kiosks', 'From a file'],
    ] as const) {
      await expect(page.getByRole('region', { name, exact: true })).toContainText(text);
    }
  });

  await test.step('entries and imports', async () => {
    await page.goto('./#/library');
    for (const name of ['Rated 7', 'Seen 2', 'Saved 5', 'Not interested 1', 'Not used 1', 'Unmatched 3']) {
      await expect(page.getByRole('radio', { name, exact: true })).toBeAttached();
    }
    await page.getByRole('searchbox').fill('No. 0 slow burn');
    await page.getByRole('link', { name: 'No. 0', exact: true }).click();
    await expect(page.getByRole('slider', { name: 'Rate No. 0', exact: true })).toHaveAttribute('aria-valuenow', '5');
    await expect(getButton(page, 'Say more: With children, story, acting')).toBeVisible();
    await expect(getButton(page, 'Tags: rainy day, slow burn')).toBeVisible();
    await expectTexts(page, 'Sam gave it 5 stars and tagged it “rainy day”');
    await page.goto('./#/import');
    await expect(page.getByRole('region', { name: 'Past imports' }).getByRole('listitem')).toHaveText([
      /Trakt.*1 updated/s,
      /IMDb.*4 added/s,
    ]);
  });

  await test.step('theme, not-seen, groups and model records', async () => {
    await page.goto('./#/settings');
    await expect(page.getByRole('radio', { name: 'Dark' })).toBeChecked();
    await expectTexts(page, "2 titles that you said you haven't seen", 'You said: 18 to 24');
    await page.getByText('Choose the model behind your picks').click();
    await expect(page.getByRole('radio', { name: /item-knn$/ })).toBeChecked();
  });

  await test.step('companion and sharing records', async () => {
    await page.goto('./#/people');
    await expect(getButton(page, 'Switch to Robin')).toBeVisible();
    await selectTab(page, 'Friends');
    await expect(page.getByRole('article', { name: 'Alex' })).toContainText('Guest');
    await expectTexts(page, 'Trust 38%, through Sam');
    await selectTab(page, 'Share');
    await expect(page.getByRole('textbox', { name: 'Your name in it' })).toHaveValue('Morgan');
    await expect(getButton(page, 'Put Western back')).toBeVisible();
    for (const name of ['Ratings below 3.5 stars', 'My tags', 'Friends may pass my taste on', 'Pass on Sam’s taste']) {
      await expect(page.getByRole('checkbox', { name })).toBeChecked();
    }
  });

  await test.step('find-rule, find-habits and saved-search records', async () => {
    await page.goto('./#/find');
    await getButton(page, 'Refine').click();
    await expect(getButton(page, 'Quiet night')).toBeVisible();
    await page.getByText('What Find has learned').click();
    await expectTexts(page, 'Year × 1.50', 'Not Musical, 3 times', 'Newer, 2 times');
    await getButton(page, 'Saved searches').click();
    await expect(page.getByRole('dialog').getByRole('listitem')).toContainText([
      'Like No. 0 · Year: 1985 to 1999 · Year: not after 1950, before 1960 · Not Musical · Title: not “No. 40” · Within 3 km of Old Harbour',
    ]);
    await getButton(page, 'Close').click();
  });

  await test.step('blind-test, bandit and study records', async () => {
    await page.goto('./#/lab');
    await selectTab(page, 'Blind test');
    await expectTexts(page, 'hybrid against content', 'You preferred one pick in 1 of 6 pairs');
    await expect(page.getByRole('checkbox', { name: 'Let the models take turns' })).toBeChecked();
    await selectTab(page, 'User study');
    await expect(page.getByRole('region', { name: 'What you said' })).toBeVisible();
  });

  await test.step('dials, for-you-filters, occasion and group records', async () => {
    await page.goto('./#/');
    await expect(page.getByRole('slider', { name: 'Familiar to adventurous' })).toHaveValue('0.7');
    await expect(page.getByRole('slider', { name: 'Focused to varied' })).toHaveValue('0.2');
    await expectTexts(page, 'Year: 1985 to 1999', 'Not Musical', 'Blind test, round 2');
    await expectTexts(page, 'With children', 'Recent taste', 'In season in December', 'Rising', 'Strong story');
    await getButton(page, 'Together').click();
    const dialog = page.getByRole('dialog', { name: 'Pick together' });
    for (const name of ['Me', 'Robin', 'Alex (guest)', 'Allow what some of us have seen']) {
      await expect(dialog.getByRole('checkbox', { name, exact: true })).toBeChecked();
    }
    await expect(dialog.getByRole('radio', { name: 'Fair turns' })).toBeChecked();
  });
});

test('the stored active profile is opened, and its list exports with the released columns', async ({ page }) => {
  const { id } = releasedBackup.profiles.find(({ name }) => name === 'Robin');
  await page.evaluate(loadDatabaseDump, profileDump.replace('"value":"first"', `"value":"${id}"`));
  await page.goto('./#/library');
  await expect(page.getByRole('slider', { name: 'Rate No. 6', exact: true })).toHaveAttribute('aria-valuenow', '5');

  await page.goto('./#/');
  await getButton(page, 'Export these picks').click();
  const { buffer } = await captureDownload(page, () => getButton(page, 'For a spreadsheet').click());
  const columns = new TextDecoder().decode(buffer).split('\r\n')[0].split(',');
  expect(columns).toEqual(expect.arrayContaining(releasedNames['recommendation list columns']));
});

test('every released route opens its screen', async ({ page }) => {
  await page.evaluate(loadDatabaseDump, profileDump);
  for (const [path, title] of Object.entries<string>(releasedNames.routes)) {
    await page.goto(`./#/${path}`);
    await expect(page).toHaveTitle(title);
  }
});

// A tab that still runs the released version shares these names and messages with a tab that has been updated.
test('channels, their messages and the backup lock keep their released names', async ({ page }) => {
  await page.evaluate(loadDatabaseDump, profileDump);
  await page.addInitScript(() => {
    const observed = { 'hushpick-profile': [], 'hushpick-catalogs': [], lockNames: [] };
    const channels = ['hushpick-profile', 'hushpick-catalogs'].map((name) => new BroadcastChannel(name));
    for (const channel of channels) channel.onmessage = (event) => observed[channel.name].push(event.data);
    const requestLock = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (name, ...args) => (observed.lockNames.push(name), requestLock(name, ...args));
    Object.assign(window, { observed, channels });
  });
  const getObserved = (key: string) => page.evaluate((key) => window.observed[key], key);

  await page.goto('./#/backup');
  await getButton(page, 'Turn off').click();
  await expect.poll(() => getObserved('lockNames')).toContain('hushpick-automatic-backup');
  await expect
    .poll(async () => (await getObserved('hushpick-profile')).map((message) => JSON.stringify(message)))
    .toContain('{"type":"changed","changes":{},"deviceKeys":["backupFolder"],"here":false}');

  await page.goto('./#/catalogs');
  await page.getByRole('region', { name: 'Kiosks' }).getByRole('button', { name: 'Use this one' }).click();
  await expect.poll(() => getObserved('hushpick-catalogs')).toContain('changed');
});
