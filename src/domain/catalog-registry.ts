import type { CatalogInfo } from './catalog.ts';

/** Path of the site's catalog listing, relative to the app's base URL. */
export const LISTING_PATH = 'catalogs/index.json';

export const CATALOG_EXTENSION = '.hushpick';

export function isCatalogFile(name: string): boolean {
  return name.toLowerCase().endsWith(CATALOG_EXTENSION);
}

export interface CatalogSummary {
  id: string;
  info: CatalogInfo;
  bytes: number;
}

/** A catalog that the site hosts. Its `id` is a digest of the file. */
export interface HostedCatalog extends CatalogSummary {
  /** Relative to the app's base URL. */
  path: string;
  /** True for the small catalog that is bundled with Hushpick. */
  starter: boolean;
  /** The vectors of those of its descriptions that the starter lacks. */
  vectors?: { path: string; bytes: number };
}

export interface CatalogListing {
  version: 1;
  /** The default catalog is first. */
  catalogs: HostedCatalog[];
  /** Set by `hushpick serve`, which answers at `INSTALLATION_PATH`. */
  canInstall?: true;
  /** The size of the download for search by meaning. Undefined if the site lacks the model. */
  encoderBytes?: number;
}

/** A catalog stored on this device. */
export interface StoredCatalog extends CatalogSummary {
  origin: 'starter' | 'hosted' | 'built' | 'opened';
  /** Unix time in milliseconds. */
  addedAt: number;
}

/** This device's catalog metadata, without the catalog files. */
export interface CatalogRegistry {
  stored: StoredCatalog[];
  activeId?: string;
  /**
   * Ids of hosted catalogs downloaded before, so that one that the user deactivated or deleted is not activated again.
   */
  fetchedIds: string[];
}

export const EMPTY_REGISTRY: CatalogRegistry = { stored: [], fetchedIds: [] };

export interface CatalogSwitch {
  target: HostedCatalog;
  /** Id of the previous version, which is deleted after the switch. */
  replacedId?: string;
}

export function isUserCatalog({ origin }: StoredCatalog): boolean {
  return origin === 'built' || origin === 'opened';
}

/** Returns `registry` with `catalog` added and active. */
export function withActiveCatalog(
  registry: CatalogRegistry,
  catalog: StoredCatalog,
  replacedId?: string,
): CatalogRegistry {
  const otherCatalogs = registry.stored.filter(({ id }) => id !== catalog.id && id !== replacedId);
  const fetchedIds = isUserCatalog(catalog) ? registry.fetchedIds : [...new Set([...registry.fetchedIds, catalog.id])];
  return { stored: [...otherCatalogs, catalog], activeId: catalog.id, fetchedIds };
}

export function removeCatalog(registry: CatalogRegistry, id: string): CatalogRegistry {
  const stored = registry.stored.filter((catalog) => catalog.id !== id);
  return { ...registry, stored, activeId: registry.activeId === id ? stored.at(-1)?.id : registry.activeId };
}

/** Returns the hosted catalog that the app should switch to automatically, if any. */
export function planCatalogSwitch(
  hostedCatalogs: readonly HostedCatalog[],
  registry: CatalogRegistry,
): CatalogSwitch | undefined {
  const first = hostedCatalogs.at(0);
  const active = registry.stored.find(({ id }) => id === registry.activeId);
  if (!active) return first && { target: first };

  const isNew = ({ id }: HostedCatalog): boolean => !registry.fetchedIds.includes(id);
  const isNewerVersion = (storedCatalog: StoredCatalog, hosted: HostedCatalog): boolean =>
    !isUserCatalog(storedCatalog) &&
    // The starter catalog's name differs between releases.
    (storedCatalog.info.name === hosted.info.name || (storedCatalog.origin === 'starter' && hosted.starter)) &&
    !hostedCatalogs.some(({ id }) => id === storedCatalog.id);

  if (
    first &&
    isNew(first) &&
    !first.starter &&
    !registry.stored.some((storedCatalog) => isNewerVersion(storedCatalog, first))
  ) {
    const isActiveAtLeastAsLarge =
      isUserCatalog(active) && active.info.kind === first.info.kind && active.info.itemCount >= first.info.itemCount;
    if (!isActiveAtLeastAsLarge) return { target: first };
  }
  const newerVersion = hostedCatalogs.find((hosted) => isNew(hosted) && isNewerVersion(active, hosted));
  return newerVersion && { target: newerVersion, replacedId: active.id };
}

/** An encoded catalog cache. It is one `Blob`, because IndexedDB takes time for each that a record holds. */
export interface CacheFile {
  blob: Blob;
  /** The main block comes first, and is followed by the deferred blocks. */
  mainBlockBytes: number;
}
