// Enters 1,000 consecutive ratings in the built app, and measures the memory of the page and its workers after garbage
// collection.
import { openApp, RECOMMENDATIONS_SELECTOR, STARTER_CATALOG_PATH } from '../support/open-app.ts';
import { pressKey, timeInteraction } from '../support/stopwatch.ts';

declare global {
  interface Performance {
    measureUserAgentSpecificMemory(): Promise<{
      bytes: number;
      breakdown: { bytes: number; attribution: { scope: string }[] }[];
    }>;
  }
}

const RATING_COUNT = 1000;
const MEASUREMENT_INTERVAL = 200;
/**
 * Growth from the first measurement, when the code is already compiled, to the last. The stored ratings account for
 * some of it.
 */
const MAX_GROWTH_RATIO = 0.1;

const { browser, page, name } = await openApp(process.argv[2] ?? STARTER_CATALOG_PATH, 10);
const devtools = await page.context().newCDPSession(page);

console.log(name);
const sizes = [];
for (let ratingCount = 1; ratingCount <= RATING_COUNT; ratingCount++) {
  await timeInteraction(page, RECOMMENDATIONS_SELECTOR, () =>
    pressKey(page, `${RECOMMENDATIONS_SELECTOR} [role=slider]`, String(2 + (ratingCount % 4))),
  );
  if (ratingCount % MEASUREMENT_INTERVAL > 0) continue;
  await page.waitForTimeout(500);
  await devtools.send('HeapProfiler.collectGarbage');
  const { bytes, breakdown } = await page.evaluate(() => performance.measureUserAgentSpecificMemory());
  const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  const pageBytes = breakdown
    .filter(({ attribution }) => attribution[0]?.scope === 'Window')
    .reduce((sum, part) => sum + part.bytes, 0);
  console.log(
    `${ratingCount} more: ${(bytes / 1e6).toFixed(1)} MB (the page ${(pageBytes / 1e6).toFixed(1)}), ${nodes} DOM nodes, ${jsEventListeners} listeners`,
  );
  sizes.push(bytes);
}
await browser.close();
process.exitCode = sizes.at(-1) <= sizes[0] * (1 + MAX_GROWTH_RATIO) ? 0 : 1;
