import type { TableInspection } from '../domain/sources.ts';
import type { BuildResult } from '../jobs/build-from-files.ts';
import type { SelectedSources } from '../jobs/selected-files.ts';
import { compilePoolModules } from './kernel-module.ts';
import { runReadingJob } from './reading-worker.ts';
import type { JobOptions } from './run-job.ts';
import { runTrainingJob } from './training-worker.ts';

export async function buildCatalog(sources: SelectedSources, options: JobOptions): Promise<BuildResult> {
  const modules = await compilePoolModules(options.signal);
  return runTrainingJob('buildCatalog', { ...sources, modules }, options);
}

/** Resolves to undefined for a known data set, which has no settings to correct. */
export function inspectSources(sources: SelectedSources, signal: AbortSignal): Promise<TableInspection | undefined> {
  return runReadingJob('inspectSources', sources, { signal });
}
