import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { KernelPool, type PoolWorker } from '../math/kernel-pool.ts';
import { Kernels } from '../math/kernels.ts';
import { createPoolWorkerScript } from '../math/pool-worker.ts';

// This relative path resolves from both src/cli and the bundle in dist/cli.
const KERNEL_DIRECTORY = '../../dist/kernels';

export function compileKernels(suffix: '' | '-shared'): WebAssembly.Module {
  const readVariant = (variant: string): BufferSource =>
    readFileSync(new URL(`${KERNEL_DIRECTORY}/${variant}${suffix}.wasm`, import.meta.url));
  const fmaBytes = readVariant('fma');
  return new WebAssembly.Module(WebAssembly.validate(fmaBytes) ? fmaBytes : readVariant('plain'));
}

function startPoolWorker(): PoolWorker {
  const worker = new Worker(createPoolWorkerScript("require('node:worker_threads').parentPort"), {
    eval: true,
    execArgv: [],
  });
  return {
    async sendRequest(message) {
      worker.postMessage(message);
      return (await once(worker, 'message'))[0];
    },
    close: () => void worker.terminate(),
  };
}

export function loadKernels(): Kernels {
  return new Kernels(compileKernels(''));
}

/** Close the pool when done, or its threads keep the process alive. */
export async function createPool(threadCount: number = availableParallelism()): Promise<KernelPool> {
  if (threadCount <= 1) return KernelPool.createSingleThreaded(compileKernels(''));
  const workers = Array.from({ length: threadCount - 1 }, startPoolWorker);
  return KernelPool.createMultiThreaded(compileKernels('-shared'), workers, new Int32Array(new SharedArrayBuffer(4)));
}
