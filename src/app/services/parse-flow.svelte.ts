import type { ImportOptions, ImportPrompt } from '../../domain/import.ts';
import { readExportsInWorker } from '../../rpc/import-job.ts';
import type { Progress } from '../../util/progress.ts';
import { Job } from './job.svelte.ts';
import { matchingClient } from './matching.ts';

type ParseStep = { name: 'choosing' } | { name: 'asking'; question: ImportPrompt };

/** Parses export files, and parses them again after each response to a prompt about them. */
export abstract class ParseFlow<Step> {
  step = $state.raw<ParseStep | Step>({ name: 'choosing' });

  protected files: readonly File[] = [];
  protected options: ImportOptions = {};
  readonly #job = new Job<ParseStep | Step>();

  /** Error message of the last action, which changed nothing. */
  get error(): string | undefined {
    return this.#job.errorMessage;
  }

  set error(message: string | undefined) {
    this.#job.errorMessage = message;
  }

  start(files: readonly File[]): void {
    this.files = files;
    this.options = {};
    void this.#advance({ name: 'choosing' });
  }

  applyOptions(response: ImportOptions): void {
    this.options = { ...this.options, ...$state.snapshot(response) };
    void this.#advance(this.step);
  }

  reset(): void {
    this.#job.reset();
    this.files = [];
    this.step = { name: 'choosing' };
  }

  protected abstract computeNextStep(signal: AbortSignal): Promise<ParseStep | Step>;

  protected async parseExports(
    signal: AbortSignal,
    onProgress?: (progress: Progress) => void,
  ): ReturnType<typeof readExportsInWorker> {
    const files = this.files.map((file) => ({ blob: file, path: file.webkitRelativePath || file.name }));
    return readExportsInWorker(
      { files, options: this.options, kind: await matchingClient.getItemKind() },
      { signal, onProgress },
    );
  }

  #advance(fallbackStep: ParseStep | Step): Promise<boolean> {
    return this.#job.run(({ signal }) => this.computeNextStep(signal), {
      onSuccess: (step) => (this.step = step),
      onError: () => (this.step = fallbackStep),
    });
  }
}
