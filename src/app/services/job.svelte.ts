import { getErrorMessage } from '../../util/errors.ts';
import type { Progress } from '../../util/progress.ts';

export interface JobContext {
  /** Aborted when the run is cancelled, superseded or finished. */
  signal: AbortSignal;
  /** Has no effect once `signal` is aborted. */
  onProgress(progress: Progress): void;
}

/** The callbacks are not called for a cancelled or superseded run. */
interface RunOptions<Result> {
  /** The initial `progress.stage`. */
  stage?: string;
  onSuccess?(result: Result): void;
  onError?(errorMessage: string): void;
}

/** Reactive state of a cancellable task. A new run cancels the previous one, which can then no longer change it. */
export class Job<Result> {
  /** Defined while the job runs. */
  progress = $state.raw<Progress>();
  result = $state.raw<Result>();
  errorMessage = $state<string>();
  #controller: AbortController | undefined;

  get isRunning(): boolean {
    return this.progress !== undefined;
  }

  /** Resolves with whether `task` succeeded without being cancelled. An error from `task` sets `errorMessage`. */
  async run(
    task: (context: JobContext) => Promise<Result>,
    { stage = 'Starting', onSuccess, onError }: RunOptions<Result> = {},
  ): Promise<boolean> {
    this.reset();
    const { signal } = (this.#controller = new AbortController());
    const onProgress = (progress: Progress): void => {
      if (!signal.aborted) this.progress = progress;
    };
    onProgress({ stage, fraction: 0 });
    let result: Result;
    try {
      result = await task({ signal, onProgress });
    } catch (error) {
      if (signal.aborted) return false;
      // Aborting releases any workers that the failed task started.
      this.cancel();
      this.errorMessage = getErrorMessage(error);
      onError?.(this.errorMessage);
      return false;
    }
    if (signal.aborted) return false;
    this.cancel();
    this.result = result;
    onSuccess?.(result);
    return true;
  }

  cancel(): void {
    this.#controller?.abort();
    this.#controller = this.progress = undefined;
  }

  /** Cancels the current run, and clears `result` and `errorMessage`. */
  reset(): void {
    this.cancel();
    this.result = this.errorMessage = undefined;
  }
}
