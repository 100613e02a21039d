import { expect, type Page } from '@playwright/test';

export const getRecommendationCards = (page: Page) =>
  page.getByRole('list', { name: 'Your picks' }).getByRole('article');

/** Navigates within the app, without a reload. */
export async function showScreen(page: Page, path: string, state = {}) {
  await page.evaluate(
    ([hash, state]) => {
      const screenId = `${Date.now()}-${Math.random()}`;
      sessionStorage.setItem(`hushpick-screen/${screenId}`, JSON.stringify(state ?? {}));
      history.pushState(screenId, '', hash);
      dispatchEvent(new PopStateEvent('popstate'));
    },
    [`#/${path}`, state] as const,
  );
}

export async function expectRecommendations(page: Page) {
  await showScreen(page, '', { welcome: false });
  await expect(getRecommendationCards(page).first()).toBeVisible();
}

/** Rates the first recommendation 5, and returns its title. */
export async function rateFirstRecommendation(page: Page) {
  await expectRecommendations(page);
  const title = (await getRecommendationCards(page).first().getAttribute('aria-label'))!;
  await page
    .getByRole('slider', { name: `Rate ${title}`, exact: true })
    .first()
    .press('5');
  await expect(page.getByText(`Saved: 5 stars for ${title}`)).toBeVisible();
  return title;
}

export async function expectRated(page: Page, title: string) {
  await showScreen(page, 'library');
  await expect(page.getByRole('slider', { name: `Rate ${title}`, exact: true })).toHaveAttribute('aria-valuenow', '5');
}

export const getCatalogCard = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export async function expectActiveCatalog(page: Page, name: string) {
  if (!page.url().endsWith('#/catalogs')) await showScreen(page, 'catalogs');
  await expect(getCatalogCard(page, name).getByText('In use')).toBeVisible();
}

export async function buildCatalogInApp(page: Page, files) {
  await page.locator('input[type=file]').setInputFiles(files);
  await page.getByRole('button', { name: 'Build the catalog' }).click();
}

export async function waitUntilOfflineReady(page: Page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
}
