import type { Page } from '@playwright/test';
import { setTimeout } from 'node:timers/promises';

const TIMEOUT_MS = 30_000;

declare global {
  interface Window {
    stopwatch: {
      inputAt: number;
      longestTask: number;
      done: Promise<number>;
      watch(selector: string, expectedText?: string): void;
    };
  }
}

/**
 * Runs in the page, from page load. Playwright's own queries are slow and would inflate the app's timings, so the
 * benchmarks locate elements by CSS selector and wait with this.
 */
export function installStopwatch(firstSelector: string) {
  const stopwatch = (window.stopwatch = {
    inputAt: 0,
    longestTask: 0,
    done: Promise.resolve(0),
    /** Omits the feedback buttons and whitespace, which a rated tile swaps well before the new list is rendered. */
    readContent(selector: string) {
      const element = document.querySelector(selector);
      return [...(element?.querySelectorAll('.feedback-buttons') ?? [])]
        .reduce((text, buttons) => text?.replace(buttons.textContent, ''), element?.textContent)
        ?.replace(/\s/g, '');
    },
    /**
     * `done` resolves to the time from the next input to the frame in which the element's text has changed and contains
     * `expectedText`.
     */
    watch(selector: string, expectedText = '') {
      const previousContent = stopwatch.readContent(selector);
      stopwatch.inputAt = 0;
      stopwatch.done = new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          const text = document.querySelector(selector)?.textContent;
          if (!text?.includes(expectedText) || stopwatch.readContent(selector) === previousContent) return;
          observer.disconnect();
          // A message posted from a frame's callback arrives once that frame is painted.
          const { port1, port2 } = new MessageChannel();
          port1.addEventListener('message', () => resolve(performance.now() - stopwatch.inputAt), { once: true });
          port1.start();
          requestAnimationFrame(() => port2.postMessage(0));
        }).observe(document, { childList: true, characterData: true, subtree: true });
      });
    },
  });
  stopwatch.watch(firstSelector);
  for (const type of ['click', 'keydown', 'change'])
    addEventListener(type, ({ timeStamp }) => (stopwatch.inputAt ||= timeStamp), { capture: true });
  new PerformanceObserver((tasks) => {
    stopwatch.longestTask = Math.max(stopwatch.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask', buffered: true });
}

/** Returns the milliseconds from the input sent by `performAction` to the frame that shows a change in `selector`. */
export async function timeInteraction(
  page: Page,
  selector: string,
  performAction: () => Promise<unknown>,
  expectedText = '',
): Promise<number> {
  await page.evaluate((args) => window.stopwatch.watch(...args), [selector, expectedText] as const);
  await performAction();
  const timeout = setTimeout(TIMEOUT_MS, undefined, { ref: false });
  const durationMs = await Promise.race([page.evaluate(() => window.stopwatch.done), timeout]);
  if (durationMs === undefined) throw new Error(`${selector} did not change within ${TIMEOUT_MS} ms`);
  return durationMs;
}

/** Clicks at `widthFraction` of an element's width, after hovering there for `hoverMs`. */
export async function clickElement(page: Page, selector: string, widthFraction = 0.5, hoverMs = 0) {
  const { x, y, width, height } = await page.evaluate((selector) => {
    const element = document.querySelector(selector)!;
    // A toast covers the bottom of the viewport.
    const { top, bottom } = element.getBoundingClientRect();
    if (top < 0 || bottom > 0.8 * innerHeight) element.scrollIntoView({ block: 'center', behavior: 'instant' });
    // The center of a link that wraps may lie outside all of its lines.
    return element.getClientRects()[0].toJSON();
  }, selector);
  const coordinates = [x + widthFraction * width, y + height / 2] as const;
  if (hoverMs === 0) return page.mouse.click(...coordinates);
  await page.mouse.move(...coordinates);
  await page.waitForTimeout(hoverMs);
  await page.mouse.down();
  await page.mouse.up();
}

/** Waits for, then clicks, the last button, link or label whose text starts with `prefix`. */
export async function clickText(page: Page, prefix: string) {
  const handle = await page.waitForFunction(
    (prefix) =>
      [...document.querySelectorAll('a, button, label')].findLast((candidate) =>
        candidate.textContent.trim().startsWith(prefix),
      ),
    prefix,
  );
  await handle.evaluate((element: HTMLElement) => element.click());
}

export async function pressKey(page: Page, selector: string, key: string) {
  await page.evaluate((selector) => document.querySelector<HTMLElement>(selector)!.focus(), selector);
  await page.keyboard.press(key);
}

/** Gives one of the first four tiles a rating from 2 to 5, and times the update of their list. */
export function rateTile(page: Page, listSelector: string, iteration: number, hoverMs = 0) {
  const sliderSelector = `${listSelector} li:nth-child(${1 + (iteration % 4)}) [role=slider]`;
  return timeInteraction(page, listSelector, () =>
    clickElement(page, sliderSelector, 0.35 + (iteration % 7) / 10, hoverMs),
  );
}

/** Returns the longest task's duration since the last call. 0 means that no task took 50 ms. */
export function takeLongestTaskMs(page: Page): Promise<number> {
  return page.evaluate(() => {
    const { longestTask: longestTaskMs } = window.stopwatch;
    window.stopwatch.longestTask = 0;
    return longestTaskMs;
  });
}
