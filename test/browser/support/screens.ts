import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';
import type { ItemMetadata } from '../../../src/domain/items.ts';
import { DEFAULT_PROFILE, type Feedback } from '../../../src/domain/profile.ts';
import { getMetadataKey } from '../../../src/profile/identity.ts';
import { migrateEntry } from '../../../src/profile/migrate-v1.ts';
import { createEnvelope, getEnvelopeKey } from '../../../src/storage/envelope.ts';
import { PROFILE_DATABASE } from '../../../src/storage/profile-schema.ts';

export const getList = (page: Page, name: string) => page.getByRole('list', { name, exact: true });
export const getRecommendationCards = (page: Page) => getList(page, 'Your picks').getByRole('article');
export const getToast = (page: Page) => page.getByRole('status', { name: 'Latest change' }).filter({ hasText: /./ });

export const getTitles = (articles: Locator) =>
  articles.evaluateAll((elements) => elements.map((article) => article.getAttribute('aria-label')!));

export const navigateTo = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }).click();

/** Clicks the slider of `item` at the position of `rating`, in steps of 0.5. */
export async function clickRating(item: Locator, rating: number) {
  const slider = item.getByRole('slider');
  const { width, height } = (await slider.boundingBox())!;
  await slider.click({ position: { x: (width * (rating - 0.25)) / 5, y: height / 2 } });
}

/** Requires a screen that has the catalog search box. */
export async function searchTitle(page: Page, title: string) {
  await page.getByRole('searchbox').fill(title);
  return getList(page, 'Search results').getByRole('article', { name: title, exact: true }).first();
}

export async function rateBySearch(page: Page, title: string, rating: number) {
  await clickRating(await searchTitle(page, title), rating);
  await expect(getToast(page)).toContainText(`for ${title}`);
}

/** Writes `feedbackList` directly to IndexedDB as entries, and reloads the app. */
export async function openWithLibrary(page: Page, feedbackList: (Feedback & { work: ItemMetadata })[], url = './') {
  await page.goto(url);
  await page.getByRole('heading', { level: 1 }).waitFor();
  const entries = feedbackList.map((feedback, index) => {
    const header = { id: getMetadataKey(feedback.work), profileId: DEFAULT_PROFILE.id, editedAt: index + 1 };
    const row = migrateEntry({ ...header, ...feedback });
    return createEnvelope(getEnvelopeKey('entries', row), row);
  });
  await page.evaluate(
    async ([name, json]) => {
      const openRequest = indexedDB.open(name);
      await new Promise((resolve) => openRequest.addEventListener('success', resolve));
      const transaction = openRequest.result.transaction('entries', 'readwrite');
      for (const entry of JSON.parse(json)) transaction.objectStore('entries').put(entry);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      // Discards the screen state, which would keep the welcome screen open.
      sessionStorage.clear();
    },
    [PROFILE_DATABASE, JSON.stringify(entries)],
  );
  await page.reload();
}

/** Asserts that there are no axe violations in either theme, and no horizontal overflow at a width of 340 px. */
export async function expectAccessible(page: Page) {
  const originalViewport = page.viewportSize()!;
  for (const [colorScheme, viewport] of [
    ['light', originalViewport],
    ['dark', { width: 340, height: 700 }],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize(viewport);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join('\n')}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize(originalViewport);
}
