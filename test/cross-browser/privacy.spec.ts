import { readdir, writeFile } from 'node:fs/promises';
import { copyBuiltApp, removeCsp, rewriteFile } from '../browser/support/app-copy.ts';
import { writeFilmSources } from '../browser/support/cli-runner.ts';
import {
  attemptRequestsFromPage,
  attemptRequestsFromWorker,
  PAGE_REQUEST_TYPES,
  WORKER_REQUEST_TYPES,
} from '../browser/support/cross-origin-requests.ts';
import { expect, test } from './fixtures.ts';

const WORKER_NAMES = ['engine', 'reading', 'training'];

/**
 * Copies the app and instruments each worker to request `target` and then notify the page. The workers wait for a
 * message from the page, because in Firefox a job sometimes stalls if its worker makes these requests at startup.
 */
async function createInstrumentedApp(target: string) {
  const directory = await copyBuiltApp(test.info().outputPath('site'));
  const assets = await readdir(`${directory}/assets`);
  for (const name of WORKER_NAMES) {
    const workerPrelude = `self.commandChannel = new BroadcastChannel('commands');
      commandChannel.onmessage = () => (${attemptRequestsFromWorker})('${target}/${name}')
        .then(() => new BroadcastChannel('completions').postMessage('${name}'));`;
    await rewriteFile(
      `${directory}/assets/${assets.find((asset) => new RegExp(`^${name}-[\\w-]{8}\\.js$`).test(asset))}`,
      (script) => workerPrelude + script,
    );
  }
  const pageScript = `window.completedContexts = []; window.channel = new BroadcastChannel('completions');
    channel.onmessage = ({ data }) => completedContexts.push(data);
    window.retainedWorkers = []; Worker.prototype.terminate = function () { retainedWorkers.push(this); };
    window.startRequests = () => {
      new BroadcastChannel('commands').postMessage('start');
      (${attemptRequestsFromPage})('${target}/page').then(() => completedContexts.push('page'));
    };`;
  await writeFile(`${directory}/leak.js`, pageScript);
  await rewriteFile(`${directory}/index.html`, (html) =>
    html.replace('</head>', '<script src="leak.js"></script></head>'),
  );
  return directory;
}

async function attemptRequestsFromAllContexts(tab) {
  await tab.buildCatalog(await writeFilmSources(test.info().outputPath('films')));
  // Triggered from the page's own script, because a browser may exempt automation scripts from the CSP.
  await tab.driver.evaluate(() => void setTimeout(window.startRequests));
  await expect
    .poll(() => tab.driver.evaluate(() => [...new Set(window.completedContexts)].sort()))
    .toEqual([...WORKER_NAMES, 'page'].sort());
}

test('on a first visit to a host with no headers, the browser blocks every cross-origin request', async ({
  openTab,
  createHost,
  crossOriginServer,
}) => {
  const directory = await createInstrumentedApp(crossOriginServer.origin);
  await attemptRequestsFromAllContexts(await openTab((await createHost({ directory, headers: {} })).url));
  expect(crossOriginServer.getRequestedUrls()).toEqual([]);
});

test('control: without the CSP in the page, every cross-origin request reaches the server', async ({
  openTab,
  createHost,
  crossOriginServer,
}) => {
  const directory = await createInstrumentedApp(crossOriginServer.origin);
  await removeCsp(directory);
  await attemptRequestsFromAllContexts(await openTab((await createHost({ directory, headers: {} })).url));
  const workerPaths = WORKER_NAMES.flatMap((name) =>
    WORKER_REQUEST_TYPES.map((requestType) => `/${name}/${requestType}`),
  );
  await expect
    .poll(crossOriginServer.getRequestedUrls)
    .toEqual([...workerPaths, ...PAGE_REQUEST_TYPES.map((requestType) => `/page/${requestType}`)].sort());
});
