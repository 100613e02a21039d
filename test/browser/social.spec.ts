import type { Page } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from './fixtures.ts';
import { createFilmEntry, SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import {
  captureDownload,
  chooseFile,
  getButton,
  rateNextItem,
  readStoredRatings,
  readStoredRows,
} from './support/profile-data.ts';
import {
  expectAccessible,
  getList,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
} from './support/screens.ts';
import { showScreen } from './support/visit.ts';

const SAM_TASTE_PATH = fileURLToPath(new URL('../fixtures/taste/version-1.json', import.meta.url));
const createExportCsv = (rows: string[]) => ['Date,Name,Year,Letterboxd URI,Rating', ...rows].join('\n');
const ROMANCES = ['Pretty Woman,1990', 'Notting Hill,1999', 'Ghost,1990', 'Dirty Dancing,1987', 'Titanic,1997'];
/** These rank highly for `SCI_FI_FAN_ENTRIES`, so they appear in the group list once rewatches are allowed. */
const SCI_FI_FILMS = ['Aliens,1986', 'Star Wars,1977', 'A Clockwork Orange,1971'];
const ROMANCE_FAN_CSV = createExportCsv(
  [...ROMANCES, ...SCI_FI_FILMS].map((film, index) => `2024-01-01,${film},https://boxd.it/a${index},5`),
);
const createFilePayload = (name: string, text: string) => ({ name, mimeType: '', buffer: Buffer.from(text) });
const getRecommendedTitles = (page: Page) => getTitles(getRecommendationCards(page));
const getCheckbox = (page: Page, name: string | RegExp) => page.getByRole('checkbox', { name });
const getArticle = (page: Page, name: string) => page.getByRole('article', { name, exact: true });

async function addSamAsContact(page: Page) {
  await showScreen(page, 'people', { tab: 'friends' });
  await chooseFile(page, SAM_TASTE_PATH);
  await getButton(page, 'Add as a friend').click();
  await expect(getArticle(page, 'Sam')).toBeVisible();
}

test('profiles can be created, switched, renamed, deleted and combined into a group', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await expect(getRecommendationCards(page)).toHaveCount(12);
  await expect(getButton(page, 'Together')).toHaveCount(0);
  const userRatings = await readStoredRatings(page);
  await navigateTo(page, 'More');
  await page.getByRole('link', { name: /People and tags/ }).click();
  await getButton(page, 'New profile').click();
  await page.getByLabel('Name', { exact: true }).fill('me');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('already');
  await page.getByLabel('Name', { exact: true }).fill('Ada');
  await page.keyboard.press('Enter');
  await expect(getArticle(page, 'Ada')).toBeVisible();
  await expectAccessible(page);

  await getButton(page, 'Switch to Ada').click();
  const ratedTitle = await rateNextItem(page, 5);
  await expect(page.getByText('Profile: Ada')).toBeVisible();
  await navigateTo(page, 'Library');
  await expect(page.getByRole('article')).toHaveCount(1);

  await page.getByRole('link', { name: 'Switch profile' }).click();
  await page.getByRole('link', { name: 'Pick together' }).click();
  await getCheckbox(page, /^Me$/).check();
  await getButton(page, 'Show our picks').click();
  await expect(getRecommendationCards(page).first().getByRole('listitem')).toHaveText([
    /^\w+\s+\d\.\d$/,
    /^\w+\s+\d\.\d$/,
  ]);
  expect((await getRecommendedTitles(page)).filter((title) => title in userRatings || title === ratedTitle)).toEqual(
    [],
  );

  await page.getByRole('link', { name: 'Switch profile' }).click();
  const otherTab = await page.context().newPage();
  await otherTab.goto('./#/library');
  await expect(otherTab.getByText('Profile: Ada')).toBeVisible();
  await Promise.all([otherTab.waitForEvent('load'), getButton(page, 'Switch to Me').click()]);
  await expect(otherTab.getByText('Profile: Me')).toBeVisible();
  await otherTab.close();
  await expect(getRecommendationCards(page)).toHaveCount(12);
  await page.getByRole('link', { name: 'Switch profile' }).click();
  await getButton(page, 'Rename Ada').click();
  await page.getByLabel('Name', { exact: true }).fill('Ada L');
  await page.keyboard.press('Enter');
  await getButton(page, 'Delete Ada L').click();
  await getButton(page, 'Delete the profile').click();
  await expect(page.getByText('Profile: Me')).toHaveCount(0);
  expect(await readStoredRatings(page)).toEqual(userRatings);
});

test('an imported guest joins a group, with the same recommendations as the CLI', async ({
  page,
  hushpick,
}, testInfo) => {
  // The ranking depends on the date of the latest entry, so the app and the CLI get the same one.
  const date = '2024-01-01';
  await openWithLibrary(
    page,
    SCI_FI_FAN_ENTRIES.map((entry) => ({ ...entry, date })),
  );
  const { entries } = await readStoredRows(page);
  await showScreen(page, 'people', { tab: 'friends' });
  await chooseFile(page, createFilePayload('ratings.csv', ROMANCE_FAN_CSV));
  await page.getByLabel('Name', { exact: true }).fill('Rom');
  await getButton(page, 'Add as a guest').click();
  await expect(getArticle(page, 'Rom')).toBeVisible();

  await navigateTo(page, 'For you');
  await expect(getRecommendationCards(page)).toHaveCount(12);
  const individualTitles = await getRecommendedTitles(page);
  await getButton(page, 'Together').click();
  await getButton(page, 'Show our picks').click();
  await expect(page.getByRole('alert')).toContainText('two people');
  await getCheckbox(page, 'Rom (guest)').check();
  await expectAccessible(page);
  await getButton(page, 'Show our picks').click();
  await expect(getRecommendationCards(page).first()).toContainText('with everyone in mind');
  await expectAccessible(page);

  const [userCsvPath, guestCsvPath] = [testInfo.outputPath('mine.csv'), testInfo.outputPath('theirs.csv')];
  const rows = SCI_FI_FAN_ENTRIES.map(
    ({ work, rating }, index) => `${date},${work.title},${work.year},https://boxd.it/b${index},${rating}`,
  );
  writeFileSync(userCsvPath, createExportCsv(rows));
  writeFileSync(guestCsvPath, ROMANCE_FAN_CSV);
  const { items } = JSON.parse(
    (await hushpick.run('recommend', userCsvPath, '--with', guestCsvPath, '--top', '12', '--json')).stdout,
  );
  expect(await getRecommendedTitles(page)).toEqual(items.map(({ title }) => title));
  const predictions = items[0].members.map(({ prediction }) => prediction.toFixed(1));
  await expect(getRecommendationCards(page).first().getByRole('listitem')).toHaveText([
    `Me ${predictions[0]}`,
    `Rom ${predictions[1]}`,
  ]);

  await getButton(page, 'Together').click();
  await page.getByRole('radio', { name: 'Fair turns' }).check();
  await getCheckbox(page, /Allow what some of us/).check();
  await getButton(page, 'Show our picks').click();
  await expect(getRecommendationCards(page).filter({ hasText: 'Rom’s turn' })).toHaveCount(6);
  await expect(getList(page, 'Predicted stars').getByText('seen').first()).toBeVisible();
  await getRecommendationCards(page).first().getByRole('link').click();
  await getButton(page, 'Add tags').waitFor();
  await page.goBack();
  await expect(getRecommendationCards(page).filter({ hasText: 'My turn' })).toHaveCount(6);
  await getButton(page, 'Just me again').click();
  await expect.poll(() => getRecommendedTitles(page)).toEqual(individualTitles);
  expect((await readStoredRows(page)).entries).toEqual(entries);
});

test('a taste file from a contact gives agreement, trust and attributed recommendations', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  const { entries } = await readStoredRows(page);
  await showScreen(page, 'people', { tab: 'friends' });
  await chooseFile(page, createFilePayload('cut.json', readFileSync(SAM_TASTE_PATH, 'utf8').slice(0, 400)));
  await expect(page.getByRole('alert')).toContainText('cut short');

  // The import screen routes a taste file to the social screen, and imports no entries from it.
  await showScreen(page, 'import');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Import');
  await chooseFile(page, SAM_TASTE_PATH);
  await expect(page.getByText('It also carries their friends: Kim.')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Name', { exact: true }).fill('<b>Sam</b>');
  await getButton(page, 'Add as a friend').click();
  await expect(getArticle(page, '<b>Sam</b>')).toContainText('Within a star on 100% of the 9 titles you both rated');
  await expect(getArticle(page, 'Kim')).toContainText('Trust 25%');
  await page.getByLabel(/^Trust/).selectOption('1');
  await expect(getArticle(page, 'Kim')).toContainText('Trust 50%');
  await page.getByText(/^Where you and/).click();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'See friends’ picks' }).click();
  await expect
    .poll(async () => (await getRecommendedTitles(page)).sort())
    .toEqual(['Casablanca', 'Dark City', 'The Thing']);
  await expect(getArticle(page, 'Casablanca')).toContainText('Kim (through <b>Sam</b>) gave it 5 stars');
  await expectAccessible(page);
  await getArticle(page, 'Dark City').getByRole('link').click();
  await expect(page.getByRole('region', { name: 'Your friends' })).toContainText('tagged it “rainy day”');
  expect((await readStoredRows(page)).entries).toEqual(entries);
});

test('an exported taste file matches its preview and omits excluded items', async ({ page, hushpick }, testInfo) => {
  await openWithLibrary(page, [...SCI_FI_FAN_ENTRIES, createFilmEntry('Aliens', 1986)]);
  await addSamAsContact(page);
  await page.getByRole('radio', { name: 'Share' }).check();
  const previewList = page.getByRole('group', { name: 'Titles in the file' });
  await page.getByLabel('Your name in it').fill('Ada');
  await page.getByLabel('Genre, tag or kind').selectOption('Romance');
  await getButton(page, 'Leave out').click();
  await getCheckbox(page, /^Brazil/).uncheck();
  await getCheckbox(page, 'Pass on Sam’s taste').check();
  await expect(getList(page, 'In the file').getByRole('listitem')).toContainText([
    'Ada',
    '6 titles',
    'may not',
    'Sam’s 13 titles, and that you trust them 50%',
    'Kim’s 1 title',
  ]);
  await page.getByText('Read the file itself').click();
  await expectAccessible(page);

  const previewTitles = await previewList.locator('label:has(:checked) .title').allTextContents();
  const file = await captureDownload(page, () => getButton(page, 'Save the file').click());
  const taste = JSON.parse(String(file.buffer));
  expect(taste.opinions.map(({ work }) => `${work.title} (${work.year})`)).toEqual(previewTitles);
  expect(JSON.stringify(taste.opinions)).not.toMatch(/Brazil|Pretty Woman|Aliens/);
  expect(taste).toMatchObject({ name: 'Ada', friends: [{ name: 'Sam', trust: 0.5, friends: [{ name: 'Kim' }] }] });

  await page.reload();
  await page.getByRole('radio', { name: 'Share' }).check();
  await expect(getCheckbox(page, /^Brazil/)).not.toBeChecked();
  await page.getByRole('radio', { name: 'Friends' }).check();
  await chooseFile(page, file);
  await expect(page.getByRole('alert')).toContainText('your own taste file');

  writeFileSync(testInfo.outputPath(file.name), file.buffer);
  const { stdout } = await hushpick.run(
    'recommend',
    testInfo.outputPath(file.name),
    '--with',
    SAM_TASTE_PATH,
    '--strategy',
    'fair-turns',
  );
  expect(stdout).toMatch(/Ada \d\.\d, Sam \d\.\d\n\s+(Ada|Sam)’s turn/);
});

test('tags are added on the item page, filter recommendations, and can be renamed', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await expect(getRecommendationCards(page)).toHaveCount(12);
  const [title] = await getRecommendedTitles(page);
  await getRecommendationCards(page).first().getByRole('link').click();
  await getButton(page, 'Add tags').click();
  await page.getByLabel('Your tags').fill('rainy day, with Dad');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(getButton(page, 'Tags: rainy day, with Dad')).toBeVisible();

  await showScreen(page, 'people', { tab: 'tags' });
  await expect(page.getByRole('region', { name: 'Tagged “rainy day”' })).toContainText(title);
  await expect(getList(page, 'More like these').getByRole('article')).toHaveCount(6);
  await expectAccessible(page);
  await getButton(page, 'Rename').click();
  await page.getByLabel('Tag', { exact: true }).fill('drizzle');
  await page.keyboard.press('Enter');
  await expect(getToast(page)).toContainText('renamed');

  await navigateTo(page, 'For you');
  await getButton(page, 'Filters').click();
  await page.getByRole('dialog').getByRole('searchbox').first().fill('drizzle');
  await page.keyboard.press('Enter');
  await expect.poll(() => getRecommendedTitles(page)).toEqual([title]);
});
