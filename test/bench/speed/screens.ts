// Times each common action in the built app, offline, and reports any main-thread task of 50 ms or more.
import { listConfigurations, printTable, type Configuration } from '../support/configurations.ts';
import { measureThroughput, throttleCpu } from '../support/cpu-throttle.ts';
import { createFileScenarios } from '../support/file-scenarios.ts';
import { NAVIGATION_SCENARIOS } from '../support/navigation-scenarios.ts';
import { openApp } from '../support/open-app.ts';
import { takeLongestTaskMs } from '../support/stopwatch.ts';

const PAUSE_MS = 200;

const [catalogs, ratingCounts, slowdown = '1'] = process.argv.slice(2);

async function measureActions({ catalogPath, ratingCount }: Configuration): Promise<Record<string, string>> {
  const { browser, page, name, entries } = await openApp(catalogPath, ratingCount);
  const baselineThroughput = await measureThroughput(page);
  const stopThrottling = Number(slowdown) > 1 ? await throttleCpu(browser, Number(slowdown)) : undefined;
  const actualSlowdown = stopThrottling && baselineThroughput / (await measureThroughput(page));
  console.error(`${name}${actualSlowdown ? `, slowed ${actualSlowdown.toFixed(1)} times` : ''}`);
  const cells: Record<string, string> = {};
  for (const [action, measureAction] of Object.entries({ ...NAVIGATION_SCENARIOS, ...createFileScenarios(entries) })) {
    const durationMs = await measureAction(page);
    await page.waitForTimeout(PAUSE_MS * Number(slowdown));
    const longestTaskMs = await takeLongestTaskMs(page);
    cells[action] = `${durationMs.toFixed(0)}${longestTaskMs ? ` (${longestTaskMs})` : ''}`;
    if (longestTaskMs && !stopThrottling) process.exitCode = 1;
  }
  stopThrottling?.();
  await browser.close();
  return cells;
}

const columns = new Map<string, Record<string, string>>();
for (const configuration of listConfigurations(catalogs, ratingCounts))
  columns.set(configuration.label, await measureActions(configuration));
printTable('ms (long task)', columns);
