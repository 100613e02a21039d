import { expect } from '@playwright/test';
import type { TabDriver } from './drivers/driver.ts';

const UNRATED_XPATH = '//*[@role="slider"][@aria-valuetext="Not rated"]';
const RECOMMENDATIONS_XPATH = '//*[@aria-label="Your picks"]//article';

/** A page object for a tab of any browser. Every action waits for its element. */
export class Tab {
  constructor(readonly driver: TabDriver) {}

  /** Returns the `aria-label` of each element that matches `xpath`, or an empty array while the page is loading. */
  getLabels(xpath: string) {
    const queryLabels = (xpath: string) => {
      const snapshot = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: snapshot.snapshotLength }, (_, index) =>
        snapshot.snapshotItem(index).getAttribute('aria-label'),
      );
    };
    return this.driver.evaluate(queryLabels, xpath).catch(() => []) as Promise<string[]>;
  }

  async waitForElement(xpath: string) {
    await expect.poll(() => this.getLabels(xpath), xpath).not.toEqual([]);
    return xpath;
  }

  async expectText(text: string) {
    await expect.poll(() => this.driver.evaluate(() => document.body.innerText).catch(String)).toContain(text);
  }

  async waitUntil(predicate: () => unknown) {
    await expect.poll(() => this.driver.evaluate(predicate).catch(String), String(predicate)).toBe(true);
  }

  /** Waits for the page load that `trigger` causes. */
  async waitForPageLoad(trigger: () => Promise<unknown>) {
    await this.driver.evaluate(() => void Object.assign(window, { isOldPage: true }));
    await trigger();
    await this.waitUntil(() => !('isOldPage' in window) && document.querySelector('h1') !== null);
  }

  reload() {
    return this.waitForPageLoad(() => this.driver.evaluate(() => void setTimeout(() => location.reload())));
  }

  async showScreen(screen: string, heading: string) {
    await this.driver.evaluate((screen) => void (location.hash = `#/${screen}`), screen);
    await this.waitForElement(`//h1[contains(., "${heading}")]`);
  }

  async clickControl(name: string) {
    const xpath = `//*[self::button or self::a][not(@disabled)][starts-with(normalize-space(), "${name}")]`;
    await this.driver.click(await this.waitForElement(xpath));
  }

  async typeText(xpath: string, text: string) {
    await this.driver.type(await this.waitForElement(xpath), text);
  }

  async chooseFiles(files: string[]) {
    await this.driver.chooseFiles(await this.waitForElement('//input[@type="file"]'), files);
  }

  /** Rates the first unrated item on the screen, and returns its title. */
  async rateNextItem(rating: number) {
    const [label] = await this.getLabels(await this.waitForElement(UNRATED_XPATH));
    await this.typeText(`//*[@aria-label="${label}"]`, String(rating));
    const title = label.replace('Rate ', '');
    await this.expectText(`Saved: ${rating} stars for ${title}`);
    await expect.poll(() => this.getLabels(UNRATED_XPATH)).not.toContain(label);
    return title;
  }

  async getRecommendedTitles() {
    return this.getLabels(await this.waitForElement(RECOMMENDATIONS_XPATH));
  }

  async expectRating(title: string, rating: number) {
    await this.showScreen('library', 'ibrary');
    await this.waitForElement(`//*[@aria-label="Rate ${title}"][@aria-valuenow="${rating}"]`);
  }

  async buildCatalog(files: string[]) {
    await this.showScreen('catalogs', 'Catalogs');
    await this.chooseFiles(files);
    await this.clickControl('Build the catalog');
    await this.expectText('Now using “MovieLens 32M”');
  }

  waitUntilOfflineReady() {
    return this.waitUntil(() => navigator.serviceWorker.controller?.state === 'activated');
  }

  /**
   * Returns the file that `trigger` downloads. WebDriver cannot operate a "save as" dialog, so the blob is intercepted
   * before it opens.
   */
  async captureDownload(trigger: () => Promise<unknown>) {
    await this.driver.evaluate(() => {
      const createOriginalUrl = URL.createObjectURL;
      const blobs = {};
      URL.createObjectURL = (blob) => {
        const url = createOriginalUrl(blob);
        blobs[url] = blob;
        return url;
      };
      HTMLAnchorElement.prototype.click = function () {
        Object.assign(window, { downloadedBlob: blobs[this.href] });
      };
    });
    await trigger();
    await this.waitUntil(() => 'downloadedBlob' in window);
    const bytes = await this.driver.evaluate(async () => [
      ...new Uint8Array(await window.downloadedBlob.arrayBuffer()),
    ]);
    return Buffer.from(bytes as number[]);
  }
}
