import type { Page } from '@playwright/test';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createTemporalDatasetFiles } from '../support/temporal-dataset.ts';
import { expect, test } from './fixtures.ts';
import { createFilmEntry, SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { captureDownload, getButton, readStoredRows, restoreBackup } from './support/profile-data.ts';
import {
  expectAccessible,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
} from './support/screens.ts';

const getRecommendedTitles = (page: Page) => getTitles(getRecommendationCards(page));
const countRecommendationsWithText = (page: Page, text: RegExp) =>
  getRecommendationCards(page).filter({ hasText: text }).count();
const createCartoonEntries = (getOverrides = (_index: number) => ({})) =>
  Object.entries({
    'Toy Story': 1995,
    'Finding Nemo': 2003,
    'Monsters, Inc.': 2001,
    Shrek: 2001,
    "A Bug's Life": 1998,
  }).map(([title, year], index) => createFilmEntry(title, year, 5, getOverrides(index)));

async function openFeedbackDetails(page: Page, title: string) {
  await navigateTo(page, 'Library');
  await page.getByRole('heading', { level: 1, name: /library/i }).waitFor();
  await page.getByRole('link', { name: title }).click();
  await getButton(page, /^Say more/).click();
}

async function setContextOption(
  page: Page,
  selectOption: () => Promise<unknown>,
  { control = 'Occasion', checkAccessibility = true } = {},
) {
  await getButton(page, control).click();
  await selectOption();
  await expect(getButton(page, control)).toHaveAttribute('aria-pressed', 'true');
  if (checkAccessibility) await expectAccessible(page);
  await getButton(page, 'Done').click();
}

async function serveTemporalCatalog(hushpick) {
  const directory = test.info().outputPath('town');
  await mkdir(directory, { recursive: true });
  for (const [name, text] of Object.entries(createTemporalDatasetFiles())) await writeFile(join(directory, name), text);
  const catalog = await hushpick.build([directory]);
  return { catalog, url: await hushpick.serve('--catalog', catalog) };
}

test('an item is tagged with an occasion, and recommendations are requested for that occasion', async ({ page }) => {
  await openWithLibrary(page, [
    ...SCI_FI_FAN_ENTRIES,
    ...createCartoonEntries((index) => (index > 0 ? { occasions: ['With children'] } : {})),
  ]);
  await expect(getRecommendationCards(page)).toHaveCount(12);
  await expect(getButton(page, 'People like me')).toBeHidden();
  const initialTitles = await getRecommendedTitles(page);

  await openFeedbackDetails(page, 'Toy Story');
  await getButton(page, 'With children').click();
  await expect(getButton(page, 'With children')).toHaveAttribute('aria-pressed', 'true');
  await page.getByLabel('An occasion of your own').fill('<b>Rainy</b> Sunday');
  await page.keyboard.press('Enter');
  await expect(getButton(page, '<b>Rainy</b> Sunday')).toHaveAttribute('aria-pressed', 'true');
  await expectAccessible(page);
  await getButton(page, 'Done').click();

  await navigateTo(page, 'For you');
  await expect.poll(() => getRecommendedTitles(page)).toEqual(initialTitles);
  const baseline = await countRecommendationsWithText(page, /With children/);
  await setContextOption(page, () => page.getByLabel('What is the occasion?').selectOption('With children (5 marked)'));
  await expect.poll(() => countRecommendationsWithText(page, /With children/)).toBeGreaterThan(baseline + 3);
  await expectAccessible(page);
  await page.reload();
  await getButton(page, 'Remove With children').click();
  await expect.poll(() => getRecommendedTitles(page)).toEqual(initialTitles);
});

test('the recency slider shifts the list toward recent ratings', async ({ page }) => {
  const imported = SCI_FI_FAN_ENTRIES.map((feedback) => ({ ...feedback, date: '2024-06-01' }));
  await openWithLibrary(page, [...imported, ...createCartoonEntries((index) => ({ date: `2024-0${index + 1}-01` }))]);
  await expect(getRecommendationCards(page)).toHaveCount(12);
  const countCartoonExplanations = () =>
    countRecommendationsWithText(page, /gave (Toy Story|Finding Nemo|Monsters|Shrek|A Bug)/);
  const baseline = await countCartoonExplanations();
  await setContextOption(page, async () => {
    await expect(page.getByText('Goes by the dates of 5 titles')).toBeVisible();
    await page.getByLabel('Lifelong to recent taste').press('End');
  });
  await expect.poll(countCartoonExplanations).toBeGreaterThan(baseline);
});

test('aspect ratings are stored, aggregated and used in recommendations', async ({ page }) => {
  const aspectRatings = { aspects: { story: 5, acting: 4, visuals: 2 } };
  await openWithLibrary(page, [...SCI_FI_FAN_ENTRIES.slice(0, 2), ...createCartoonEntries(() => aspectRatings)]);
  for (const title of ['Alien', 'Blade Runner']) {
    await openFeedbackDetails(page, title);
    await page.getByRole('slider', { name: 'Rate its visuals' }).press('5');
    await expect(getToast(page)).toContainText('5 stars for its visuals');
    await expect(page.getByText(/what counts for you is\s+story [5-9]\d%/)).toBeVisible();
    if (title === 'Alien') await expectAccessible(page);
    await getButton(page, 'Done').click();
  }

  await navigateTo(page, 'For you');
  await setContextOption(page, () => page.getByLabel('Strong in').selectOption('Visuals (7 rated)'));
  await expect
    .poll(() => countRecommendationsWithText(page, /gave (Alien|Blade Runner) 5 stars for its visuals/))
    .toBeGreaterThan(3);
});

test('the seasonal context follows the current date, and trending items can be requested', async ({
  page,
  hushpick,
}) => {
  const { url } = await serveTemporalCatalog(hushpick);
  await page.clock.setFixedTime(new Date(2030, 11, 10));
  await openWithLibrary(
    page,
    [1, 5, 9, 0, 4, 8].map((filmIndex) => createFilmEntry(`No. ${filmIndex}`, 1990, 5)),
    url,
  );
  await expect(getRecommendationCards(page)).toHaveCount(12);
  for (const sliderName of ['Familiar to adventurous', 'Focused to varied'])
    await page.getByLabel(sliderName).press('Home');
  await expect
    .poll(async () => (await readStoredRows(page)).records.find(({ type }) => type === 'dials')?.value)
    .toEqual({ novelty: 0, diversity: 0 });
  await page.reload();
  await expect(getRecommendationCards(page)).toHaveCount(12);
  const baseline = await getRecommendedTitles(page);
  expect(baseline.join()).not.toMatch(/Sleigh|No\. 60/);
  await setContextOption(page, () => page.getByLabel('In season').selectOption('Whichever month it is'));
  await expect.poll(() => countRecommendationsWithText(page, /Sleigh/)).toBeGreaterThan(0);

  await page.clock.setFixedTime(new Date(2031, 5, 10));
  await page.reload();
  await expect(page.getByText(/In season in June.*nothing to go on/)).toBeVisible();
  await expect.poll(() => getRecommendedTitles(page)).toEqual(baseline);

  await setContextOption(page, () => page.getByLabel('Rising or fading').selectOption({ index: 1 }), {
    checkAccessibility: false,
  });
  await expect.poll(() => getRecommendedTitles(page)).toContain('No. 60');
});

test('a new user selects a demographic group, is not prompted after enough ratings, and can delete it', async ({
  page,
  hushpick,
}) => {
  const { catalog, url } = await serveTemporalCatalog(hushpick);
  await page.goto(url);
  await page.getByRole('link', { name: 'Skip for now' }).click();
  await setContextOption(page, () => page.getByLabel('Age').selectOption('56 or over'), { control: 'People like me' });
  await expect.poll(() => countRecommendationsWithText(page, /in your group \(age: 56 or over\)/)).toBeGreaterThan(8);

  const flags = [
    '--catalog',
    catalog,
    '--model',
    'demographic',
    '--rater-group',
    'age=70',
    '--diversity',
    '0',
    '--json',
  ];
  const { items } = JSON.parse((await hushpick.run('recommend', ...flags)).stdout);
  expect(new Set(items.flatMap(({ attributes }) => attributes.genres))).toEqual(new Set(['Western', 'Musical']));

  await openWithLibrary(
    page,
    Array.from({ length: 20 }, (_, filmIndex) => createFilmEntry(`No. ${filmIndex}`, 1990, 4)),
    url,
  );
  await expect(getRecommendationCards(page)).toHaveCount(12);
  await expect(getButton(page, 'People like me')).toBeHidden();
  expect(await countRecommendationsWithText(page, /in your group/)).toBe(0);
  await page.goto(`${url}#/settings`);
  await getButton(page, 'Forget this').click();
  await expect(page.getByText('You said: 56 or over')).toBeHidden();
  expect(JSON.stringify(await readStoredRows(page))).not.toContain('56 or over');
});

test('a backup transfers occasions, aspect ratings, context settings and groups to another device', async ({
  page,
  browser,
  hushpick,
  originMonitor,
}) => {
  const { url } = await serveTemporalCatalog(hushpick);
  await openWithLibrary(
    page,
    [createFilmEntry('No. 1', 1990, 5, { occasions: ['Alone'], aspects: { story: 4.5 } })],
    url,
  );
  await getButton(page, 'People like me').click();
  await page.getByLabel('Age').selectOption('18 to 24');
  await getButton(page, 'Done').click();
  await getButton(page, 'Occasion').click();
  await page.getByLabel('What is the occasion?').selectOption({ index: 1 });
  await page.getByLabel('Strong in').selectOption({ index: 1 });
  await page.getByLabel('In season').selectOption('December');
  await getButton(page, 'Done').click();
  await expect.poll(() => countRecommendationsWithText(page, /Sleigh/)).toBeGreaterThan(0);
  const initialTitles = await getRecommendedTitles(page);
  await page.goto(`${url}#/backup`);
  const file = await captureDownload(page, () => getButton(page, 'Back up now').click());

  const context = await browser.newContext({ baseURL: url });
  originMonitor.watchContext(context);
  const otherPage = await context.newPage();
  await restoreBackup(otherPage, file);
  await navigateTo(otherPage, 'For you');
  await expect.poll(() => getRecommendedTitles(otherPage)).toEqual(initialTitles);
  await expect(otherPage.getByRole('list', { name: 'Occasion' }).getByRole('listitem')).toHaveText([
    /Alone/,
    /December/,
    /story/,
  ]);
  await expect(getButton(otherPage, 'People like me')).toHaveAttribute('aria-pressed', 'true');
  await context.close();
});
