// Times an import in the built app, from file selection to the preview, and the rejection of files that exceed the
// limits.
import { chromium } from '@playwright/test';
import { openAsBlob } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { decodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { Random } from '../../../src/math/random.ts';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { startStaticHost } from '../../browser/support/static-host.ts';
import { formatSampleCsv } from '../../unit/formats/exports/samples.ts';
import { createZip } from '../../unit/formats/files/helpers.ts';

const MAX_MS_PER_ROW = 2000 / 5000;

const [file = 'public/catalogs/starter.hushpick'] = process.argv.slice(2);
const catalog = await decodeCatalog(await openAsBlob(file));
const order = new Random(1).createPermutation(catalog.items.ids.length);

/**
 * Letterboxd exports have no ids, so every row is matched by title. 20% are not in the catalog, which is the slowest
 * case.
 */
function generateLetterboxdCsv(rowCount: number) {
  const rows = Array.from({ length: rowCount }, (_, index) => {
    const [work, other] = [index, index + 1].map((position) =>
      getItemMetadata(catalog, order[position % order.length]),
    );
    const title =
      index % 5 === 0 || index >= order.length
        ? `${work.title} of ${other.title.split(' ').at(-1)} ${index}`
        : work.title;
    return [
      '2024-01-31',
      title,
      `${work.year ?? ''}`,
      `https://boxd.it/${index.toString(36)}`,
      `${1 + (index % 9) / 2}`,
    ];
  });
  return formatSampleCsv([['Date', 'Name', 'Year', 'Letterboxd URI', 'Rating'], ...rows]);
}

const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
const host = await startStaticHost({ catalogs: [file] });
const browser = await chromium.launch(getChromiumOptions());

/** Measures in a new browser profile, after the catalog has opened. */
async function measureImport(name: string, content: string | Uint8Array) {
  await writeFile(join(directory, name), content);
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(host.url);
  await page.getByRole('article').first().waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.goto(`${host.url}#/import`);
  const input = page.getByLabel('Drop your export here');
  const timing = await input.evaluateHandle((element) => ({
    done: new Promise<{ ms: number; longestTaskMs: number; resultText: string }>((resolve) => {
      let [start, longestTaskMs] = [NaN, 0];
      element.addEventListener('change', () => (start = performance.now()), { capture: true });
      new PerformanceObserver((list) => {
        for (const { duration } of list.getEntries()) longestTaskMs = Math.max(longestTaskMs, duration);
      }).observe({ type: 'longtask' });
      new MutationObserver((_, observer) => {
        const resultElement =
          document.querySelector('main [role=alert]') ??
          (document.querySelector('main table') && document.querySelector('main [role=radiogroup]'));
        if (!resultElement) return;
        observer.disconnect();
        const ms = performance.now() - start;
        setTimeout(
          () => resolve({ ms, longestTaskMs, resultText: resultElement.textContent.replace(/\s+/g, ' ').trim() }),
          200,
        );
      }).observe(document.body, { childList: true, subtree: true });
    }),
  }));
  await input.setInputFiles(join(directory, name));
  const { ms, longestTaskMs, resultText } = await timing.evaluate(({ done }) => done);
  const longTaskSummary =
    longestTaskMs > 0 ? `longest task on the page ${longestTaskMs.toFixed(0)} ms` : 'no task on the page over 50 ms';
  console.log(`${name}: ${ms.toFixed(0)} ms, ${longTaskSummary}. ${resultText}`);
  await page.close();
  return ms;
}

console.log(`${catalog.info.name}, ${catalog.info.itemCount} items`);
for (const rowCount of [5000, 50_000]) {
  if ((await measureImport(`${rowCount}-rows.csv`, generateLetterboxdCsv(rowCount))) > rowCount * MAX_MS_PER_ROW)
    process.exitCode = 1;
}
await measureImport('oversized.csv', new Uint8Array(70e6).fill(97));
await measureImport('bomb.zip', await createZip({ 'ratings.csv': 'a'.repeat(60e6) }));
await browser.close();
await host.stop();
await rm(directory, { recursive: true });
