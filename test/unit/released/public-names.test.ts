import { mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { buildUnmatchedReport } from '../../../src/app/features/import/unmatched-report.ts';
import { resolveEntries } from '../../../src/profile/entry-table.ts';
import { readBackup } from '../../../src/formats/backup/backup-file.ts';
import { writeCsv } from '../../../src/formats/lists/list-csv.ts';
import { createCliRunner } from '../../browser/support/cli-runner.ts';
import { listKeyPaths } from '../../support/key-paths.ts';
import { createTemporalDatasetFiles } from '../../support/temporal-dataset.ts';

const readFixture = (path: string) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${path}`, import.meta.url), 'utf8'));

// The expected names are in a fixture so that a rename across source and tests cannot change both sides.
const releasedNames: Record<string, string[]> = readFixture('public-names/version-1.json');

/** Passes when names were added, and lists the ones that were removed. */
function expectReleasedNames(listName: string, actualNames: unknown[]) {
  expect(
    releasedNames[listName].filter((name) => !actualNames.includes(name)),
    `removed from "${listName}"`,
  ).toEqual([]);
}

runStep('cli');
const directory = mkdtempSync(join(tmpdir(), 'hushpick-'));
afterAll(() => rmSync(directory, { recursive: true }));
const { run } = createCliRunner(directory);

function writeInputFile(name: string, ...lines: string[]) {
  writeFileSync(join(directory, name), lines.join('\n'));
  return join(directory, name);
}

async function runWithJson(...args: string[]) {
  const { stdout } = await run(...args, '--json');
  return JSON.parse(stdout.split('\n')[0]);
}

const datasetPaths = Object.entries(createTemporalDatasetFiles()).map(([name, text]) => writeInputFile(name, text));
const filmCatalogPath = join(directory, 'films.hushpick');
const cafeCatalogPath = join(directory, 'cafes.hushpick');
const usersPath = writeInputFile('histories.csv', 'userId,movieId,rating', '7,1,5', '7,5,4', '7,3,1');
const exportPath = writeInputFile(
  'export.csv',
  'Date,Name,Year,Letterboxd URI,Rating',
  '2016-01-02,No. 0,1990,,5',
  '2016-01-03,No. 4,1990,,4',
);
let buildOutput: unknown;

beforeAll(async () => {
  const cafeRows = Array.from({ length: 40 }, (_, index) =>
    [index + 1, `Cafe ${index}`, 2 + (index % 9), 10 + ((index * 7) % 31), 10 + index / 100, 20.5].join(),
  );
  const cafesPath = writeInputFile('cafes.csv', 'id,name,price,seats,latitude,longitude', ...cafeRows);
  [buildOutput] = await Promise.all([
    runWithJson('build', ...datasetPaths, '--out', filmCatalogPath, '--threads', '1'),
    run('build', cafesPath, '--out', cafeCatalogPath, '--threads', '1'),
  ]);
});

describe('--json keeps the released keys', () => {
  test('of build, including the stage names', () => expectReleasedNames('build --json', listKeyPaths(buildOutput)));

  test('of import', async () => {
    const paths = [
      writeInputFile(
        'imdb.csv',
        'Const,Your Rating,Date Rated,Title,Title Type,Year',
        'tt90000001,8,03/04/2020,No. 8,Movie,1990',
        'tt90000002,6,05/06/2020,Sleigh No. 101,Movie,1994',
        'tt90000003,6,05/06/2020,,Movie,1990',
        'tt90000004,99,05/06/2020,No. 12,Movie,1990',
        'tt90000005,6,05/06/2020,No. 13,Video Game,1990',
      ),
      writeInputFile('notes.json', '{}'),
      writeInputFile('reviews.csv', 'Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date'),
      writeInputFile('profile.csv', 'Date Joined,Username,Given Name,Family Name,Email Address', '2020-01-01,a,b,c,d'),
      writeInputFile(
        'hushpick-library.csv',
        'Title,Year,Kind,State,Rating,Liked,Date',
        'No. 16,1990,film,rated,4,yes,2020-01-01',
        'No. 20,1992,film,seen,,,',
        'Sleih No. 105,1990,film,seen,,,',
      ),
    ];
    const output = await runWithJson('import', ...paths, '--catalog', filmCatalogPath);
    expectReleasedNames('import --json', listKeyPaths(output));
  });

  test.each([
    ['recommend', [exportPath]],
    ['recommend --users', ['--users', usersPath]],
    ['recommend --with', [exportPath, '--with', exportPath]],
  ])('of %s', async (name, args) => {
    const output = await runWithJson('recommend', ...args, '--catalog', filmCatalogPath);
    expectReleasedNames(`${name} --json`, listKeyPaths(output));
  });

  test.each([
    ['find with suggestions', filmCatalogPath, ['--where', 'year>=1980']],
    ['find with repairs and relaxations', cafeCatalogPath, ['--where', 'price<=2', '--where', 'seats>=40']],
    ['find with critiques', cafeCatalogPath, ['--like', '5', '--critique', 'price<', '--near', '10.1,20.5,100']],
  ])('of %s', async (name, catalogPath, args) => {
    const output = await runWithJson('find', ...args, '--catalog', catalogPath);
    expectReleasedNames(`${name} --json`, listKeyPaths(output));
  });

  // Two cheap models cover both result shapes: `baseline` predicts ratings and `popularity` only ranks.
  test.each([
    '--split folds --folds 2 --raters 20',
    '--split hold-out --raters 20 --curves',
    '--split time --raters 20',
    '--split date --raters 20',
    '--attack random',
    '--attack average --nuke',
    '--attack bandwagon',
  ])('of evaluate %s', async (flags) => {
    const modelFlags = ['--model', 'baseline', '--model', 'popularity', '--threads', '1'];
    const output = await runWithJson('evaluate', ...datasetPaths, ...flags.split(' '), ...modelFlags);
    expectReleasedNames(`evaluate ${flags} --json`, listKeyPaths(output));
  });
});

test('predict keeps its CSV header', async () => {
  const { stdout } = await run('predict', '--users', usersPath, '--pairs', usersPath, '--catalog', filmCatalogPath);
  expect(stdout.split('\n')[0].split(',').slice(0, 5)).toEqual(releasedNames['predict columns']);
});

describe('--help', () => {
  test('lists the released commands', async () => {
    const { stdout } = await run('--help');
    expectReleasedNames('commands', stdout.match(/(?<=^ {2})[a-z]+/gm)!);
  });

  test.each(releasedNames.commands)('of %s lists the released flags and their choices', async (command) => {
    const { stdout } = await run(command, '--help');
    const names = stdout
      .split(/^ {2}(?:-\w, )?(?=--)/m)
      .slice(1)
      .flatMap((description) => {
        const [flag] = description.match(/^--[\w-]+/)!;
        const choices = description.split('(choices:')[1]?.match(/(?<=")[^"\s]+(?=")/g) ?? [];
        return [flag, ...choices.map((choice) => `${flag} ${choice}`)];
      });
    expectReleasedNames(`${command} --help`, [...new Set(names)]);
  });
});

test('site writes catalogs/index.json with the released keys', async () => {
  runStep('app');
  const outputDirectory = join(directory, 'site');
  await run('site', '--out', outputDirectory);
  const listing = JSON.parse(readFileSync(join(outputDirectory, 'catalogs/index.json'), 'utf8'));
  expect(listKeyPaths(listing)).toEqual(
    expect.arrayContaining(listKeyPaths(readFixture('profile/catalog-index-v1.json'))),
  );
});

describe('a CSV export keeps the released columns', () => {
  test.each(['spreadsheet', 'letterboxd'] as const)('in the %s form', async (format) => {
    const { entries } = await readBackup(
      await openAsBlob(new URL('../../fixtures/profile/complete-backup-v1.json', import.meta.url)),
    );
    const [file] = writeCsv({ format, rows: resolveEntries(entries) });
    expectReleasedNames(`${format} columns`, (await file.text()).split('\r\n')[0].split(','));
  });

  test('in the report of unmatched rows', () => {
    const [header] = buildUnmatchedReport({ entries: [], skipped: [], unread: [] });
    expectReleasedNames('unmatched report columns', header);
  });
});
