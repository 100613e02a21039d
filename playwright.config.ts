import { defineConfig } from '@playwright/test';
import { getChromiumOptions } from './test/browser/support/chromium.ts';
import { TIMEOUT_MS } from './test/browser/support/timeout.ts';

export default defineConfig({
  testDir: 'test/browser',
  // Each test has its own servers and browser storage.
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 5 * TIMEOUT_MS,
  expect: { timeout: TIMEOUT_MS },
  reporter: 'list',
  use: { launchOptions: getChromiumOptions(), actionTimeout: TIMEOUT_MS, screenshot: 'only-on-failure' },
});
