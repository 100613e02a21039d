import { defineConfig } from '@playwright/test';
import { TIMEOUT_MS } from '../browser/support/timeout.ts';

// Playwright is only the test runner here. The browsers are the system's, not its patched builds: see drivers/.
export default defineConfig({
  outputDir: '../../test-results/cross-browser',
  workers: 1,
  timeout: 10 * TIMEOUT_MS,
  expect: { timeout: TIMEOUT_MS },
  reporter: 'list',
  projects: [{ name: 'chromium' }, { name: 'firefox' }, { name: 'webkit' }],
});
