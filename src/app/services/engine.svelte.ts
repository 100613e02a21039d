import { untrack } from 'svelte';
import type { AttributeInfo, CatalogInfo } from '../../domain/catalog.ts';
import type { Entry, EntryMatch } from '../../domain/profile.ts';
import type { OpenedCatalog } from '../../engine/api.ts';
import { spawnEngine, type CatalogSource, type EngineClient, type SpawnedEngine } from '../../rpc/engine-client.ts';
import { EntrySender } from '../../rpc/entry-sender.ts';
import { createQueryProxy, type QueryRequest } from '../../rpc/query-proxy.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { CatalogManager, type StagedCatalog } from './catalog-manager.svelte.ts';
import type { EngineStartup } from './engine-startup.ts';
import { EntryMatches } from './entry-matches.svelte.ts';
import { library } from './library-instance.ts';
import type { Library } from './library.svelte.ts';
import type { EntryChanges } from './profile-state.svelte.ts';

/** A second crash within this window indicates a crash loop, so the worker is not restarted automatically. */
const CRASH_LOOP_WINDOW_MS = 60_000;

/** Client of the worker that holds the open catalog and the user's entries, and runs the screens' queries. */
export class Engine {
  status = $state<'opening' | 'ready' | 'failed'>('opening');
  /** User-facing reason why `status` is `failed`. */
  errorMessage = $state<string>();
  /** True after the worker crashed and was restarted, until the user dismisses the notice. */
  hasRecovered = $state(false);
  info = $state.raw<CatalogInfo>();
  attributes = $state.raw<AttributeInfo[]>([]);
  summariesByKind = $state.raw<OpenedCatalog['summariesByKind']>();
  /** The open catalog's kinds, with the default first. */
  readonly kinds = $derived([...(this.summariesByKind?.keys() ?? [])]);
  /** Incremented whenever earlier query results may be stale. */
  revision = $state(0);
  readonly catalogs = new CatalogManager((source) => this.#stageCatalog(source));
  /** A call waits for the catalog, and observes every earlier edit. */
  readonly queries = createQueryProxy((request, args) => this.#sendQuery(request, $state.snapshot(args)));

  readonly #library: Library;
  readonly #matches = new EntryMatches();
  #client: EngineClient | undefined;
  /** Starts while the catalog is being located. */
  #spareEngine: SpawnedEngine | undefined;
  #entryFeed: EntrySender | undefined;
  #waiters: (() => void)[] = [];
  #lastCrashAt = -Infinity;

  constructor(library: Library) {
    this.#library = library;
  }

  start(startup?: EngineStartup): void {
    this.#library.subscribe((changes) => void this.#sendEntries(changes));
    void this.restart(startup).then(() => this.catalogs.refresh());
  }

  async restart(startup?: EngineStartup): Promise<void> {
    this.#terminateWorker();
    this.status = 'opening';
    this.errorMessage = undefined;
    this.#spareEngine ??= startup?.spawnedEngine ?? spawnEngine();
    await this.catalogs
      .open(startup?.storedCatalogs)
      .catch((error: unknown) => this.#client ?? this.#fail(getErrorMessage(error)));
    this.#takeSpareEngine()?.terminate();
  }

  /** Undefined until the engine has processed the entry. */
  getMatch(entryId: string): EntryMatch | undefined {
    return this.#matches.getMatch(entryId);
  }

  /** Several entries match one item if they cannot be linked. Sorted by `editedAt`, descending. */
  getEntryIds(itemId: string): string[] {
    const getEditedAt = (id: string): number => this.#library.getEntry(id)?.editedAt ?? 0;
    return this.#matches.getEntryIds(itemId).toSorted((a, b) => getEditedAt(b) - getEditedAt(a));
  }

  getEntryId(itemId: string): string | undefined {
    return this.getEntryIds(itemId).at(0);
  }

  async #sendQuery(request: QueryRequest, args: unknown[]): Promise<unknown> {
    for (;;) {
      const client = this.#client;
      if (client && this.#entryFeed?.backlog) await this.#entryFeed.backlog;
      else if (client) {
        try {
          return await request(client, args);
        } catch (error) {
          // If the worker was only replaced, retry the query on its successor.
          if ((error as Error).name !== 'AbortError' || client === this.#client) throw error;
        }
      } else if (untrack(() => this.status) === 'failed') throw new Error(untrack(() => this.errorMessage));
      else await new Promise<void>((resolve) => this.#waiters.push(resolve));
    }
  }

  #takeSpareEngine(): SpawnedEngine | undefined {
    const spareEngine = this.#spareEngine;
    this.#spareEngine = undefined;
    return spareEngine;
  }

  async #stageCatalog(source: CatalogSource): Promise<StagedCatalog> {
    const spawnedEngine = this.#takeSpareEngine() ?? spawnEngine();
    const { client, openedCatalog } = await spawnedEngine.open(source, (crashedClient, crash) => {
      if (crashedClient === this.#client) this.#recover(crash);
    });
    await this.#library.whenReady;
    return {
      info: openedCatalog.info,
      activate: () => this.#activateCatalog(client, openedCatalog),
      discard: () => client.terminate(),
    };
  }

  async #activateCatalog(client: EngineClient, { info, attributes, summariesByKind }: OpenedCatalog): Promise<void> {
    this.#terminateWorker();
    this.#client = client;
    this.#entryFeed = new EntrySender(client);
    this.info = info;
    this.attributes = attributes;
    this.summariesByKind = summariesByKind;
    const entriesSent = this.#sendEntries({ reset: true, entries: this.#library.entries });
    this.#notifyWaiters();
    // An error here also fails the first query, which reports it.
    this.#sendQuery(() => client.call((engine) => engine.fitUser()), []).catch(() => undefined);
    await entriesSent;
    if (client !== this.#client) return;
    this.status = 'ready';
    this.errorMessage = undefined;
  }

  async #sendEntries({ entries, reset }: EntryChanges): Promise<void> {
    const client = this.#client;
    if (!client || !this.#entryFeed) return;
    // The worker responds in order, so screens can query again immediately, without waiting for `matches`.
    const matches = this.#entryFeed.send(entries, reset);
    this.revision++;
    try {
      this.#matches.apply(await matches, reset);
      if (client === this.#client) this.#linkDuplicates(entries);
    } catch (error) {
      if (client === this.#client) this.#recover(error);
    }
  }

  /** Links each of `matchedEntries` to the other entries that match its item. */
  #linkDuplicates(matchedEntries: readonly Entry[]): void {
    const groups: Record<string, Entry[]> = Object.create(null);
    for (const entry of matchedEntries) {
      const match = this.#matches.getMatch(entry.id);
      if (match?.status !== 'matched' || this.#matches.getEntryIds(match.itemId).length < 2) continue;
      groups[match.itemId] ??= this.#matches
        .getEntryIds(match.itemId)
        .flatMap((id) => this.#library.getEntry(id) ?? []);
      // The match is that of the entry as it was sent, which `linkEntries` compares with the current one.
      groups[match.itemId] = groups[match.itemId].map((member) => (member.id === entry.id ? entry : member));
    }
    // `Library` reports a storage error.
    if (Object.keys(groups).length > 0) this.#library.linkEntries(Object.values(groups)).catch(() => undefined);
  }

  #recover(crash: unknown): void {
    const isCrashLoop = performance.now() - this.#lastCrashAt < CRASH_LOOP_WINDOW_MS;
    this.#lastCrashAt = performance.now();
    this.hasRecovered = !isCrashLoop;
    // An unreadable block of the cache is reported as a crash.
    this.catalogs.discardCache();
    if (isCrashLoop) this.#fail(getErrorMessage(crash));
    else void this.restart();
  }

  #fail(errorMessage: string): void {
    this.#terminateWorker();
    this.status = 'failed';
    this.errorMessage = errorMessage;
    this.#notifyWaiters();
  }

  #terminateWorker(): void {
    this.#client?.terminate();
    this.#client = undefined;
  }

  #notifyWaiters(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}

export const engine = new Engine(library);
