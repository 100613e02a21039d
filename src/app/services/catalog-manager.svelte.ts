import {
  EMPTY_REGISTRY,
  planCatalogSwitch,
  removeCatalog,
  withActiveCatalog,
  type CacheFile,
  type CatalogRegistry,
  type CatalogSummary,
  type CatalogSwitch,
  type HostedCatalog,
  type StoredCatalog,
} from '../../domain/catalog-registry.ts';
import type { CatalogInfo } from '../../domain/catalog.ts';
import type { CatalogSource } from '../../rpc/engine-client.ts';
import { fetchCatalog, fetchHostedCatalogs } from '../../rpc/hosted-catalogs.ts';
import { readCatalogFile, readCatalogRegistry, updateCatalogRegistry } from '../../storage/catalog-database.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { CatalogCache, readStoredCatalogs, type StoredCatalogs } from './catalog-cache.ts';

/** A catalog that has opened successfully but is not active yet. */
export interface StagedCatalog {
  info: CatalogInfo;
  activate(): Promise<void>;
  discard(): void;
}

type StageCatalog = (source: CatalogSource) => Promise<StagedCatalog>;

/**
 * Manages stored and hosted catalogs. Each is opened before it is stored or activated, so a failure changes nothing.
 */
export class CatalogManager {
  registry = $state.raw(EMPTY_REGISTRY);
  hosted = $state.raw<HostedCatalog[]>([]);
  active = $state.raw<StoredCatalog>();
  download = $state.raw<{ catalog: HostedCatalog; fraction: number }>();
  /** Message for the user about a change that they did not request. */
  notice = $state<string>();

  readonly #stageCatalog: StageCatalog;
  readonly #cache = new CatalogCache();
  readonly #channel = new BroadcastChannel('hushpick-catalogs');
  #queue: Promise<unknown> = Promise.resolve();

  constructor(stageCatalog: StageCatalog) {
    this.#stageCatalog = stageCatalog;
    this.#channel.onmessage = () => void this.#enqueueBackgroundTask(() => this.#syncRegistry());
  }

  /** Stored catalogs, followed by those that are only hosted. */
  get all(): CatalogSummary[] {
    return [...this.registry.stored, ...this.hosted.filter(({ id }) => !this.getStored(id))];
  }

  /** Opens the last active catalog or, on a first visit, a hosted one. */
  open(storedCatalogs?: Promise<StoredCatalogs>): Promise<void> {
    return this.#enqueueTask(async () => {
      const { registry, cacheFile } = await (storedCatalogs ?? readStoredCatalogs());
      this.registry = registry;
      const active = this.getStored(registry.activeId);
      if (active) return this.#reopen(active, cacheFile);
      this.hosted = await fetchHostedCatalogs();
      const transition = planCatalogSwitch(this.hosted, this.registry);
      if (!transition)
        throw new Error('No catalog could be fetched from this site. Check the connection and try again.');
      await this.#installHosted(transition);
    });
  }

  /** Fetches the hosted index, and switches to a larger catalog or a newer version. */
  async refresh(): Promise<void> {
    this.hosted = await fetchHostedCatalogs();
    await this.#enqueueBackgroundTask(async () => {
      const transition = this.getStored(this.registry.activeId) && planCatalogSwitch(this.hosted, this.registry);
      if (!transition) return;
      await this.#installHosted(transition);
      if (!transition.target.starter)
        this.notice = `Now using the catalog “${transition.target.info.name}”. Your ratings came along.`;
    });
  }

  /** Switches to the stored or hosted catalog `id`. */
  activate(id: string): Promise<void> {
    return this.#enqueueTask(async () => {
      const stored = this.getStored(id);
      const hosted = this.hosted.find((catalog) => catalog.id === id);
      if (stored)
        await this.#openStored(stored, (staged) =>
          this.#commit(staged, stored, (registry) => ({ ...registry, activeId: id })),
        );
      else if (hosted) await this.#installHosted({ target: hosted });
    });
  }

  /** Stores a catalog file and switches to it. */
  add(file: Blob, origin: 'built' | 'opened', signal: AbortSignal): Promise<StoredCatalog> {
    return this.#enqueueTask(async () => {
      const staged = await this.#stageCatalog({ file: Promise.resolve(file) });
      if (signal.aborted) staged.discard();
      signal.throwIfAborted();
      const addedAt = Date.now();
      const catalog = { id: `${origin}-${addedAt}`, info: staged.info, bytes: file.size, origin, addedAt };
      await this.#commit(staged, catalog, (registry) => withActiveCatalog(registry, catalog), file);
      return catalog;
    });
  }

  /** Removing the active catalog first switches to another, and fails if none opens. */
  async remove(id: string): Promise<void> {
    if (id === this.registry.activeId) {
      const next = this.all.find((other) => other.id !== id);
      if (!next) throw new Error('This is the only catalog, and Hushpick needs one.');
      await this.activate(next.id);
    }
    await this.#enqueueTask(() => this.#saveRegistry((registry) => removeCatalog(registry, id)));
  }

  /** A later `open` reads the catalog's file. */
  discardCache(): void {
    void this.#enqueueTask(() => this.#cache.delete());
  }

  /** For a job that needs the whole catalog file. */
  readActiveFile(): Promise<Blob> {
    return this.#enqueueTask(() => readCatalogFile(this.active?.id ?? ''));
  }

  getStored(id: string | undefined): StoredCatalog | undefined {
    return this.registry.stored.find((catalog) => catalog.id === id);
  }

  #enqueueTask<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #enqueueBackgroundTask(task: () => Promise<void>): Promise<void> {
    return this.#enqueueTask(task).catch((error: unknown) => {
      this.notice = `Hushpick could not move to another catalog. ${getErrorMessage(error)}`;
    });
  }

  async #syncRegistry(): Promise<void> {
    this.registry = await readCatalogRegistry();
    const active = this.getStored(this.registry.activeId);
    if (active && active.id !== this.active?.id) await this.#reopen(active);
  }

  /** If `cache` is undefined or fails to open, opens the stored file. */
  async #reopen(catalog: StoredCatalog, cache?: CacheFile): Promise<void> {
    const stagedFromCache = cache && (await this.#stageCatalog({ cache }).catch(() => undefined));
    if (!stagedFromCache) return this.#openStored(catalog, (staged) => this.#activateFromFile(staged, catalog));
    this.active = catalog;
    await stagedFromCache.activate();
  }

  async #activateFromFile(staged: StagedCatalog, catalog: StoredCatalog): Promise<void> {
    this.active = catalog;
    await staged.activate();
    this.#cache.scheduleBuild(catalog);
  }

  /** A stored file that fails to open is downloaded again, if it is still hosted. */
  async #openStored({ id }: StoredCatalog, onStaged: (staged: StagedCatalog) => Promise<void>): Promise<void> {
    await this.#stageCatalog({ file: readCatalogFile(id) }).then(onStaged, async (error: unknown) => {
      this.hosted = await fetchHostedCatalogs();
      const hosted = this.hosted.find((catalog) => catalog.id === id);
      if (!hosted) throw error;
      await this.#installHosted({ target: hosted });
    });
  }

  async #installHosted({ target, replacedId }: CatalogSwitch): Promise<void> {
    const file = fetchCatalog(target, (fraction) => (this.download = { catalog: target, fraction }));
    const staged = await this.#stageCatalog({ file }).finally(() => (this.download = undefined));
    const origin = target.starter ? 'starter' : 'hosted';
    const catalog: StoredCatalog = {
      id: target.id,
      info: staged.info,
      bytes: target.bytes,
      origin,
      addedAt: Date.now(),
    };
    await this.#commit(staged, catalog, (registry) => withActiveCatalog(registry, catalog, replacedId), await file);
  }

  async #commit(
    staged: StagedCatalog,
    catalog: StoredCatalog,
    updateRegistry: (registry: CatalogRegistry) => CatalogRegistry,
    file?: Blob,
  ): Promise<void> {
    try {
      await this.#saveRegistry(updateRegistry, file && { id: catalog.id, file });
    } catch (cause) {
      const message = 'The catalog could not be stored on this device, which may be out of space.';
      if (this.active && this.active.id !== catalog.id) {
        staged.discard();
        throw new Error(message, { cause });
      }
      // Fall back to an in-memory catalog for this session.
      this.notice = `${message} It works for now, but not offline.`;
    }
    await this.#activateFromFile(staged, catalog);
  }

  async #saveRegistry(...args: Parameters<typeof updateCatalogRegistry>): Promise<void> {
    this.registry = await updateCatalogRegistry(...args);
    this.#channel.postMessage('changed');
  }
}
