import { transfer } from 'comlink';
import scriptUrl from '../../workers/engine.ts?worker&url';
import unpackUrl from '../../workers/jobs/unpack-catalog.ts?worker&url';
import type { CacheFile } from '../domain/catalog-registry.ts';
import type { EngineApi, OpenedCatalog } from '../engine/api.ts';
import type { SectionGroup } from '../formats/catalog/catalog-file.ts';
import type { RawSections } from '../formats/catalog/catalog-sections.ts';
import type { runUnpackJob } from '../jobs/unpack-catalog.ts';
import { collectBuffers } from '../util/transfer.ts';
import { compileKernels } from './kernel-module.ts';
import { runJob } from './run-job.ts';
import { WorkerClient, type WorkerCrash } from './worker-client.ts';

export type EngineClient = WorkerClient<EngineApi>;

/** A catalog file, or the result of `EngineApi.buildCache` for one. */
export type CatalogSource = { file: Promise<Blob> } | { cache: CacheFile };

type CrashHandler = (client: EngineClient, crash: WorkerCrash) => void;

/** A worker that is starting, and has no catalog yet. */
export interface SpawnedEngine {
  /** Terminates the worker if it rejects. */
  open(source: CatalogSource, onCrash: CrashHandler): Promise<{ client: EngineClient; openedCatalog: OpenedCatalog }>;
  terminate(): void;
}

/** The script's URL contains a hash of its content. */
export const ENGINE_BUILD_ID = scriptUrl;

/** The result is marked for transfer to the engine. */
async function unpackSections(file: Blob, group: SectionGroup): Promise<RawSections> {
  const sections = await runJob<typeof runUnpackJob>(unpackUrl, { file, group });
  return transfer(sections, collectBuffers(sections));
}

/** The models are decompressed while the engine reads the items. */
async function openFile(client: EngineClient, file: Blob, kernels: WebAssembly.Module): Promise<OpenedCatalog> {
  const [, modelSections] = await Promise.all([
    unpackSections(file, 'core').then((sections) => client.call((engine) => engine.readItems(sections))),
    unpackSections(file, 'models'),
  ]);
  return client.call((engine) => engine.open(modelSections, kernels));
}

export function spawnEngine(): SpawnedEngine {
  // An earlier crash rejects `open`.
  let handleCrash: CrashHandler | undefined;
  const clientPromise: Promise<EngineClient> = WorkerClient.start(scriptUrl, async (crash) =>
    handleCrash?.(await clientPromise, crash),
  );
  const startup = Promise.all([clientPromise, compileKernels()]);
  // `open` reports a startup error.
  startup.catch(() => undefined);
  const terminate = (): void => void clientPromise.then((client) => client.terminate()).catch(() => undefined);
  return {
    terminate,
    async open(source, onCrash) {
      handleCrash = onCrash;
      try {
        const [[client, kernels]] = await Promise.all([startup, 'file' in source && source.file]);
        const openedCatalog = await ('file' in source
          ? openFile(client, await source.file, kernels)
          : client.call((engine) => engine.openCache(source.cache, kernels)));
        return { client, openedCatalog };
      } catch (error) {
        terminate();
        throw error;
      }
    },
  };
}

/** Runs in a worker of its own, which never receives a user's data. */
export async function buildCatalogCache(file: Blob): Promise<CacheFile> {
  const [coreSections, modelSections] = [await unpackSections(file, 'core'), await unpackSections(file, 'models')];
  const kernels = await compileKernels();
  const client: EngineClient = await WorkerClient.start(scriptUrl);
  return client
    .call((engine) => engine.buildCache(coreSections, modelSections, kernels))
    .finally(() => client.terminate());
}
