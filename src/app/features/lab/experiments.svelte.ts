import { CATALOG_EXTENSION, type CacheFile } from '../../../domain/catalog-registry.ts';
import {
  DEFAULT_FAKE_USER_RATIO,
  DEFAULT_PLAN,
  type AttackPlan,
  type AttackResult,
  type Comparison,
  type RecommenderSettings,
  type SplitPlan,
  type UserEvaluation,
} from '../../../domain/evaluation.ts';
import type { ModelName } from '../../../domain/recommendation.ts';
import { runExperiment, runUserEvaluation } from '../../../rpc/lab-jobs.ts';
import { toJsonBlobsAsync } from '../../../util/transfer.ts';
import { readStoredCatalogs } from '../../services/catalog-cache.ts';
import { engine } from '../../services/engine.svelte.ts';
import { Job } from '../../services/job.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { preferences } from '../../services/preferences.ts';

export function getUserSettings(): RecommenderSettings {
  return { model: preferences.model.value, ...preferences.rerankWeights.value };
}

export async function applySettings({ model, ...rerankWeights }: RecommenderSettings): Promise<void> {
  await Promise.all([preferences.model.set(model), preferences.rerankWeights.set(rerankWeights)]);
}

export function startUserEvaluation(job: Job<UserEvaluation>): Promise<boolean> {
  return job.run(async (options) => {
    const [{ registry, cacheFile }, entries] = await Promise.all([
      readStoredCatalogs(),
      toJsonBlobsAsync(library.entries),
    ]);
    const evaluateWith = (catalog: Blob | CacheFile): Promise<UserEvaluation> =>
      runUserEvaluation({ catalog, entries, settings: getUserSettings() }, options);
    const evaluateWithFile = async (): Promise<UserEvaluation> => {
      options.signal?.throwIfAborted();
      return evaluateWith(await engine.catalogs.readActiveFile());
    };
    // A corrupt block of the cache is detected only when it is read.
    return cacheFile && registry.activeId === engine.catalogs.active?.id
      ? evaluateWith(cacheFile).catch(evaluateWithFile)
      : evaluateWithFile();
  });
}

/** The experiments that train models. They can take minutes, so they run independently of the current screen. */
class Experiments {
  /** The dataset. If empty, the catalog's own ratings are used. */
  files = $state.raw<File[]>([]);
  split = $state<SplitPlan>({ method: 'hold-out', folds: DEFAULT_PLAN.folds });
  /** Undefined selects every model that the dataset can train. */
  models = $state.raw<ModelName[]>();
  attackOptions = $state<Pick<AttackPlan, 'kind' | 'intent' | 'share'>>({
    kind: 'average',
    intent: 'push',
    share: DEFAULT_FAKE_USER_RATIO,
  });
  readonly comparison = new Job<Comparison>();
  readonly attack = new Job<AttackResult>();

  setFiles(files: File[]): void {
    this.files = files;
    // A catalog stores no rating timestamps.
    if (files.length === 0 && this.split.method !== 'folds') this.split.method = 'hold-out';
  }

  runComparison(): Promise<boolean> {
    const plan = { ...DEFAULT_PLAN, ...this.split, models: this.models, sweep: getUserSettings() };
    return this.comparison.run(async (options) =>
      runExperiment(await this.#getDatasetFiles(), { name: 'compare', plan }, options),
    );
  }

  runAttack(): Promise<boolean> {
    const plan = { top: DEFAULT_PLAN.top, seed: DEFAULT_PLAN.seed, ...this.attackOptions, models: this.models };
    return this.attack.run(async (options) =>
      runExperiment(await this.#getDatasetFiles(), { name: 'attack', plan }, options),
    );
  }

  async #getDatasetFiles(): Promise<File[]> {
    if (this.files.length > 0) return this.files;
    return [new File([await engine.catalogs.readActiveFile()], `catalog${CATALOG_EXTENSION}`)];
  }
}

export const experiments = new Experiments();
