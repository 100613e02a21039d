import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { createCliRunner } from '../../browser/support/cli-runner.ts';

runStep('cli');
const temporaryDirectory = mkdtempSync(join(tmpdir(), 'hushpick-test-'));
afterAll(() => rmSync(temporaryDirectory, { recursive: true }));
const { build, run } = createCliRunner(temporaryDirectory);

const tablePath = join(temporaryDirectory, 'tents.csv');
writeFileSync(
  tablePath,
  [
    'Name,Description,Price,Weight',
    'Ridge,A sturdy shelter that withstands winter storms,€400,3kg',
    'Summit,Withstands a storm on exposed peaks,€900,2kg',
    'Gale,Stays upright in storms and heavy rain,€300,5kg',
    'Meadow,An airy shelter for summer festivals,€100,2kg',
  ].join('\n'),
);
const catalogPath = await build([tablePath]);
const runFind = async (...args: string[]) =>
  JSON.parse((await run('find', '--catalog', catalogPath, '--json', ...args)).stdout);

test('--text combines its constraints and keywords with --where', async () => {
  expect(
    await runFind('--text', 'sheltering in a storm, under five hundred euros', '--where', 'Weight<4'),
  ).toMatchObject({
    items: [{ title: 'Ridge' }],
    understood: ['Description: has “storm”', 'Price: under €500', 'About “sheltering”'],
    ignored: [],
  });
});

test('--text without a usable word matches no item', async () => {
  expect(await runFind('--text', 'zeppelins')).toMatchObject({ count: 0, items: [], ignored: ['zeppelins'] });
});
