// Times each stage of the build in Node and in Chromium, against a Python pipeline that does much less.
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildInChromium, buildInNode, buildInPython, type BuildRun } from './build/runs.ts';

const LIMITS = { maxRatioToPython: 0.5, maxRatioToSmaller: 5, peakBytes: 2e9, bytes: 25e6 };

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { in: { type: 'string', multiple: true, default: ['python', 'node', 'chromium'] } },
});
const [path, largerPath] = positionals.map((argument) => resolve(argument));

/**
 * Returns the maximum difference between reported progress and the elapsed time fraction, and the longest interval
 * between reports.
 */
function computeProgressMetrics({ reports, total }: BuildRun) {
  const points = [{ startSeconds: 0, fraction: 0 }, ...reports, { startSeconds: total, fraction: 1 }];
  const steps = points
    .slice(1)
    .map(({ startSeconds }, previousIndex) => ({ ...points[previousIndex], endSeconds: startSeconds }));
  const errors = steps.flatMap(({ startSeconds, endSeconds, fraction }) =>
    [startSeconds, endSeconds].map((time) => fraction - time / total),
  );
  return {
    'progress: worst error, %': 100 * Math.max(...errors.map(Math.abs)),
    'progress: longest pause, s': Math.max(...steps.map(({ startSeconds, endSeconds }) => endSeconds - startSeconds)),
  };
}

const table = {};
async function recordRun(column: string, pendingRun: BuildRun | Promise<BuildRun>) {
  const run = await pendingRun;
  const metrics = {
    ...Object.fromEntries(Object.entries(run.seconds).map(([stage, seconds]) => [`${stage}, s`, seconds])),
    'total, s': run.total,
    ...(run.bytes && { 'catalog, MB': run.bytes / 1e6 }),
    ...(run.peakBytes && { 'peak memory, MB': run.peakBytes / 1e6 }),
    ...(run.reports && computeProgressMetrics(run)),
  };
  for (const [row, value] of Object.entries(metrics)) (table[row] ??= {})[column] = +value.toFixed(2);
  return run;
}

const isRequested = (runtime: string) => values.in.includes(runtime);
const node = isRequested('node') && (await recordRun('Node', buildInNode(path)));
const chromium = isRequested('chromium') && (await recordRun('Chromium', buildInChromium(path)));
const largerRun =
  chromium && largerPath && (await recordRun(`Chromium, ${basename(largerPath)}`, buildInChromium(largerPath)));
const python = isRequested('python') && (await recordRun('Python', buildInPython(path)));
console.table(table);

function checkLimit(label: string, value: number, limit: number) {
  console.log(`${value <= limit ? 'met   ' : 'MISSED'} ${label}: ${value.toFixed(2)} (at most ${limit})`);
  if (!(value <= limit)) process.exitCode = 1;
}
if (python && node) checkLimit("Node's time over Python's", node.total / python.total, LIMITS.maxRatioToPython);
if (python && chromium)
  checkLimit("Chromium's time over Python's", chromium.total / python.total, LIMITS.maxRatioToPython);
if (largerRun) {
  checkLimit("the larger build's time over the smaller's", largerRun.total / chromium.total, LIMITS.maxRatioToSmaller);
  checkLimit('its catalog, MB', largerRun.bytes / 1e6, LIMITS.bytes / 1e6);
  if (largerRun.peakBytes) checkLimit('its peak memory, GB', largerRun.peakBytes / 1e9, LIMITS.peakBytes / 1e9);
}
