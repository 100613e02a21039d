// Times the Lab's evaluation on the user's own ratings in the built app, from the click to the result.
import { chromium } from '@playwright/test';
import { openAsBlob } from 'node:fs';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { decodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { readItemStats } from '../../../src/recommender/models/item-stats.ts';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { openWithLibrary } from '../../browser/support/screens.ts';
import { startStaticHost } from '../../browser/support/static-host.ts';

const TRIAL_COUNT = 3;
const LIMIT_MS = 2000;

const [file = 'public/catalogs/starter.hushpick', ratingCount = '1000'] = process.argv.slice(2);
const catalog = await decodeCatalog(await openAsBlob(file));
const ratedItems = selectTopK(readItemStats(catalog).popularity, 2 * Number(ratingCount)).filter(
  (_, index) => index % 2 === 0,
);
const feedback = Array.from(ratedItems, (item) => ({
  work: getItemMetadata(catalog, item),
  state: 'rated' as const,
  rating: 2 + (item % 7) / 2,
  date: new Date(Date.UTC(2020, 0, 1 + (item % 1000))).toISOString().slice(0, 10),
}));

const host = await startStaticHost({ catalogs: [file] });
const browser = await chromium.launch(getChromiumOptions());
const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
await openWithLibrary(page, feedback, `${host.url}#/lab`);
await page.getByText('hidden favourites').waitFor();

const trials = [];
for (let trial = 0; trial < TRIAL_COUNT; trial++) {
  await page.getByRole('radio', { name: 'User study' }).check();
  trials.push(
    await page.getByRole('radio', { name: 'Does it know me?' }).evaluate(async (radio: HTMLElement) => {
      let longestTask = 0;
      new PerformanceObserver((tasks) => {
        longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration));
      }).observe({ type: 'longtask' });
      const start = performance.now();
      radio.click();
      while (!document.body.textContent.includes('hidden favourites')) await new Promise(requestAnimationFrame);
      const milliseconds = Math.round(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 300));
      return { milliseconds, longestTask };
    }),
  );
}
await browser.close();
await host.stop();

console.log(`${catalog.info.name}, ${catalog.info.itemCount} items, ${feedback.length} ratings`);
console.table(trials);
process.exitCode = trials.every(({ milliseconds }) => milliseconds <= LIMIT_MS) ? 0 : 1;
