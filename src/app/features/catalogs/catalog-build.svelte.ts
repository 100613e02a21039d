import { isCatalogFile } from '../../../domain/catalog-registry.ts';
import type { CatalogInfo } from '../../../domain/catalog.ts';
import type { SourceSettings } from '../../../domain/sources.ts';
import { buildCatalog } from '../../../rpc/catalog-jobs.ts';
import type { Progress } from '../../../util/progress.ts';
import { engine } from '../../services/engine.svelte.ts';
import { Job, type JobContext } from '../../services/job.svelte.ts';

/** Below these thresholds, an estimate of the remaining time is too noisy. */
const MIN_PROGRESS_FOR_ESTIMATE = { seconds: 2, fraction: 0.02 };

export interface BuildProgress extends Progress {
  secondsLeft?: number;
}

const confirmUnload = (event: Event): void => event.preventDefault();

/** Builds and activates a catalog from files, one job at a time, independently of the current screen. */
class CatalogBuild {
  /** Result of the last run, until it is dismissed. Undefined after a cancelled run. */
  outcome = $state.raw<{ errorMessage: string } | { info: CatalogInfo }>();
  /** The router's `navigationId` when `outcome` was first shown. */
  shownAtNavigationId: number | undefined;
  readonly #job = new Job<CatalogInfo>();

  get progress(): BuildProgress | undefined {
    return this.#job.progress;
  }

  /** Builds from source files, or opens a catalog file. Returns whether the new catalog is active. */
  run(files: File[], settings: SourceSettings = {}): Promise<boolean> {
    this.outcome = this.shownAtNavigationId = undefined;
    return this.#job.run((context) => this.#addCatalog(files, settings, context), {
      onSuccess: (info) => (this.outcome = { info }),
      onError: (errorMessage) => (this.outcome = { errorMessage }),
    });
  }

  cancel(): void {
    this.#job.cancel();
  }

  async #addCatalog(files: File[], settings: SourceSettings, context: JobContext): Promise<CatalogInfo> {
    const { signal, onProgress } = context;
    addEventListener('beforeunload', confirmUnload, { signal });
    const isPrebuilt = files.length === 1 && isCatalogFile(files[0].name);
    const file = isPrebuilt ? files[0] : await this.#buildFile(files, settings, context);
    onProgress({ stage: 'Opening the catalog', fraction: 1 });
    const { info } = await engine.catalogs.add(file, isPrebuilt ? 'opened' : 'built', signal);
    return info;
  }

  async #buildFile(files: File[], settings: SourceSettings, context: JobContext): Promise<Blob> {
    const startTime = performance.now();
    const onProgress = ({ stage, fraction }: Progress): void => {
      const seconds = (performance.now() - startTime) / 1000;
      const canEstimate = seconds > MIN_PROGRESS_FOR_ESTIMATE.seconds && fraction > MIN_PROGRESS_FOR_ESTIMATE.fraction;
      const secondsLeft = canEstimate ? (seconds * (1 - fraction)) / fraction : undefined;
      const progress: BuildProgress = { stage, fraction, secondsLeft };
      context.onProgress(progress);
    };
    const buildResult = await buildCatalog(
      { files: [...files], settings: $state.snapshot(settings) },
      { signal: context.signal, onProgress },
    );
    // For the browser's performance panel, and the benchmark.
    performance.measure('catalog-build', {
      start: startTime,
      detail: { seconds: buildResult.seconds, threads: buildResult.threads },
    });
    return buildResult.file;
  }
}

export const catalogBuild = new CatalogBuild();
