import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { test as base } from '../fixtures.ts';
import { getChromiumOptions } from './chromium.ts';

/** `launchBrowser` starts a browser on a profile directory of this test, which persists after the browser exits. */
export const test = base.extend({
  launchBrowser: async ({ site, originMonitor }, use, { outputDir }) => {
    const contexts = [];
    await use(async (directoryName = 'profile') => {
      const profileDirectory = `${outputDir}/${directoryName}`;
      const options = { ...getChromiumOptions(), baseURL: site.url };
      const context = await chromium.launchPersistentContext(profileDirectory, options);
      contexts.push(context);
      originMonitor.watchContext(context);
      const devtools = await context.browser()!.newBrowserCDPSession();
      const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
      const { id: processId } = processInfo.find(({ type }) => type === 'browser')!;
      const killBrowser = async () => {
        const closed = once(context, 'close');
        process.kill(processId, 'SIGKILL');
        await closed;
      };
      return { page: context.pages()[0], killBrowser, profileDirectory };
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
