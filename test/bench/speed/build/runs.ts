import type { Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withBenchPage } from '../../support/bench-page.ts';
import { findPython, runPython } from '../../support/python.ts';

export interface BuildRun {
  total: number;
  seconds: Record<string, number>;
  /** The catalog's file size. */
  bytes?: number;
  peakBytes?: number;
  reports?: { startSeconds: number; fraction: number }[];
}

const CLI_PATH = fileURLToPath(new URL('../../../../dist/cli/hushpick.js', import.meta.url));

/** Excludes the time to start Python and import its packages. */
export function buildInPython(path: string): BuildRun {
  const seconds: BuildRun['seconds'] = runPython(findPython(), 'build_pipeline.py', {
    path,
    threadCount: availableParallelism(),
  });
  return { seconds, total: Object.values(seconds).reduce((sum, value) => sum + value) };
}

/** Times the whole command, from process start to exit. */
export function buildInNode(path: string): BuildRun {
  const directory = mkdtempSync(join(tmpdir(), 'hushpick-bench-'));
  const outputPath = join(directory, 'bench.hushpick');
  try {
    const startTime = performance.now();
    const output = execFileSync(process.execPath, [CLI_PATH, 'build', path, '--out', outputPath, '--json'], {
      stdio: 'pipe',
    });
    const total = (performance.now() - startTime) / 1000;
    return { total, seconds: JSON.parse(output.toString()).seconds, bytes: statSync(outputPath).size };
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** Returns the peak resident memory of the process that hosts the page and all its workers. Only Linux records it. */
async function getPeakMemoryBytes(page: Page) {
  if (process.platform !== 'linux') return undefined;
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const readPeakBytes = ({ id }) => 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(readPeakBytes));
}

export function buildInChromium(path: string): Promise<BuildRun> {
  return withBenchPage(new URL('.', import.meta.url), async (page) => {
    // Playwright would send the file's bytes to a browser that it did not launch; this passes the path, as a file
    // dialog does.
    const session = await page.context().newCDPSession(page);
    const { result } = await session.send('Runtime.evaluate', { expression: 'document.querySelector("input")' });
    await session.send('DOM.setFileInputFiles', { files: [path], objectId: result.objectId });
    return { ...(await page.evaluate<BuildRun>('runBuild()')), peakBytes: await getPeakMemoryBytes(page) };
  });
}
