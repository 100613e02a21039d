import { chromium, type Browser } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { getChromiumOptions } from '../../browser/support/chromium.ts';

/**
 * Playwright's own launch puts Chromium in a new session, which Linux schedules separately from the benchmark and its
 * peers. A plain child process gets the same CPU share on a busy machine as they do.
 */
export async function withAttachedChromium<Result>(callback: (browser: Browser) => Promise<Result>): Promise<Result> {
  const { executablePath, args } = getChromiumOptions();
  const profileDirectory = mkdtempSync(join(tmpdir(), 'hushpick-chromium-'));
  const flags = [
    '--headless',
    '--no-sandbox',
    '--disable-background-networking',
    '--disable-renderer-backgrounding',
    '--no-first-run',
    '--remote-debugging-port=0',
    'about:blank',
  ];
  const child = spawn(executablePath, [...args, ...flags, `--user-data-dir=${profileDirectory}`], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = once(child, 'close');
  try {
    for await (const line of createInterface(child.stderr)) {
      const endpointUrl = /DevTools listening on (\S+)/.exec(line)?.[1];
      if (endpointUrl) return await callback(await chromium.connectOverCDP(endpointUrl));
    }
    throw new Error('Chromium exited before it printed its DevTools URL.');
  } finally {
    child.stderr.resume();
    child.kill();
    await closed;
    rmSync(profileDirectory, { recursive: true, maxRetries: 5 });
  }
}
