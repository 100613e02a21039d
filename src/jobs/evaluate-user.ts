import type { CacheFile } from '../domain/catalog-registry.ts';
import type { RecommenderSettings, UserEvaluation } from '../domain/evaluation.ts';
import type { Entry } from '../domain/profile.ts';
import { Session } from '../engine/session.ts';
import { evaluateUser } from '../evaluation/user/evaluate-user.ts';
import { decodeCatalogCache, type BlockReader } from '../formats/catalog/catalog-cache.ts';
import { decodeCatalog } from '../formats/catalog/catalog-file.ts';
import { Kernels } from '../math/kernels.ts';
import type { ProgressCallback } from '../util/progress.ts';
import { parseJsonBlobs, type JsonBlob } from '../util/transfer.ts';

export interface UserEvaluationJob {
  catalog: Blob | CacheFile;
  kernels: WebAssembly.Module;
  entries: JsonBlob<Entry[]>[];
  settings: RecommenderSettings;
}

export async function runUserEvaluationJob(
  { catalog, kernels, entries, settings }: UserEvaluationJob,
  onProgress: ProgressCallback,
  readBlock: BlockReader,
): Promise<UserEvaluation> {
  const decodedCatalog = await (catalog instanceof Blob
    ? decodeCatalog(catalog)
    : decodeCatalogCache(catalog, readBlock));
  const session = new Session(decodedCatalog, new Kernels(kernels));
  session.setEntries(await parseJsonBlobs(entries));
  return evaluateUser(session, settings, onProgress);
}
