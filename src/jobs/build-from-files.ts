import type { CatalogInfo } from '../domain/catalog.ts';
import { encodeCatalog } from '../formats/catalog/catalog-file.ts';
import type { InputFile } from '../formats/files/input-file.ts';
import { readSources } from '../formats/sources/read-sources.ts';
import type { KernelPool } from '../math/kernel-pool.ts';
import { getProseAttributes } from '../recommender/search/item-texts.ts';
import { buildCatalog } from '../training/build-catalog.ts';
import { StageTracker } from '../training/stage-tracker.ts';
import type { ProgressCallback } from '../util/progress.ts';
import { withPool, type PoolModules } from './browser-kernel-pool.ts';
import { toReadableInputFiles, type SelectedSources } from './selected-files.ts';

export const DEFAULT_SEED = 1;
/** Fraction of the progress that remains after reading. */
const WRITE_PROGRESS_SHARE = 0.06;

export interface BuildRequest {
  pool: KernelPool;
  seed?: number;
  onProgress?: ProgressCallback;
  source?: Omit<NonNullable<Parameters<typeof readSources>[1]>, 'onProgress'>;
}

export interface BuiltCatalog {
  file: Blob;
  info: CatalogInfo;
  seconds: Record<string, number>;
  notes: string[];
  /** Whether the items have descriptions in sentences. */
  hasProse: boolean;
}

/** Estimated from the file sizes. IMDb's dumps are slow to read and add little training time. */
function estimateReadShare(files: InputFile[]): number {
  let [readSeconds, trainSeconds] = [0.1, 4];
  for (const { path, size } of files) {
    // Text compresses to about a quarter of its size.
    const compressedMegabytes = size / (/\.(zip|gz)$/i.test(path) ? 1e6 : 4e6);
    readSeconds += 0.03 * compressedMegabytes;
    if (!/\.tsv\b/i.test(path)) trainSeconds += 0.14 * compressedMegabytes;
  }
  return readSeconds / (readSeconds + trainSeconds);
}

/** Builds a catalog file from source files. Used by both the app and the command line. */
export async function buildFromFiles(files: InputFile[], request: BuildRequest): Promise<BuiltCatalog> {
  const { pool, seed = DEFAULT_SEED } = request;
  const stages = new StageTracker(() => performance.now(), request.onProgress);
  const source = await stages.run(
    { name: 'read', label: 'Reading the files', share: estimateReadShare(files) },
    (reportProgress) =>
      readSources(files, { ...request.source, onProgress: ({ fraction }) => reportProgress(fraction) }),
  );
  const catalog = await buildCatalog(source, {
    pool,
    seed,
    stages,
    share: (1 - WRITE_PROGRESS_SHARE) * stages.remainingShare,
  });
  const file = await stages.run({ name: 'write', label: 'Packing the catalog', share: stages.remainingShare }, () =>
    encodeCatalog(catalog),
  );
  const hasProse = getProseAttributes(catalog.items).length > 0;
  return { file, hasProse, info: catalog.info, seconds: stages.seconds, notes: catalog.info.notes ?? [] };
}

export interface BuildResult {
  file: Blob;
  /** Duration by stage name. */
  seconds: Record<string, number>;
  threads: number;
}

/** `buildFromFiles` for a browser worker. */
export function runBuildJob(
  { files, settings, modules }: SelectedSources & { modules: PoolModules },
  onProgress: ProgressCallback,
): Promise<BuildResult> {
  return withPool(modules, async (pool) => {
    const { file, seconds } = await buildFromFiles(await toReadableInputFiles(files), {
      pool,
      source: settings,
      onProgress,
    });
    return { file, seconds, threads: pool.threadCount };
  });
}
