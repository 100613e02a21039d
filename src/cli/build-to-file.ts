import { openAsBlob } from 'node:fs';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isCatalogFile } from '../domain/catalog-registry.ts';
import { decodeItems } from '../formats/catalog/catalog-file.ts';
import { buildFromFiles, type BuildRequest, type BuiltCatalog } from '../jobs/build-from-files.ts';
import { InputError } from '../util/errors.ts';
import type { ProgressCallback } from '../util/progress.ts';
import { collectInputFiles } from './input-files.ts';
import { createPool } from './kernels.ts';
import { printNotice } from './print.ts';
import { useLargeInflateChunks } from './zlib-streams.ts';

/** Prints each stage once, as it starts. */
export function createStagePrinter(): ProgressCallback {
  let currentStage = '';
  return ({ stage, fraction }) => {
    if (stage !== currentStage) printNotice(`${String(Math.round(100 * fraction)).padStart(3)}%  ${stage}`);
    currentStage = stage;
  };
}

/** Rejects an `outputPath` that holds anything but a catalog, because the build replaces it. */
async function checkOutputPath(outputPath: string): Promise<void> {
  const stats = await stat(outputPath).catch(() => undefined);
  if (stats?.isDirectory())
    throw new InputError(`${outputPath} is a folder. Name the file to write, such as films.hushpick.`);
  if (!stats || (stats.isFile() && (stats.size === 0 || isCatalogFile(outputPath)))) return;
  const isCatalog = stats.isFile() && (await decodeItems(await openAsBlob(outputPath)).then(Boolean, () => false));
  if (!isCatalog)
    throw new InputError(
      `${outputPath} exists and is not a catalog. Name another file to write, such as films.hushpick.`,
    );
}

export async function buildCatalogFile(
  paths: readonly string[],
  outputPath: string,
  {
    threads,
    onProgress = createStagePrinter(),
    ...request
  }: Partial<Omit<BuildRequest, 'pool'>> & { threads?: number } = {},
): Promise<BuiltCatalog> {
  useLargeInflateChunks();
  const files = await collectInputFiles(paths);
  await checkOutputPath(outputPath);
  // Writes to a temporary file and renames it, so that a failed build leaves an existing catalog intact.
  const temporaryPath = `${outputPath}.${process.pid}.part`;
  await mkdir(dirname(outputPath), { recursive: true });
  const pool = await createPool(threads);
  try {
    const result = await buildFromFiles(files, { ...request, pool, onProgress });
    for (const note of result.notes) printNotice(note);
    await writeFile(temporaryPath, new Uint8Array(await result.file.arrayBuffer()));
    await rename(temporaryPath, outputPath);
    return result;
  } finally {
    pool.close();
    await rm(temporaryPath, { force: true });
  }
}
