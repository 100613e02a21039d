// Plain JavaScript with no packages, because it runs on a fresh clone, before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const node = `"${process.execPath}"`;
const vite = `${node} node_modules/vite/bin/vite.js build --logLevel warn`;

/** Every layer that the command line can import. */
const CLI_SOURCES = readdirSync(join(root, 'src'))
  .filter((name) => !['app', 'main.ts', 'rpc', 'storage'].includes(name))
  .sort()
  .map((name) => `src/${name}`);

/** @typedef {{ needs: string[], inputs: string[], output: string, stamp?: string, command: string }} Step */

/** @type {Record<string, Step>} */
const STEPS = {
  packages: {
    needs: [],
    inputs: ['package-lock.json'],
    output: 'node_modules/vite',
    stamp: 'node_modules/.hushpick-packages',
    // Scripts would start `prepare`, which comes back here. `npm install --global` of a git address passes that flag on.
    command: 'npm install --include=dev --no-audit --no-fund --no-save --ignore-scripts --no-global',
  },
  kernels: {
    needs: ['packages'],
    inputs: ['src/kernels', 'scripts/build-kernels.js'],
    output: 'dist/kernels',
    command: `${node} scripts/build-kernels.js`,
  },
  cli: {
    needs: ['kernels'],
    inputs: [...CLI_SOURCES, 'vite.cli.config.ts', 'package.json'],
    output: 'dist/cli/hushpick.js',
    command: `${vite} --config vite.cli.config.ts`,
  },
  starter: {
    needs: ['cli'],
    inputs: ['data/starter'],
    output: 'public/catalogs/starter.hushpick',
    command: `${node} dist/cli/hushpick.js build data/starter --out public/catalogs/starter.hushpick --embed 0`,
  },
  app: {
    needs: ['starter'],
    inputs: ['src', 'workers', 'public', 'data/vectors', 'index.html', 'vite.config.ts', 'scripts'],
    output: 'dist/app/index.html',
    command: vite,
  },
};

/**
 * @param {string} path
 * @returns {string[]}
 */
function listFiles(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => listFiles(join(path, name)));
}

/**
 * Runs a step, and those it needs, unless its inputs are as they were when it last ran.
 * @param {string} name
 * @returns {string} A fingerprint of everything that went into the step.
 */
export function runStep(name) {
  const step = STEPS[name];
  const hash = createHash('sha256').update(step.needs.map(runStep).join());
  for (const file of step.inputs.flatMap((input) => listFiles(join(root, input)))) {
    hash.update(relative(root, file)).update(readFileSync(file));
  }
  const fingerprint = hash.digest('hex');
  const stamp = join(root, step.stamp ?? `dist/stamps/${name}`);
  if (existsSync(join(root, step.output)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) {
    return fingerprint;
  }

  console.error(`Preparing the ${name}...`);
  rmSync(stamp, { force: true });
  // Standard output belongs to the command that the person asked for.
  const { status } = spawnSync(step.command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, fingerprint);
  return fingerprint;
}
