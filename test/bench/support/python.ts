import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGES = ['implicit', 'pandas'];
/** The newest version that `implicit` has a wheel for. */
const PYTHON_VERSION = readFileSync(new URL('../../../.python-version', import.meta.url), 'utf8').trim();

/** Returns `PYTHON` if set, or else a virtual environment under .cache with `PACKAGES` installed. */
export function findPython(): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const environment = fileURLToPath(new URL('../../../.cache/venv', import.meta.url));
  const isWindows = process.platform === 'win32';
  const python = join(environment, isWindows ? 'Scripts/python.exe' : 'bin/python');
  try {
    if (!existsSync(python)) {
      const [command, ...versionFlags] = isWindows ? ['py', `-${PYTHON_VERSION}`] : [`python${PYTHON_VERSION}`];
      execFileSync(command, [...versionFlags, '-m', 'venv', environment], { stdio: 'inherit' });
    }
    execFileSync(python, ['-m', 'pip', 'install', '--quiet', ...PACKAGES], { stdio: 'inherit' });
  } catch {
    console.error(
      `Install Python ${PYTHON_VERSION} with venv, or set PYTHON to a Python that has ${PACKAGES.join(' and ')}.`,
    );
    process.exit(2);
  }
  return python;
}

export const getPeerPath = (script: string) => fileURLToPath(new URL(`../peers/${script}`, import.meta.url));

/** Runs the peer `script` with `settings` as a JSON argument, and parses its JSON output. */
export function runPython(python: string, script: string, settings: object) {
  // Removes the OPENBLAS_ variables, so that OpenBLAS detects the processor itself.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('OPENBLAS_')));
  const output = execFileSync(python, [getPeerPath(script), JSON.stringify(settings)], {
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return JSON.parse(output);
}
