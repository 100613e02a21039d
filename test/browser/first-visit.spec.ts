import type { Page } from '@playwright/test';
import { findLabelAttributeByRole, getLabels } from '../../src/domain/items.ts';
import { expect, test } from './fixtures.ts';
import { createFilmEntry, SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import {
  clickRating,
  getList,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
  rateBySearch,
} from './support/screens.ts';
import { writeSourceDirectory } from './support/source-directory.ts';
import { readStarterItems } from './support/starter.ts';

const getElicitationCards = (page: Page) => getList(page, 'films to rate').getByRole('article');

test('a new user rates ten films, gets recommendations with explanations and statistics, and retains them offline', async ({
  page,
  site,
}) => {
  await page.goto('./');
  await expect(getElicitationCards(page)).toHaveCount(12);
  await expect(getElicitationCards(page).first()).toContainText(/19\d\d|20\d\d/);
  await expect(page.getByText(/From the starter catalog: [\d,]+ \w+, with ratings by\s+671 people/)).toBeVisible();

  for (const { work, rating } of SCI_FI_FAN_ENTRIES) await rateBySearch(page, work.title, rating!);
  await expect(page.getByText('10 rated')).toBeVisible();
  await page.getByRole('link', { name: 'See my picks' }).click();

  await expect(getRecommendationCards(page)).toHaveCount(12);
  const titles = await getTitles(getRecommendationCards(page));
  const ratedTitles = SCI_FI_FAN_ENTRIES.map(({ work }) => work.title);
  expect(titles.filter((title) => ratedTitles.includes(title))).toEqual([]);
  const items = await readStarterItems();
  const genres = findLabelAttributeByRole(items, 'genre')!;
  const sciFiTitles = items.titles.filter((_, item) => getLabels(genres, item).includes('Sci-Fi'));
  expect(titles.filter((title) => sciFiTitles.includes(title)).length).toBeGreaterThanOrEqual(4);
  const cardTexts = await getRecommendationCards(page).allTextContents();
  const unpersonalizedTexts = cardTexts.filter((text) => !/you gave .+ stars?|your taste/.test(text));
  expect(unpersonalizedTexts.length).toBeLessThanOrEqual(3);
  for (const text of unpersonalizedTexts) expect(text).toMatch(/people who|Widely acclaimed|how widely known/);
  for (const name of ['Novelty', 'Diversity', 'Serendipity']) {
    await expect(page.getByRole('group', { name })).toContainText(/Your list.*\d.*Most popular.*\d/s);
  }

  await page.evaluate(() => navigator.serviceWorker.ready);
  await site.stop();
  await page.reload();
  await expect.poll(() => getTitles(getRecommendationCards(page))).toEqual(titles);
  await clickRating(getRecommendationCards(page).first(), 3.5);
  await expect(getToast(page)).toContainText(`Saved: 3.5 stars for ${titles[0]}`);
  await navigateTo(page, 'Your taste');
  await expect(page.getByText('From the 11 films')).toBeVisible();
  await navigateTo(page, 'Library');
  await page.getByRole('searchbox').fill('matrix');
  await expect(page.getByRole('slider', { name: 'Rate The Matrix' })).toHaveAttribute('aria-valuenow', '4.5');
});

test('a rating replaces only its own elicitation item, and undo restores it', async ({ page }) => {
  await page.goto('./');
  await expect(getElicitationCards(page)).toHaveCount(12);
  const initialTitles = await getTitles(getElicitationCards(page));
  await clickRating(getElicitationCards(page).nth(2), 5);
  await expect(getElicitationCards(page).nth(2)).not.toHaveAccessibleName(initialTitles[2]);
  expect((await getTitles(getElicitationCards(page))).toSpliced(2, 1)).toEqual(initialTitles.toSpliced(2, 1));
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => getTitles(getElicitationCards(page))).toEqual(initialTitles);
});

test('not-seen items are persisted, excluded from the library, and can be reset', async ({ page }) => {
  await page.goto('./');
  await expect(getElicitationCards(page)).toHaveCount(12);
  const initialTitles = await getTitles(getElicitationCards(page));
  await expect(getElicitationCards(page).first().getByRole('button')).toHaveText(["Haven't seen it", 'Save']);
  await page.getByRole('button', { name: `Haven't seen it: ${initialTitles[0]}` }).dblclick();
  await expect(getElicitationCards(page).first()).not.toHaveAccessibleName(initialTitles[0]);
  await page.getByRole('button', { name: "I haven't seen any of these" }).click();
  await expect(getToast(page)).toContainText('those 12 films');

  await page.reload();
  await expect(getElicitationCards(page)).toHaveCount(12);
  expect((await getTitles(getElicitationCards(page))).filter((title) => initialTitles.includes(title))).toEqual([]);
  await navigateTo(page, 'Library');
  await expect(page.getByText('Your library is empty')).toBeVisible();

  await page.goto('./#/settings');
  await expect(page.getByText("13 titles that you said you haven't seen")).toBeVisible();
  await page.getByRole('button', { name: 'Ask me again' }).click();
  await expect(getToast(page)).toContainText('asked about them again');
  await navigateTo(page, 'For you');
  await expect.poll(() => getTitles(getElicitationCards(page))).toEqual(initialTitles);
});

test('elicitation selects different items for different users', async ({ page, browser, site, originMonitor }) => {
  const context = await browser.newContext();
  originMonitor.watchContext(context);
  const users = [
    { page, entries: SCI_FI_FAN_ENTRIES },
    {
      page: await context.newPage(),
      entries: [createFilmEntry('Casablanca', 1942, 5), createFilmEntry('Vertigo', 1958, 5)],
    },
  ];
  const titlesByUser = [];
  for (const { page, entries } of users) {
    await openWithLibrary(page, entries, site.url);
    await page.getByRole('link', { name: 'Sharpen my picks' }).click();
    await expect(getElicitationCards(page)).toHaveCount(12);
    titlesByUser.push(await getTitles(getElicitationCards(page)));
  }
  await context.close();
  expect(titlesByUser[0].filter((title) => !titlesByUser[1].includes(title)).length).toBeGreaterThanOrEqual(4);
});

test('search tolerates accents, word order and typos, and reports an empty result', async ({ page }) => {
  await page.goto('./');
  const firstResult = getList(page, 'Search results').getByRole('article').first();
  for (const [query, title] of [
    ['AMÉLIE', /^Am[eé]lie/],
    ['sen to chihiro', /^Spirited Away/],
    ['shawshenk', /^The Shawshank/],
  ] as const) {
    await page.getByRole('searchbox').fill(query);
    await expect(firstResult).toHaveAccessibleName(title);
  }
  await page.getByRole('searchbox').fill('<b>qqqq</b>');
  await expect(page.getByText('Nothing found for “<b>qqqq</b>”')).toBeVisible();
});

test('an unzipped export can be dropped as a directory', async ({ page, context }) => {
  const header = 'Date,Name,Year,Letterboxd URI';
  const directory = await writeSourceDirectory({
    'ratings.csv': [`${header},Rating`, '2020-01-20,Alien,1979,https://boxd.it/a,4.5'],
    'watchlist.csv': [header, '2020-01-20,Gattaca,1997,https://boxd.it/b'],
    'deleted/diary.csv': [`${header},Rating`, '2020-01-20,Heat,1995,https://boxd.it/c,1'],
    '.DS_Store': ['\0'],
  });
  await page.goto('./');
  await page.getByRole('slider').first().waitFor();

  const devtools = await context.newCDPSession(page);
  const dispatchDragEvent = (type) =>
    devtools.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [directory], dragOperationsMask: 1 },
    });
  await dispatchDragEvent('dragEnter');
  await dispatchDragEvent('dragOver');
  await expect(page.getByText('Drop it anywhere')).toBeVisible();
  await dispatchDragEvent('drop');
  await page.getByRole('button', { name: /^Import 2/ }).click();
  await expect(page.getByRole('heading', { name: 'Saved to your library' })).toBeVisible();
  await navigateTo(page, 'Library');
  await expect(page.getByRole('radiogroup', { name: 'Show' })).toHaveText(/All\s*2\s*Diary\s*Rated\s*1\s*Saved\s*1/);
  await expect(page.getByRole('article', { name: 'Alien' })).toContainText('Horror, Sci-Fi');
});
