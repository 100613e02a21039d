import type { Browser, Page } from '@playwright/test';
import { Worker } from 'node:worker_threads';

const RUN_MS = 1;

const DUTY_CYCLE_SCRIPT = `
  const { pids, runMs, stopMs, ended } = require('node:worker_threads').workerData;
  const signal = (name) => pids.forEach((pid) => process.kill(pid, name));
  while (Atomics.wait(ended, 0, 0, runMs) === 'timed-out') {
    signal('SIGSTOP');
    Atomics.wait(ended, 0, 0, stopMs);
    signal('SIGCONT');
  }`;

/** Counts the page's loop iterations in a fixed time, to measure the actual slowdown. */
export function measureThroughput(page: Page): Promise<number> {
  return page.evaluate(() => {
    let iterationCount = 0;
    for (const end = performance.now() + 300; performance.now() < end;) iterationCount++;
    return iterationCount;
  });
}

/**
 * Chromium's own throttling does not affect workers, and the models run in one. This suspends the renderer processes
 * instead, for all but 1 / `slowdownFactor` of the time, until the returned function is called. POSIX only.
 */
export async function throttleCpu(browser: Browser, slowdownFactor: number): Promise<() => void> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const pids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const stopFlag = new Int32Array(new SharedArrayBuffer(4));
  new Worker(DUTY_CYCLE_SCRIPT, {
    eval: true,
    workerData: { pids, runMs: RUN_MS, stopMs: RUN_MS * (slowdownFactor - 1), ended: stopFlag },
  });
  return () => void Atomics.store(stopFlag, 0, 1);
}
