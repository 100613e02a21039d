import { chromium } from '@playwright/test';
import { openAsBlob } from 'node:fs';
import { decodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { waitForCatalogCache } from '../../browser/support/catalog-cache.ts';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { openWithLibrary } from '../../browser/support/screens.ts';
import { startStaticHost } from '../../browser/support/static-host.ts';
import { generateLibrary } from './generate-library.ts';
import { installStopwatch } from './stopwatch.ts';

export const STARTER_CATALOG_PATH = 'public/catalogs/starter.hushpick';
export const RECOMMENDATIONS_SELECTOR = '[aria-label="Your picks"]';

/** Opens the built app on For you, installed for offline use, with its server stopped. */
export async function openApp(file: string, ratingCount: number, getAnnotations = (_entry, _index: number) => ({})) {
  const catalog = await decodeCatalog(await openAsBlob(file));
  const host = await startStaticHost({ catalogs: [file] });
  const options = getChromiumOptions();
  // Otherwise a memory measurement waits up to 20 s for the next garbage collection.
  options.args.push('--enable-blink-features=ForceEagerMeasureMemory');
  const browser = await chromium.launch(options);
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(installStopwatch, RECOMMENDATIONS_SELECTOR);
  await page.goto(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller && document.querySelector('[role=slider]'));
  await waitForCatalogCache(page);
  const entries = generateLibrary(catalog, ratingCount).map((entry, index) => ({
    ...entry,
    ...getAnnotations(entry, index),
  }));
  await openWithLibrary(page, entries, host.url);
  await page.evaluate(() => window.stopwatch.done);
  await host.stop();
  return {
    browser,
    page,
    entries,
    name: `${catalog.info.name}, ${catalog.info.itemCount} items, ${ratingCount} ratings`,
  };
}
