import { alignSize, createMemory, Kernels, toRawArgument, type KernelArgument, type RangeKernel } from './kernels.ts';
import { runChunks, type PoolWorkerResponse, type PoolWorkerSetup, type RangeJob } from './pool-worker.ts';

/** A thread that runs the script from `createPoolWorkerScript`. */
export interface PoolWorker {
  sendRequest(message: PoolWorkerSetup | RangeJob): Promise<PoolWorkerResponse>;
  close(): void;
}

export interface KernelRange {
  count: number;
  /** The kernel is called for [0, chunkSize), [chunkSize, 2 * chunkSize) and so on, regardless of the thread count. */
  chunkSize: number;
  /** Scratch memory per thread. It is not cleared between a thread's chunks. */
  scratchBytes?: number;
}

async function expectSuccess(responses: Promise<PoolWorkerResponse>[]): Promise<void> {
  const errorMessage = (await Promise.all(responses)).find((response) => response !== null);
  if (errorMessage !== undefined) throw new Error(errorMessage);
}

/**
 * Kernels that can also split a range across threads. Results are independent of the thread count as long as each chunk
 * writes only its own outputs: to sum over a range, give each chunk a slot and add the slots afterwards.
 */
export class KernelPool extends Kernels {
  #backgroundSteps?: Iterator<unknown>;

  private constructor(
    private readonly module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    private readonly workers: PoolWorker[],
    private readonly cancelFlag: Int32Array,
    private readonly isMemoryShared: boolean,
  ) {
    super(module, memory);
  }

  /** `module` must be compiled without shared memory. */
  static createSingleThreaded(module: WebAssembly.Module): KernelPool {
    return new KernelPool(module, createMemory(false), [], new Int32Array(1), false);
  }

  /** `module` must be compiled with shared memory. The calling thread also processes chunks. */
  static async createMultiThreaded(
    module: WebAssembly.Module,
    workers: PoolWorker[],
    cancelFlag: Int32Array,
  ): Promise<KernelPool> {
    try {
      const memory = createMemory(true);
      await expectSuccess(workers.map((worker) => worker.sendRequest({ module, memory, cancelFlag })));
      return new KernelPool(module, memory, workers, cancelFlag, true);
    } catch (error) {
      for (const worker of workers) worker.close();
      throw error;
    }
  }

  get threadCount(): number {
    return this.workers.length + 1;
  }

  /** Await each run before the next use of the pool. */
  async run<Arguments extends KernelArgument[]>(
    { name }: RangeKernel<Arguments>,
    { count, chunkSize, scratchBytes = 0 }: KernelRange,
    ...args: NoInfer<Arguments>
  ): Promise<void> {
    await this.withScopeAsync(async () => {
      const workers = this.workers.slice(0, Math.max(Math.ceil(count / chunkSize) - 1, 0));
      const finishedCount = this.allocateIndexes(1);
      const job = {
        name,
        count,
        chunkSize,
        counterPointer: this.allocateIndexes(1).pointer,
        finishedCountPointer: finishedCount.pointer,
        args: args.map(toRawArgument),
      };
      const scratchPointer = this.allocate(Uint8Array, alignSize(scratchBytes) * (workers.length + 1)).pointer;
      const responses = workers.map((worker, index) =>
        worker.sendRequest({ ...job, scratchPointer: scratchPointer + (index + 1) * alignSize(scratchBytes) }),
      );
      try {
        while (this.#backgroundSteps && Atomics.load(finishedCount.view, 0) < workers.length)
          if (this.#backgroundSteps.next().done) this.#backgroundSteps = undefined;
        runChunks(this.exports, this.memory, this.cancelFlag, { ...job, scratchPointer });
      } finally {
        await expectSuccess(responses);
      }
    });
    if (Atomics.load(this.cancelFlag, 0) !== 0) throw new Error('The job was cancelled.');
  }

  /**
   * During `operation`, the calling thread advances `steps` while the workers run kernels, and processes chunks only
   * once `steps` is done. The number of steps taken depends on timing, and is 0 without workers: the caller takes the
   * rest. A step must not use this pool; see `createSeparateKernels`.
   */
  async runWithBackgroundSteps<Result>(
    steps: Iterator<unknown> | undefined,
    operation: () => Promise<Result>,
  ): Promise<Result> {
    this.#backgroundSteps = steps;
    try {
      return await operation();
    } finally {
      this.#backgroundSteps = undefined;
    }
  }

  /** Returns an instance of the same kernels with its own heap. */
  createSeparateKernels(): Kernels {
    return new Kernels(this.module, createMemory(this.isMemoryShared));
  }

  /** Frees everything that `callback` allocates once its promise settles. */
  async withScopeAsync<Result>(callback: () => Promise<Result>): Promise<Result> {
    const mark = this.mark();
    try {
      return await callback();
    } finally {
      this.release(mark);
    }
  }

  close(): void {
    for (const worker of this.workers) worker.close();
  }
}
