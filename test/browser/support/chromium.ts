import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];

const tryCommand = (command: string, ...args: string[]) =>
  spawnSync(command, args, { stdio: ['ignore', 2, 2] }).status === 0;

function findChromiumOnPath() {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const files = EXECUTABLE_NAMES.flatMap((name) => directories.map((directory) => join(directory, name)));
  // Ubuntu's chromium-browser may be a stub script that only prints how to install the snap.
  return files.find((file) => existsSync(file) && spawnSync(file, ['--version']).status === 0);
}

const findPlaywrightChromium = () => [chromium.executablePath()].find(existsSync);

function installChromium() {
  console.error('No Chromium was found, so one is being installed. Set HUSHPICK_CHROMIUM to use your own.');
  const isRoot = process.getuid?.() === 0;
  const canInstall = process.platform === 'linux' && (isRoot || spawnSync('sudo', ['-n', 'true']).status === 0);
  if (canInstall && existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) {
    const apt = `${isRoot ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
    if (tryCommand('sh', '-c', `${apt} update; ${apt} install -y --no-install-recommends chromium fonts-liberation`))
      return findChromiumOnPath();
  }
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  tryCommand(process.execPath, cli, 'install', '--no-shell', ...(canInstall ? ['--with-deps'] : []), 'chromium');
  return findPlaywrightChromium();
}

/** Returns launch options for the Chromium in HUSHPICK_CHROMIUM or on PATH, installing one if none is found. */
export function getChromiumOptions() {
  const executablePath =
    process.env.HUSHPICK_CHROMIUM || (findChromiumOnPath() ?? findPlaywrightChromium() ?? installChromium());
  if (!executablePath)
    throw new Error('Chromium could not be installed. Install it, or set HUSHPICK_CHROMIUM to its executable path.');
  // Test processes inherit the variable and skip the search.
  process.env.HUSHPICK_CHROMIUM = executablePath;
  // Only loopback hosts resolve, so no test request leaves this machine.
  return { executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'] };
}
