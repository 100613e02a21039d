import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from './fixtures.ts';
import { APP_DIRECTORY } from './support/static-host.ts';

for (const [screen, state] of [
  ['a first visit', {}],
  ['the recommendations screen', { welcome: false }],
] as const) {
  test(`${screen} loads at most 100 kB of gzipped JavaScript, excluding workers`, async ({ page }) => {
    const scriptUrls: string[] = [];
    // Worker scripts are fetched as data, and the service worker's requests are not attributed to the page.
    page.on('request', (request) => {
      if (request.resourceType() === 'script' && request.url().startsWith('http')) scriptUrls.push(request.url());
    });
    await page.addInitScript((state) => {
      sessionStorage.setItem('hushpick-screen/0', JSON.stringify(state ?? {}));
      history.replaceState('0', '');
    }, state);
    await page.goto('./', { waitUntil: 'networkidle' });
    await expect(page.getByRole('article').first()).toBeVisible();

    let byteCount = 0;
    for (const url of new Set(scriptUrls))
      byteCount += gzipSync(await readFile(APP_DIRECTORY + new URL(url).pathname)).length;
    console.log(`${screen}: ${(byteCount / 1000).toFixed(1)} kB of gzipped JavaScript in ${scriptUrls.length} files`);
    expect(byteCount).toBeGreaterThan(10_000);
    expect(byteCount).toBeLessThanOrEqual(100_000);
  });
}
