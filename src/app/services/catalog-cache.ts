import {
  EMPTY_REGISTRY,
  type CacheFile,
  type CatalogRegistry,
  type StoredCatalog,
} from '../../domain/catalog-registry.ts';
import { buildCatalogCache, ENGINE_BUILD_ID } from '../../rpc/engine-client.ts';
import {
  deleteCacheRecord,
  readCacheRecord,
  readCatalogFile,
  readCatalogRegistry,
  writeCacheRecord,
} from '../../storage/catalog-database.ts';

/** The build waits this long, so that it does not compete with the first list. */
const BUILD_DELAY_MS = 3000;
/** A cache is about four times as large as its file, and must leave ample quota for the user's data. */
const MIN_FREE_SPACE_RATIO = 20;

export interface StoredCatalogs {
  registry: CatalogRegistry;
  /** Undefined if the active catalog has no cache, or if another build of the engine wrote it. */
  cacheFile?: CacheFile;
}

/** Never rejects, because a hosted catalog works without storage. */
export async function readStoredCatalogs(): Promise<StoredCatalogs> {
  const [registry, record] = await Promise.all([
    readCatalogRegistry().catch(() => EMPTY_REGISTRY),
    readCacheRecord().catch(() => undefined),
  ]);
  const isUsable = record?.buildId === ENGINE_BUILD_ID && record.catalogId === registry.activeId;
  return { registry, cacheFile: isUsable ? record.file : undefined };
}

/** The active catalog's cache, from which the engine starts fastest. Every failure only leaves the cache missing. */
export class CatalogCache {
  #buildTimer: ReturnType<typeof setTimeout> | undefined;

  delete(): Promise<void> {
    return deleteCacheRecord().catch(() => undefined);
  }

  /** Replaces any build that has not started yet. */
  scheduleBuild(catalog: StoredCatalog): void {
    clearTimeout(this.#buildTimer);
    this.#buildTimer = setTimeout(() => void this.#build(catalog).catch(() => undefined), BUILD_DELAY_MS);
  }

  async #build({ id, bytes }: StoredCatalog): Promise<void> {
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    if (quota - usage < MIN_FREE_SPACE_RATIO * bytes) return;
    const file = await buildCatalogCache(await readCatalogFile(id));
    await writeCacheRecord({ catalogId: id, buildId: ENGINE_BUILD_ID, file });
  }
}
