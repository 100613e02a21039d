import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from './fixtures.ts';
import { createCliRunner } from './support/cli-runner.ts';
import { expectRecommendations } from './support/visit.ts';

const runNpm = (...args: string[]) => promisify(execFile)('npm', ['--offline', '--silent', ...args]);

test('the npm tarball, installed outside the checkout, runs recommend and serve', async ({ page, originMonitor }) => {
  const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
  const hushpick = createCliRunner(join(directory, 'home'), [join(directory, 'node_modules/.bin/hushpick')]);
  try {
    // `--ignore-scripts`, because `prepare` could rebuild the app that other tests are using.
    const { stdout: tarball } = await runNpm('pack', '--ignore-scripts', '--pack-destination', directory);
    await runNpm('install', '--prefix', directory, '--no-audit', join(directory, tarball.trim()));

    const ratingsPath = join(directory, 'ratings.csv');
    await writeFile(ratingsPath, 'Date,Name,Year,Letterboxd URI,Rating\n2020-01-20,Alien,1979,https://boxd.it/a,5\n');
    const { items } = JSON.parse((await hushpick.run('recommend', ratingsPath, '--top', '5', '--json')).stdout);
    expect(items).toHaveLength(5);
    expect(JSON.stringify(items)).toContain('You gave Alien');

    const origin = await hushpick.serve();
    originMonitor.allowedOrigins.add(origin);
    await page.goto(origin);
    await expectRecommendations(page);
  } finally {
    hushpick.stop();
    await rm(directory, { recursive: true });
  }
});
