import { wrap, type Remote } from 'comlink';
import { spawnWorker } from './spawn-worker.ts';

export class WorkerCrash extends Error {
  override name = 'WorkerCrash';

  constructor(detail: string | undefined) {
    super('The work stopped unexpectedly, perhaps for lack of memory. Your ratings are safe.', { cause: detail });
  }
}

/** An RPC client for one worker. Comlink calls to a terminated worker never settle; calls through this class reject. */
export class WorkerClient<Api> {
  readonly #worker: Worker;
  readonly #remote: Remote<Api>;
  readonly #pendingRejects = new Set<(reason: unknown) => void>();
  #termination: { reason: unknown } | undefined;

  static async start<Api>(scriptUrl: string, onCrash?: (crash: WorkerCrash) => void): Promise<WorkerClient<Api>> {
    return new WorkerClient<Api>(await spawnWorker(scriptUrl), onCrash);
  }

  private constructor(worker: Worker, onCrash?: (crash: WorkerCrash) => void) {
    this.#worker = worker;
    this.#remote = wrap<Api>(worker);
    const handleCrash = (event: Event): void => {
      // The crash is reported to the user, so it must not also surface as an uncaught error on the page.
      event.preventDefault();
      if (this.#termination) return;
      const crash = new WorkerCrash((event as ErrorEvent).message);
      this.terminate(crash);
      onCrash?.(crash);
    };
    worker.addEventListener('error', handleCrash);
    worker.addEventListener('messageerror', handleCrash);
  }

  call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    if (this.#termination) return Promise.reject(this.#termination.reason);
    return new Promise((resolve, reject) => {
      const response = request(this.#remote);
      this.#pendingRejects.add(reject);
      response.then(resolve, reject).finally(() => this.#pendingRejects.delete(reject));
    });
  }

  /** Terminates the worker. Pending and subsequent calls reject with `reason`. */
  terminate(reason: unknown = new DOMException('The worker was stopped.', 'AbortError')): void {
    this.#termination ??= { reason };
    this.#worker.terminate();
    for (const reject of this.#pendingRejects) reject(reason);
    this.#pendingRejects.clear();
  }
}
