// Times an offline start of the built app, from the navigation to the frame that shows the list.
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { listConfigurations, printTable } from '../support/configurations.ts';
import { computeQuantile } from '../support/statistics.ts';

const TRIAL_COUNT = 9;
const MIN_SPEEDUP = 3;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { baseline: { type: 'string' } } });
const checkouts = values.baseline ? ['.', values.baseline] : ['.'];

function receiveDurationMs(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    const handleExit = (code: number) => reject(new Error(`A trial process exited with code ${code}`));
    child.once('exit', handleExit).once('message', (durationMs: number) => {
      child.off('exit', handleExit);
      resolve(durationMs);
    });
  });
}

/** Returns the durations for each checkout. Their trials alternate, so that a change in load affects them equally. */
async function runTrials(catalogPath: string, ratingCount: number): Promise<number[][]> {
  const scriptPath = join(import.meta.dirname, '../support/start-trials.ts');
  const children = checkouts.map((checkout) => fork(scriptPath, [checkout, catalogPath, String(ratingCount)]));
  await Promise.all(children.map(receiveDurationMs));
  const durationsMs = children.map((): number[] => []);
  for (let trial = 0; trial < TRIAL_COUNT; trial++) {
    for (const [index, child] of children.entries()) {
      child.send('start');
      durationsMs[index].push(await receiveDurationMs(child));
    }
  }
  for (const child of children) child.disconnect();
  await Promise.all(children.map((child) => once(child, 'exit')));
  return durationsMs;
}

function formatDurations(durationsMs: number[]): string {
  const [median, min, max] = [computeQuantile(durationsMs, 0.5), Math.min(...durationsMs), Math.max(...durationsMs)];
  return `${median.toFixed(0)} (${min.toFixed(0)} to ${max.toFixed(0)})`;
}

const columns = new Map<string, Record<string, string>>();
for (const { catalogPath, ratingCount, label } of listConfigurations(...positionals)) {
  const [durationsMs, baselineDurationsMs] = await runTrials(catalogPath, ratingCount);
  const cells: Record<string, string> = { 'This checkout': formatDurations(durationsMs) };
  if (baselineDurationsMs) {
    const speedup = computeQuantile(baselineDurationsMs, 0.5) / computeQuantile(durationsMs, 0.5);
    Object.assign(cells, { Baseline: formatDurations(baselineDurationsMs), Speedup: speedup.toFixed(2) });
    if (speedup < MIN_SPEEDUP) process.exitCode = 1;
  }
  columns.set(label, cells);
}
printTable(`ms, median of ${TRIAL_COUNT}`, columns);
if (process.exitCode) console.log(`The target speedup of ${MIN_SPEEDUP} is missed.`);
