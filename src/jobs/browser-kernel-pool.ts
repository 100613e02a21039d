import { KernelPool, type PoolWorker } from '../math/kernel-pool.ts';
import { createPoolWorkerScript } from '../math/pool-worker.ts';

/** The compiled modules that the page passes to a job's worker for creating a kernel pool. */
export interface PoolModules {
  /** The module without shared memory. */
  singleThreaded: WebAssembly.Module;
  /** Present if shared memory is available. Setting `cancelled[0]` stops every thread of the pool. */
  shared?: { module: WebAssembly.Module; cancelled: Int32Array };
}

/** With more threads the kernels are memory-bound, and each thread still needs its own scratch memory. */
const MAX_THREADS = 16;

/** Firefox collects a busy worker that has no garbage collection root (bug 1702191), which stalls its job. */
const liveWorkers = new Set<Worker>();

function startPoolWorker(url: string): PoolWorker {
  const worker = new Worker(url);
  liveWorkers.add(worker);
  return {
    sendRequest: (message) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(message || 'A thread failed to start.');
        worker.postMessage(message);
      }),
    close: () => {
      liveWorkers.delete(worker);
      worker.terminate();
    },
  };
}

/** Uses every core if shared memory is available, and one thread otherwise. */
export async function createPool(
  { singleThreaded: singleThreadModule, shared }: PoolModules,
  threadCount: number = Math.min(navigator.hardwareConcurrency, MAX_THREADS),
): Promise<KernelPool> {
  if (!shared || threadCount <= 1) return KernelPool.createSingleThreaded(singleThreadModule);
  // A blob worker inherits the page's content security policy; one loaded by URL would not.
  const url = URL.createObjectURL(new Blob([createPoolWorkerScript('self')], { type: 'text/javascript' }));
  try {
    const workers = Array.from({ length: threadCount - 1 }, () => startPoolWorker(url));
    return await KernelPool.createMultiThreaded(shared.module, workers, shared.cancelled);
  } catch {
    return KernelPool.createSingleThreaded(singleThreadModule);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** Runs `operation` with a new pool, and closes the pool afterwards. */
export async function withPool<Result>(
  modules: PoolModules,
  operation: (pool: KernelPool) => Promise<Result>,
): Promise<Result> {
  const pool = await createPool(modules);
  try {
    return await operation(pool);
  } finally {
    pool.close();
  }
}
