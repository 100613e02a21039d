import { launch, type Browser } from 'puppeteer-core';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { TIMEOUT_MS } from '../../browser/support/timeout.ts';
import { requireProgram, type BrowserDriver } from './driver.ts';

const COMMON_LAUNCH_OPTIONS = { timeout: TIMEOUT_MS, defaultViewport: { width: 1280, height: 800 } };

function createBrowserDriver(browser: Browser): BrowserDriver {
  return {
    async newTab() {
      // One window per tab, because a background tab is not painted.
      const page = await browser.newPage({ type: 'window' });
      page.setDefaultTimeout(TIMEOUT_MS);
      const findElement = async (xpath: string) => (await page.$(`xpath/${xpath}`))!;
      return {
        goto: (url) => page.goto(url),
        evaluate: (task, argument) => page.evaluate(task, argument),
        click: (xpath) => page.locator(`xpath/${xpath}`).click(),
        type: async (xpath, text) => (await findElement(xpath)).type(text),
        chooseFiles: async (xpath, files) => (await findElement(xpath)).uploadFile(...files),
        screenshot: async () => Buffer.from(await page.screenshot()),
      };
    },
    close: () => browser.close(),
  };
}

export async function startChromium() {
  const { executablePath, args } = getChromiumOptions();
  // `--no-sandbox` matches how Playwright launches it for the other browser tests.
  return createBrowserDriver(
    await launch({ ...COMMON_LAUNCH_OPTIONS, executablePath, args: [...args, '--no-sandbox'] }),
  );
}

export async function startFirefox() {
  const executablePath =
    process.env.HUSHPICK_FIREFOX ||
    requireProgram(['firefox-esr', 'firefox'], 'Install Firefox, or name it in HUSHPICK_FIREFOX.');
  // DNS is disabled, so no request leaves this machine.
  const extraPrefsFirefox = { 'network.dns.disabled': true };
  return createBrowserDriver(
    await launch({ ...COMMON_LAUNCH_OPTIONS, browser: 'firefox', executablePath, extraPrefsFirefox }),
  );
}
