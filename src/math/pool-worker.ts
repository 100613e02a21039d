// The code that a pool worker runs. The two functions are sent as source text, so that a worker needs no file of its
// own in a bundle, a test or a blob worker. They must therefore reference nothing outside themselves.
import type { KernelExports } from './kernels.ts';

export interface PoolWorkerSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** Every thread stops once its single element is nonzero. */
  cancelFlag: Int32Array;
}

export interface RangeJob {
  name: string;
  count: number;
  chunkSize: number;
  /** The address of the atomic counter from which threads claim their next chunk. */
  counterPointer: number;
  /** The address of the atomic count of workers that have left this job. */
  finishedCountPointer: number;
  scratchPointer: number;
  args: number[];
}

/** A pool worker responds to each message with null or with an error message. */
export type PoolWorkerResponse = string | null;

export function runChunks(
  exports: KernelExports,
  memory: WebAssembly.Memory,
  cancelFlag: Int32Array,
  job: RangeJob,
): void {
  const chunkCounter = new Uint32Array(memory.buffer, job.counterPointer, 1);
  while (Atomics.load(cancelFlag, 0) === 0) {
    const start = Atomics.add(chunkCounter, 0, 1) * job.chunkSize;
    if (start >= job.count) return;
    exports[job.name](start, Math.min(start + job.chunkSize, job.count), job.scratchPointer, ...job.args);
  }
}

function serveJobs(port: MessagePort, run: typeof runChunks): void {
  let setup: PoolWorkerSetup;
  let exports: KernelExports;
  port.addEventListener('messageerror', () => port.postMessage('Memory cannot be shared.'));
  port.addEventListener('message', ({ data }: MessageEvent<PoolWorkerSetup | RangeJob>) => {
    let response: PoolWorkerResponse = null;
    try {
      if ('module' in data) {
        setup = data;
        exports = new WebAssembly.Instance(data.module, { env: { memory: data.memory } }).exports as KernelExports;
      } else run(exports, setup.memory, setup.cancelFlag, data);
    } catch (error) {
      response = String(error);
    }
    if ('name' in data) Atomics.add(new Uint32Array(setup.memory.buffer, data.finishedCountPointer, 1), 0, 1);
    port.postMessage(response);
  });
}

/** Returns the script of a pool worker that listens on `portExpression`, a JavaScript expression. */
export function createPoolWorkerScript(portExpression: string): string {
  return `(${serveJobs})(${portExpression}, ${runChunks});`;
}
