import { proxy } from 'comlink';
import type { ProgressCallback } from '../util/progress.ts';
import { WorkerClient } from './worker-client.ts';

export interface JobOptions {
  /** Aborting terminates the worker immediately, and the job rejects with `signal.reason`. */
  signal?: AbortSignal;
  onProgress?: ProgressCallback;
}

type JobApi = (input: unknown, onProgress: ProgressCallback) => Promise<unknown>;

/**
 * Runs one job in a dedicated worker. `Job` is the type of the function that the script at `scriptUrl` passes to
 * `exposeJob`. `input` must not be a `$state` proxy.
 */
export async function runJob<Job extends (input: never, onProgress: ProgressCallback) => unknown>(
  scriptUrl: string,
  input: Parameters<Job>[0],
  { signal, onProgress }: JobOptions = {},
): Promise<Awaited<ReturnType<Job>>> {
  const client = await WorkerClient.start<JobApi>(scriptUrl);
  const cancelJob = (): void => client.terminate(signal?.reason);
  signal?.addEventListener('abort', cancelJob);
  // Progress uses a separate message channel, so events may arrive after the job has finished.
  let isRunning = true;
  const reportProgress: ProgressCallback = (progress) => {
    if (isRunning) onProgress?.(progress);
  };
  try {
    signal?.throwIfAborted();
    return (await client.call((job) => job(input, proxy(reportProgress)))) as Awaited<ReturnType<Job>>;
  } finally {
    isRunning = false;
    signal?.removeEventListener('abort', cancelJob);
    client.terminate();
  }
}
