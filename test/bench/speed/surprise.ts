// Compares five folds of rating-mf with five of Surprise's SVD. Each is timed as a whole process, from the zip to its
// metrics.
import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { getPeerPath } from '../support/python.ts';

const MIN_SPEEDUP = 2;

const [zipPath, coreCount = String(availableParallelism())] = process.argv.slice(2);

function timeProcess(program: string, ...args: string[]) {
  const start = performance.now();
  const output = JSON.parse(execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' }));
  const { rmse, mae, trainSeconds } = output.models?.['rating-mf'] ?? output;
  return { rmse, mae, trainSeconds, seconds: (performance.now() - start) / 1000 };
}

const flags = ['--model', 'rating-mf', '--folds', '5', '--threads', coreCount, '--json'];
const hushpickResult = timeProcess(process.execPath, 'dist/cli/hushpick.js', 'evaluate', zipPath, ...flags);
const surpriseResult = timeProcess(process.env.PYTHON ?? 'python3', getPeerPath('surprise_svd.py'), zipPath, coreCount);
console.table({ 'rating-mf': hushpickResult, 'Surprise SVD': surpriseResult });
console.log(
  `${(surpriseResult.seconds / hushpickResult.seconds).toFixed(1)} times as fast, on ${coreCount} cores each`,
);
process.exitCode =
  hushpickResult.rmse < surpriseResult.rmse && surpriseResult.seconds >= MIN_SPEEDUP * hushpickResult.seconds ? 0 : 1;
