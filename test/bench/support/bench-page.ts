import type { Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { build } from 'vite';
import { startLocalServer } from '../../browser/support/local-server.ts';
import { withAttachedChromium } from './attached-chromium.ts';

/**
 * Bundles the page in `root` and opens it in a new Chromium, with shared memory. `fallbackHandler` serves any other
 * path.
 */
export async function withBenchPage<Result>(
  root: URL,
  callback: (page: Page) => Promise<Result>,
  fallbackHandler: RequestListener = (_, response) => response.writeHead(404).end(),
): Promise<Result> {
  const outDir = mkdtempSync(join(tmpdir(), 'hushpick-page-'));
  await build({
    root: fileURLToPath(root),
    configFile: false,
    logLevel: 'warn',
    worker: { format: 'iife' },
    build: { outDir, emptyOutDir: true, minify: false, target: 'es2023', assetsInlineLimit: 0 },
  });
  const serveStatic = sirv(outDir, { dev: true });
  const server = await startLocalServer((request, response) => {
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    serveStatic(request, response, () => fallbackHandler(request, response));
  });
  try {
    return await withAttachedChromium(async (browser) => {
      const page = await browser.newPage();
      await page.goto(server.origin);
      return callback(page);
    });
  } finally {
    await server.stop();
    rmSync(outDir, { recursive: true });
  }
}
