// Runs one benchmark, after building what it needs. It imports no packages, because it may have to install them.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runStep } from '../../scripts/steps.js';
import { BENCHMARKS, DEFAULT_BENCHMARK } from './benchmarks.ts';

function formatUsage(name: string): string {
  const { usage, description } = BENCHMARKS[name];
  return `${name} ${usage}\n    ${description}`;
}

function formatHelp(): string {
  return [
    'Usage: npm run bench -- NAME [ARGS]\n',
    ...Object.keys(BENCHMARKS).map(formatUsage),
    '\nMovieLens 10M is at https://files.grouplens.org/datasets/movielens/ml-10m.zip',
  ].join('\n');
}

function countRequiredArguments(usage: string): number {
  return usage.split('[')[0].split(' ').filter(Boolean).length;
}

/** Returns the exit code. */
function runBenchmark(name: string, args: string[]): number {
  const { directory, buildStep, usage } = BENCHMARKS[name];
  if (args.includes('--help')) {
    console.log(`Usage: npm run bench -- ${formatUsage(name)}`);
    return 0;
  }
  if (args.length < countRequiredArguments(usage)) {
    console.error(`Missing arguments. Usage: npm run bench -- ${formatUsage(name)}`);
    return 2;
  }
  runStep(buildStep);
  const scriptPath = join(import.meta.dirname, directory, `${name}.ts`);
  // Node's type stripping rejects the constructor parameter properties in src, so tsx loads the script.
  return spawnSync(process.execPath, ['--import', 'tsx', scriptPath, ...args], { stdio: 'inherit' }).status ?? 1;
}

const [firstArgument = '', ...otherArguments] = process.argv.slice(2);
if (Object.hasOwn(BENCHMARKS, firstArgument)) {
  process.exitCode = runBenchmark(firstArgument, otherArguments);
} else if (existsSync(firstArgument)) {
  process.exitCode = runBenchmark(DEFAULT_BENCHMARK, [firstArgument, ...otherArguments]);
} else if (firstArgument === '--help') {
  console.log(formatHelp());
} else {
  if (firstArgument) console.error(`"${firstArgument}" is neither a benchmark name nor an existing path.\n`);
  console.error(formatHelp());
  process.exitCode = 2;
}
