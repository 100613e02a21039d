import { LISTING_PATH, type CatalogListing, type HostedCatalog } from '../domain/catalog-registry.ts';
import { fetchBlob } from './fetch-blob.ts';

/** Returns undefined if the request fails. */
export async function fetchCatalogListing(): Promise<CatalogListing | undefined> {
  try {
    const listing = (await (await fetch(LISTING_PATH, { cache: 'no-cache' })).json()) as CatalogListing;
    return listing.version === 1 ? listing : undefined;
  } catch {
    return undefined;
  }
}

export async function fetchHostedCatalogs(): Promise<HostedCatalog[]> {
  return (await fetchCatalogListing())?.catalogs ?? [];
}

/** Always fetches the whole file, because per-item requests would reveal the user's preferences to the host. */
export async function fetchCatalog(catalog: HostedCatalog, onProgress: (fraction: number) => void): Promise<Blob> {
  let receivedBytes = 0;
  try {
    return await fetchBlob(catalog.path, (bytes) => onProgress(Math.min(1, (receivedBytes += bytes) / catalog.bytes)));
  } catch (cause) {
    throw new Error('The catalog could not be downloaded. Check the connection and try again.', { cause });
  }
}
