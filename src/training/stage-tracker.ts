import type { ProgressCallback } from '../util/progress.ts';

/** Times the stages of a build and combines their progress into one fraction. */
export class StageTracker {
  readonly seconds: Record<string, number> = {};
  readonly #clock: () => number;
  readonly #onProgress: ProgressCallback;
  #completedShare = 0;

  /** `clock` returns milliseconds. */
  constructor(clock: () => number, onProgress: ProgressCallback = () => undefined) {
    this.#clock = clock;
    this.#onProgress = onProgress;
  }

  /** Fraction of the progress not yet assigned to a stage. */
  get remainingShare(): number {
    return Math.max(1 - this.#completedShare, 0);
  }

  /** `share` is the stage's expected fraction of the total build time. */
  async run<Result>(
    { name, label, share }: { name: string; label: string; share: number },
    task: (onProgress: (fraction: number) => void) => Result | Promise<Result>,
  ): Promise<Result> {
    const reportProgress = (fraction: number): void =>
      this.#onProgress({ stage: label, fraction: Math.min(this.#completedShare + share * fraction, 1) });
    const startTimeMs = this.#clock();
    reportProgress(0);
    const result = await task(reportProgress);
    reportProgress(1);
    this.#completedShare += share;
    this.seconds[name] = (this.seconds[name] ?? 0) + (this.#clock() - startTimeMs) / 1000;
    return result;
  }
}
