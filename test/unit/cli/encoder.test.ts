import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { ENCODER_REPOSITORY, MODEL_FILES } from '../../../src/domain/encoder.ts';
import { createCliRunner } from '../../browser/support/cli-runner.ts';
import { startLocalServer } from '../../browser/support/local-server.ts';
import { getModelDirectory } from '../../support/encoder-model.ts';

runStep('app');
const modelDirectory = await getModelDirectory();
const directory = mkdtempSync(join(tmpdir(), 'hushpick-test-'));
afterAll(() => rmSync(directory, { recursive: true }));
const { run } = createCliRunner(directory);

const TENTS = [
  'Name,Description,Price',
  'Ridge,A sturdy shelter that withstands winter storms,€400',
  'Meadow,An airy canopy for summer music festivals,€100',
  'Burrow,A tiny bivouac sack for one light hiker,€150',
];

async function buildTents(name: string, lines: string[], ...flags: string[]) {
  writeFileSync(join(directory, 'tents.csv'), lines.join('\n'));
  const catalogPath = join(directory, `${name}.hushpick`);
  const args = ['--out', catalogPath, '--threads', '1', '--model-directory', modelDirectory, ...flags];
  return { catalogPath, ...(await run('build', join(directory, 'tents.csv'), ...args)) };
}

const { catalogPath } = await buildTents('tents', TENTS);
const FIND_ARGS = ['find', '--catalog', catalogPath, '--text', 'snowstorm', '--json'];

const serveModelFile: RequestListener = ({ url }, response) =>
  response.end(readFileSync(join(modelDirectory, url!.replace(`/${ENCODER_REPOSITORY}/resolve/main/`, ''))));

/** Returns a runner with an empty home directory, whose hub is a local server with `handler`. */
async function createRunnerWithHub(handler: RequestListener) {
  const hub = await startLocalServer(handler);
  const homeDirectory = mkdtempSync(join(directory, 'home-'));
  const runner = createCliRunner(homeDirectory, undefined, { HUSHPICK_MODEL_DIRECTORY: '', HF_ENDPOINT: hub.origin });
  onTestFinished(() => {
    runner.stop();
    return hub.stop();
  });
  return { ...runner, homeDirectory };
}

test('find --text downloads the model once, and matches a word that no item has', async () => {
  let requestCount = 0;
  const runner = await createRunnerWithHub((request, response) => {
    requestCount++;
    serveModelFile(request, response);
  });
  await runner.run(...FIND_ARGS);
  const { stdout, stderr } = await runner.run(...FIND_ARGS);
  expect(JSON.parse(stdout)).toMatchObject({ searchedBy: 'meaning', items: [{ title: 'Ridge' }] });
  expect([requestCount, stderr]).toEqual([2, '']);
});

test('a download with another checksum is discarded, and keywords serve', async () => {
  const runner = await createRunnerWithHub((_, response) => response.end('another model'));
  const { stdout, stderr } = await runner.run(...FIND_ARGS);
  expect(JSON.parse(stdout)).toMatchObject({ searchedBy: 'keywords', items: [] });
  expect(stderr).toMatch(/its SHA-256 is not \w+\. Searching by keywords\./);
  expect(readdirSync(join(runner.homeDirectory, 'models', ENCODER_REPOSITORY, 'onnx'))).toEqual([]);
});

test('serve serves the app while the hub does not answer, and the model once the hub is back', async () => {
  const hubRequest = Promise.withResolvers<() => void>();
  let handler: RequestListener = (request) => hubRequest.resolve(() => request.socket.destroy());
  const runner = await createRunnerWithHub((request, response) => handler(request, response));
  const origin = await runner.serve();
  const closeHubConnection = await hubRequest.promise;
  expect((await fetch(`${origin}/catalogs/starter.hushpick`, { method: 'HEAD' })).status).toBe(200);

  handler = (_, response) => response.writeHead(503).end();
  closeHubConnection();
  const modelUrl = `${origin}/encoder/${MODEL_FILES.tokenizer.path}`;
  expect((await fetch(modelUrl)).status).toBe(503);
  handler = serveModelFile;
  expect((await (await fetch(modelUrl)).bytes()).length).toBe(MODEL_FILES.tokenizer.bytes);
});

test('build and embed encode only new and changed descriptions, up to the limit', async () => {
  const first = await buildTents('edited', TENTS, '--embed', '2');
  expect(first.stderr).toMatch(/Embedding descriptions: 0 of 2\n.*hushpick embed --catalog/);
  const embedded = await run('embed', '--catalog', first.catalogPath, '--model-directory', modelDirectory);
  expect(embedded).toMatchObject({
    stderr: 'Embedding descriptions: 0 of 1\n',
    stdout: expect.stringMatching(/^3 of 3/),
  });
  const readVectors = (path: string) => readFileSync(`${path}.vectors`);
  expect(readVectors(first.catalogPath)).toEqual(readVectors(catalogPath));

  const edited = await buildTents('edited', TENTS.with(3, 'Burrow,A hammock to hang between two trees,€150'));
  expect(edited.stderr).toContain('Embedding descriptions: 0 of 1\n');
  expect(readVectors(edited.catalogPath)).toHaveLength(readVectors(catalogPath).length);
});

test('a build without descriptions embeds nothing', async () => {
  const built = await buildTents('prices', ['Name,Price', 'Ridge,€400', 'Meadow,€100']);
  expect(built.stderr).not.toContain('Embedding');
  expect(existsSync(`${built.catalogPath}.vectors`)).toBe(false);
});

test("site hosts the model and a catalog's vectors, and offers no model that it lacks", async () => {
  const siteDirectory = join(directory, 'site');
  const writeSite = async (...flags: string[]) => {
    await run('site', '--out', siteDirectory, '--catalog', catalogPath, ...flags);
    return JSON.parse(readFileSync(join(siteDirectory, 'catalogs/index.json'), 'utf8'));
  };
  const { encoderBytes, catalogs } = await writeSite('--model-directory', modelDirectory);
  const assetNames = readdirSync(join(siteDirectory, 'assets')).filter((name) =>
    /^ort-.*\.wasm$|\.vectors$/.test(name),
  );
  const paths = [
    ...Object.values(MODEL_FILES).map(({ path }) => `encoder/${path}`),
    ...assetNames.map((name) => `assets/${name}`),
  ];
  expect(encoderBytes).toBe(paths.reduce((total, path) => total + readFileSync(join(siteDirectory, path)).length, 0));
  expect(readFileSync(join(siteDirectory, catalogs[0].vectors.path))).toEqual(readFileSync(`${catalogPath}.vectors`));

  expect(await writeSite()).not.toHaveProperty('encoderBytes');
  expect(existsSync(join(siteDirectory, 'encoder'))).toBe(false);
});
