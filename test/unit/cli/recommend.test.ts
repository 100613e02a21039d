import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { createCliRunner } from '../../browser/support/cli-runner.ts';

runStep('starter');
const temporaryDirectory = mkdtempSync(join(tmpdir(), 'hushpick-'));
afterAll(() => rmSync(temporaryDirectory, { recursive: true }));
const { run } = createCliRunner(temporaryDirectory);

function writeLines(name: string, ...lines: string[]) {
  writeFileSync(join(temporaryDirectory, name), lines.join('\n'));
  return join(temporaryDirectory, name);
}

// Undated like the rows of `usersPath`, because the ranking depends on the date of the latest entry.
const ratingsPath = writeLines(
  'ratings.csv',
  'Date,Name,Year,Letterboxd URI,Rating',
  ',Toy Story,1995,,5',
  ',Aladdin,1992,,5',
  ',The Lion King,1994,,4.5',
  ',Scream,1996,,1',
);
const usersPath = writeLines(
  'users.csv',
  'userId,movieId,rating',
  '7,1,5',
  '7,588,5',
  '7,364,4.5',
  '7,1407,1',
  '9,858,5',
  '9,999999,3',
);
const runRecommend = async (...args: string[]) =>
  (await run('recommend', ...args, '--json')).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('recommends from the starter catalog for an export, in the documented JSON schema', async () => {
  const [{ items, stats }] = await runRecommend(ratingsPath);
  expect(items).toHaveLength(10);
  expect(items[0]).toMatchObject({
    id: expect.stringMatching(/^(\d+|film-[\w-]+)$/),
    imdb: null,
    title: expect.any(String),
    year: expect.any(Number),
    attributes: { year: items[0].year, genres: expect.any(Array) },
    score: expect.any(Number),
    prediction: expect.any(Number),
    reasons: expect.arrayContaining([expect.stringMatching(/^You gave (Toy Story|Aladdin|The Lion King)/)]),
  });
  expect(items.map(({ title }) => title)).toContain('Beauty and the Beast');
  expect(Object.keys(stats)).toEqual(['novelty', 'diversity', 'serendipity']);
});

test('--users prints one line per user, and recommends the same items as an export with the same ratings', async () => {
  const [[firstUserResult, secondUserResult], [exportResult]] = await Promise.all([
    runRecommend('--users', usersPath, '--top', '8'),
    runRecommend(ratingsPath, '--top', '8'),
  ]);
  expect([firstUserResult.user, secondUserResult.user]).toEqual(['7', '9']);
  expect(firstUserResult.items.map(({ id }) => id)).toEqual(exportResult.items.map(({ id }) => id));
  expect(secondUserResult.items).toHaveLength(8);
  expect(secondUserResult.items.map(({ title }) => title)).toContainEqual(
    expect.stringMatching(/Godfather:? Part II$/),
  );
});

test('applies --model, --novelty, --diversity and --where', async () => {
  const [{ items }] = await runRecommend(
    ratingsPath,
    '--model',
    'popularity',
    '--novelty',
    '0',
    '--diversity',
    '0',
    '--where',
    'year>=1994',
    '--where',
    'genres!=Crime',
  );
  expect(items[0].title).toBe('Forrest Gump');
  expect(items.every(({ year, attributes }) => year >= 1994 && !attributes.genres.includes('Crime'))).toBe(true);
});

test.each([
  [[], /Give either an export or --users/],
  [[join(temporaryDirectory, 'missing.csv')], /missing\.csv/],
  [[ratingsPath, '--novelty', '2'], /0 to 1/],
  [[ratingsPath, '--where', 'colour=red'], /colour/],
  [[ratingsPath, '--catalog', ratingsPath], /not a Hushpick catalog/],
])('invalid arguments give a one-line error and exit code 1: %j', async (args, message) => {
  const { code, stdout, stderr } = await run('recommend', ...args).catch((error) => error);
  expect([code, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
});
