import { isCatalogFile } from '../domain/catalog-registry.ts';
import type { AttackPlan, AttackResult, Comparison, ComparisonPlan } from '../domain/evaluation.ts';
import type { SourceData, SourceSettings } from '../domain/sources.ts';
import { runAttackExperiment } from '../evaluation/attack-experiment.ts';
import { compareModels } from '../evaluation/compare-models.ts';
import { extractCatalogRatings } from '../evaluation/experiment-context.ts';
import { decodeCatalog } from '../formats/catalog/catalog-file.ts';
import type { InputFile } from '../formats/files/input-file.ts';
import { readSources } from '../formats/sources/read-sources.ts';
import type { KernelPool } from '../math/kernel-pool.ts';
import { StageTracker } from '../training/stage-tracker.ts';
import type { ProgressCallback } from '../util/progress.ts';
import { withPool, type PoolModules } from './browser-kernel-pool.ts';
import { toReadableInputFiles } from './selected-files.ts';

/** The experiments that retrain models. */
export interface Experiments {
  compare: { plan: ComparisonPlan; result: Comparison };
  attack: { plan: AttackPlan; result: AttackResult };
}

export type Experiment = {
  [Name in keyof Experiments]: { name: Name; plan: Experiments[Name]['plan'] };
}[keyof Experiments];

interface ExperimentOptions {
  pool: KernelPool;
  onProgress: ProgressCallback;
  source?: SourceSettings;
}

async function readDataset(files: InputFile[], settings?: SourceSettings): Promise<SourceData> {
  if (files.length !== 1 || !isCatalogFile(files[0].path)) return readSources(files, settings);
  return extractCatalogRatings(await decodeCatalog(await new Response(files[0].stream()).blob()));
}

/** Runs `experiment` on a dataset or a catalog. Used by both the app and the command line. */
export async function runExperiment<T extends Experiment>(
  files: InputFile[],
  experiment: T,
  { pool, onProgress, source }: ExperimentOptions,
): Promise<Experiments[T['name']]['result']> {
  const clock = (): number => performance.now();
  const context = { pool, clock, stages: new StageTracker(clock, onProgress) };
  const dataset = await context.stages.run({ name: 'read', label: 'Reading the ratings', share: 0 }, () =>
    readDataset(files, source),
  );
  return experiment.name === 'compare'
    ? compareModels(dataset, experiment.plan, context)
    : runAttackExperiment(dataset, experiment.plan, context);
}

/** `runExperiment` for a browser worker. `files` is a dataset, or one catalog, whose user sample is then used. */
export function runExperimentJob<T extends Experiment>(
  { experiment, files, modules }: { experiment: T; files: File[]; modules: PoolModules },
  onProgress: ProgressCallback,
): Promise<Experiments[T['name']]['result']> {
  return withPool(modules, async (pool) =>
    runExperiment(await toReadableInputFiles(files), experiment, { pool, onProgress }),
  );
}
