import { writeFile } from 'node:fs/promises';
import { test as base } from '../browser/fixtures.ts';
import { startChromium, startFirefox } from './drivers/puppeteer.ts';
import { startWebKit } from './drivers/webkit.ts';
import { Tab } from './tab.ts';

const BROWSER_LAUNCHERS = { chromium: startChromium, firefox: startFirefox, webkit: startWebKit };

export const test = base.extend<{ openTab: (url: string) => Promise<Tab> }>({
  /**
   * Opens a tab in this project's browser, which has a new profile for each test. The browser closes before the hosts
   * stop.
   */
  openTab: async ({ createHost: _ }, use, testInfo) => {
    const browser = await BROWSER_LAUNCHERS[testInfo.project.name]();
    const tabs: Tab[] = [];
    await use(async (url) => {
      const tab = new Tab(await browser.newTab());
      tabs.push(tab);
      await tab.driver.goto(url);
      return tab;
    });
    try {
      for (const [index, { driver }] of (testInfo.status === 'passed' ? [] : tabs).entries()) {
        await writeFile(testInfo.outputPath(`tab-${index + 1}.png`), await driver.screenshot());
      }
    } finally {
      await browser.close();
    }
  },
});

export { expect } from '@playwright/test';
