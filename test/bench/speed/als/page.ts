import { wrap } from 'comlink';
import { compilePoolModules } from '../../../../src/rpc/kernel-module.ts';
import type { trainAls } from './worker.ts';
import AlsWorker from './worker.ts?worker&inline';

const fetchArray = async (name) => (await fetch(`/data/${name}`)).arrayBuffer();

/** Uploads the factors to the server, and returns each epoch's duration in seconds. */
async function runAls(threadCount) {
  const [indptr, indices, values, initialFactors] = await Promise.all(
    ['indptr', 'indices', 'values', 'initialFactors'].map(fetchArray),
  );
  const ratings = {
    indptr: new Uint32Array(indptr),
    indices: new Uint32Array(indices),
    values: new Float32Array(values),
  };
  const { seconds, factors } = await wrap<typeof trainAls>(new AlsWorker())(
    await compilePoolModules(),
    threadCount,
    ratings,
    new Float32Array(initialFactors),
  );
  for (const [name, body] of Object.entries(factors))
    await fetch(`/data/${name}`, { method: 'PUT', body: new Blob([body as BlobPart]) });
  return seconds;
}

Object.assign(window, { runAls });
