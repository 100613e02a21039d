import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { createCliRunner } from '../../browser/support/cli-runner.ts';
import { createClusteredDataset, getCluster, getClusterItems, ITEM_COUNT } from '../../support/clustered-dataset.ts';
import { toDenseRatings } from '../training/helpers.ts';
import { createRange } from '../../support/synthetic-source.ts';

runStep('cli');
const temporaryDirectory = mkdtempSync(join(tmpdir(), 'hushpick-test-'));
afterAll(() => rmSync(temporaryDirectory, { recursive: true }));
const { run } = createCliRunner(temporaryDirectory);

function writeLines(name: string, ...lines: string[]) {
  writeFileSync(join(temporaryDirectory, name), `${lines.join('\n')}\n`);
  return join(temporaryDirectory, name);
}

const source = createClusteredDataset(200);
const ratingLines = toDenseRatings(source)
  .to2DArray()
  .flatMap((row, user) => row.flatMap((rating, item) => (rating ? `${user},${item},${rating}` : [])));
const moviesPath = writeLines(
  'movies.csv',
  'movieId,title,genres',
  ...createRange(ITEM_COUNT).map((id) => `${id},Film ${id} (1999),Drama`),
);
const ratingsPath = writeLines('ratings.csv', 'userId,movieId,rating', ...ratingLines);
const catalogPath = join(temporaryDirectory, 'films.hushpick');
const buildResult = await run(
  'build',
  moviesPath,
  ratingsPath,
  '--out',
  catalogPath,
  '--seed',
  '7',
  '--threads',
  '2',
  '--json',
);

describe('build', () => {
  it('prints only its JSON, with progress on standard error', () => {
    const { seconds, ...counts } = JSON.parse(buildResult.stdout);
    expect(counts).toEqual({ items: ITEM_COUNT, ratings: ratingLines.length });
    expect(Object.keys(seconds)).toEqual(expect.arrayContaining(['read', 'implicit-mf', 'rating-mf', 'write']));
    expect(Object.values(seconds).every((value) => value >= 0)).toBe(true);
    expect(buildResult.stderr).toMatch(/\d+% {2}Learning tastes/);
  });

  it('prints a one-line error and writes nothing when a source is missing', async () => {
    const outputPath = join(temporaryDirectory, 'none.hushpick');
    await expect(run('build', join(temporaryDirectory, 'absent.zip'), '--out', outputPath)).rejects.toMatchObject({
      stderr: expect.stringMatching(/^[^\n]*absent\.zip: there is no such file or folder\.\n$/),
    });
    expect(existsSync(outputPath)).toBe(false);
  });

  it('rejects a directory as its output path before training', async () => {
    await expect(run('build', moviesPath, ratingsPath, '--out', temporaryDirectory)).rejects.toMatchObject({
      stderr: expect.stringMatching(/^[^\n]* is a folder[^\n]*\n$/),
    });
  });

  it('overwrites only a catalog, whatever its name', async () => {
    const otherPath = writeLines('other.csv', 'user,item,rating', '1,1,5');
    for (const outputPath of [ratingsPath, otherPath]) {
      await expect(run('build', moviesPath, ratingsPath, '--out', outputPath)).rejects.toMatchObject({
        stderr: expect.stringContaining('exists and is not a catalog'),
      });
    }
    expect(readFileSync(otherPath, 'utf8')).toBe('user,item,rating\n1,1,5\n');
    const renamedPath = join(temporaryDirectory, 'catalog.bin');
    copyFileSync(catalogPath, renamedPath);
    const { stdout } = await run('build', writeLines('things.csv', 'name', 'A', 'B'), '--out', renamedPath);
    expect(stdout).toContain('2 items');
  });

  it('strips terminal escapes from notes and errors', async () => {
    const tablePath = writeLines('escapes.csv', 'name,\u001b[31mPrice\u0007', 'A,1', 'B,2', 'C,3', 'D,free');
    const outputPath = join(temporaryDirectory, 'escapes.hushpick');
    const { stderr: notes } = await run('build', tablePath, '--out', outputPath);
    const { stderr: error } = await run('build', tablePath, '--out', outputPath, '--title-column', 'x').catch(
      (cause) => cause,
    );
    for (const output of [notes, error]) {
      expect(output).toContain('Price');
      expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    }
  });
});

describe('predict', () => {
  const history = createRange(24).map((item) => `ann,${item},${getCluster(item) === 1 ? 5 : 2}`);
  const usersPath = writeLines('users.csv', 'userId,movieId,rating', ...history, 'ann,unlisted,3');
  const runPredict = (pairs: string, historyPath = usersPath) =>
    run('predict', '--catalog', catalogPath, '--users', historyPath, '--pairs', pairs);

  it('predicts every pair in order, with a wider interval for an unknown user or item', async () => {
    const [likedItem, dislikedItem] = [1, 2].map((cluster) => getClusterItems(cluster, 1, 7)[0]);
    const pairs = [
      `ann,${likedItem}`,
      `nobody,${likedItem}`,
      `ann,${dislikedItem}`,
      'ann,unlisted',
      `ann,${likedItem}`,
    ];
    const { stdout, stderr } = await runPredict(writeLines('pairs.csv', 'userId,movieId', ...pairs));
    const [header, ...lines] = stdout.trimEnd().split('\n');
    expect(header).toBe('userId,movieId,prediction,low,high');
    expect(lines.map((line) => line.split(',', 2).join())).toEqual(pairs);
    const rows = lines.map((line) => line.split(',').slice(2).map(Number));
    expect(rows.every(([rating, low, high]) => low <= rating && rating <= high)).toBe(true);
    expect(rows[0][0]).toBeGreaterThan(rows[2][0] + 1.5);
    const widths = rows.map(([, low, high]) => high - low);
    expect(Math.min(widths[1], widths[3])).toBeGreaterThan(widths[2]);
    expect(stderr).toMatch(/lacks 1 of the 3 items[^]*no ratings for 1 of the 2 users/);
  });

  it('prints only the header when there are no pairs', async () => {
    expect((await runPredict(writeLines('empty.csv', 'userId,movieId'))).stdout).toBe(
      'userId,movieId,prediction,low,high\n',
    );
  });

  it('rejects ratings outside the 5-star scale', async () => {
    const tenPointPath = writeLines('tens.csv', 'userId,movieId,rating', '1,1,9');
    await expect(runPredict(tenPointPath, tenPointPath)).rejects.toMatchObject({
      stderr: expect.stringContaining('has a rating of 9'),
    });
  });
});
