import type { Page } from '@playwright/test';
import { getLatestYear } from '../../src/domain/items.ts';
import { expect, test } from './fixtures.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import {
  clickRating,
  getList,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
} from './support/screens.ts';
import { readStarterItems } from './support/starter.ts';

const getRecommendedTitles = (page: Page) => getTitles(getRecommendationCards(page));

test.beforeEach(async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await expect(getRecommendationCards(page)).toHaveCount(12);
});

test('each feedback action removes a recommendation, and undo restores it', async ({ page }) => {
  const initial = await getRecommendedTitles(page);
  for (const name of ['Seen it', 'Save for later', 'Not interested']) {
    await page.getByRole('button', { name: `${name}: ${initial[0]}` }).click();
    await expect.poll(() => getRecommendedTitles(page)).not.toContain(initial[0]);
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(() => getRecommendedTitles(page)).toEqual(initial);
  }
  await page.getByRole('button', { name: `Not interested: ${initial[0]}` }).click();
  await expect(getToast(page)).toContainText('will not be offered again');
  await page.reload();
  await expect(getRecommendationCards(page)).toHaveCount(12);
  expect(await getRecommendedTitles(page)).not.toContain(initial[0]);
});

test('a rating that fails to be stored is not reported as saved', async ({ page }) => {
  const initial = await getRecommendedTitles(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await clickRating(getRecommendationCards(page).first(), 4);
  await expect(getToast(page)).toBeVisible();
  await expect(getToast(page)).not.toContainText('Saved');
  await expect(getRecommendationCards(page).first().getByRole('slider')).toHaveAttribute('aria-valuetext', 'Not rated');
  expect(await getRecommendedTitles(page)).toEqual(initial);
});

test('rating and undo work by keyboard, and focus is preserved when a card is removed', async ({ page }) => {
  const initial = await getRecommendedTitles(page);
  await getRecommendationCards(page).nth(1).getByRole('link').focus();
  for (const key of ['Tab', 'End', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await expect(getToast(page)).toContainText(`4.5 stars for ${initial[1]}`);
  await expect.poll(() => getRecommendedTitles(page)).not.toContain(initial[1]);
  await expect(getRecommendationCards(page).nth(1).getByRole('slider')).toBeFocused();
  await page.keyboard.press('Control+z');
  await expect.poll(() => getRecommendedTitles(page)).toEqual(initial);
  await expect(getRecommendationCards(page).locator(':focus')).toHaveRole('slider');

  await page.keyboard.press('/');
  await expect(page.getByRole('searchbox')).toBeFocused();
});

test('a double click does not rate the replacement recommendation', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const [firstTitle] = await getRecommendedTitles(page);
  await clickRating(getRecommendationCards(page).first(), 4);
  await expect.poll(() => getRecommendedTitles(page)).not.toContain(firstTitle);
  await getRecommendationCards(page).first().getByRole('slider').dispatchEvent('click', { detail: 2 });
  await navigateTo(page, 'Library');
  await expect(page.getByRole('radio', { name: 'All 11' })).toBeVisible();
});

test('the rerank sliders reorder the list, change its statistics and are persisted', async ({ page }) => {
  const getStatistic = async (name: string) => {
    const text = await page.getByRole('group', { name }).getByRole('definition').first().innerText();
    return parseFloat(text.replace('1 in ', ''));
  };
  for (const [sliderName, name] of [
    ['Familiar to adventurous', 'Novelty'],
    ['Focused to varied', 'Diversity'],
  ]) {
    const initial = await getStatistic(name);
    await page.getByRole('slider', { name: sliderName }).press('End');
    await expect.poll(() => getStatistic(name)).toBeGreaterThan(initial);
  }
  // Writes are stored in order, so this confirmation implies that the slider values are stored too.
  await page
    .getByRole('button', { name: /^Seen it/ })
    .first()
    .click();
  await expect(getToast(page)).toBeVisible();
  await page.reload();
  await expect(page.getByRole('slider', { name: 'Focused to varied' })).toHaveValue('1');
});

test('a recommendation shows its prediction and explanation, and a rating can be excluded and included again', async ({
  page,
}) => {
  const initial = await getRecommendedTitles(page);
  await expect(getRecommendationCards(page).first()).toContainText(
    /Predicted \d\.\d.*\((confident|likely|uncertain)\)/s,
  );
  const explanationButton = page.getByRole('button', { name: `Why ${initial[0]}?` });
  await explanationButton.click();
  const dialog = page.getByRole('dialog');
  const excludeButton = dialog.getByRole('button', { name: "Don't use this rating" }).first();
  const sourceTitle = (await excludeButton.getAttribute('aria-label'))!.replace(/^.*?: /, '');
  await excludeButton.click();
  await expect(dialog.getByText(`You gave ${sourceTitle}`)).toHaveCount(0);
  await expect(dialog.getByRole('button', { name: 'Undo' })).toBeVisible();
  await expect(getList(page, 'Your picks')).not.toContainText(`you gave ${sourceTitle}`);
  expect(await getRecommendedTitles(page)).not.toContain(sourceTitle);

  await dialog.getByRole('button', { name: `Use it again: ${sourceTitle}` }).click();
  await expect(dialog.getByText(`You gave ${sourceTitle}`)).toBeVisible();
  await page.keyboard.press('Escape');
  await expect.poll(() => getRecommendedTitles(page)).toEqual(initial);
  await expect(getRecommendationCards(page).locator(':focus')).toHaveAccessibleName(/^Why /);
});

test('the random choice dialog samples the list without replacement', async ({ page }) => {
  const listedTitles = await getRecommendedTitles(page);
  await page.getByRole('button', { name: 'Pick one for me' }).click();
  const sampledTitles = [];
  for (let drawIndex = 0; drawIndex < listedTitles.length; drawIndex++) {
    sampledTitles.push(await page.getByRole('dialog').locator('.cover-art .title').textContent());
    await page.getByRole('button', { name: 'Another', exact: true }).click();
  }
  expect(sampledTitles.toSorted()).toEqual(listedTitles.toSorted());
  await page.getByRole('link', { name: 'Take a look' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(sampledTitles[0]!);
});

test('more recommendations and new releases are listed, and Back restores the scroll position', async ({ page }) => {
  const latestYear = getLatestYear(await readStarterItems());
  const recentYears = RegExp(` (${[0, 1, 2, 3].map((age) => latestYear - age).join('|')}) `);
  await expect(getList(page, 'New for you').getByRole('article')).toHaveText(Array(4).fill(recentYears));
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect(getRecommendationCards(page)).toHaveCount(24);
  await getRecommendationCards(page).last().getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'More like this' })).toBeVisible();
  await page.goBack();
  await expect(getRecommendationCards(page).nth(23)).toBeInViewport();
});

test('the model and theme settings are applied and persisted', async ({ page }) => {
  const initial = await getRecommendedTitles(page);
  await navigateTo(page, 'More');
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('radio', { name: 'Dark' }).check();
  await page.getByText('Choose the model').click();
  await page.getByRole('radio', { name: 'popularity' }).check();
  await expect(getToast(page)).toContainText('popularity');
  await page.reload();
  await navigateTo(page, 'For you');
  await expect(getRecommendationCards(page).first()).toContainText('people who rated it');
  expect(await getRecommendedTitles(page)).not.toEqual(initial);
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
