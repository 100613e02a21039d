import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { LISTING_PATH, type CatalogListing, type HostedCatalog } from '../../domain/catalog-registry.ts';
import { decodeCatalogInfo } from '../../formats/catalog/catalog-file.ts';
import { getErrorMessage, InputError } from '../../util/errors.ts';
import { getVectorFilePath } from '../encoder-paths.ts';

export interface ServedCatalog {
  listingEntry: HostedCatalog;
  content: Buffer<ArrayBuffer>;
  /** The content of `listingEntry.vectors`. */
  vectors?: Buffer;
}

export type SiteCapabilities = Pick<CatalogListing, 'canInstall' | 'encoderBytes'>;

const hashContent = (content: Buffer): string => createHash('sha256').update(content).digest('hex').slice(0, 16);

/** The id is a content hash, so each new version of a catalog has a new URL. */
export async function createServedCatalog(
  content: Buffer<ArrayBuffer>,
  starter = false,
  vectors?: Buffer,
): Promise<ServedCatalog> {
  const info = await decodeCatalogInfo(new Blob([content]));
  const id = hashContent(content);
  const path = `catalogs/${starter ? 'starter' : id}.hushpick`;
  const vectorEntry = vectors && { path: `catalogs/${hashContent(vectors)}.vectors`, bytes: vectors.length };
  return { listingEntry: { id, info, bytes: content.length, path, starter, vectors: vectorEntry }, content, vectors };
}

export async function loadServedCatalog(file: string, starter = false): Promise<ServedCatalog> {
  try {
    const vectors = await readFile(getVectorFilePath(file)).catch(() => undefined);
    return await createServedCatalog(await readFile(file), starter, vectors);
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === 'ENOENT';
    throw new InputError(`${file}: ${isMissing ? 'There is no such file.' : getErrorMessage(cause)}`, { cause });
  }
}

export function serializeListing(servedCatalogs: readonly ServedCatalog[], capabilities?: SiteCapabilities): string {
  const catalogs = new Map(servedCatalogs.map(({ listingEntry }) => [listingEntry.id, listingEntry]));
  return JSON.stringify({ version: 1, catalogs: [...catalogs.values()], ...capabilities } satisfies CatalogListing);
}

/** Returns the content of each file of `servedCatalogs`, by its path relative to the app's base URL. */
export function listCatalogFiles(servedCatalogs: readonly ServedCatalog[]): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  for (const { listingEntry, content, vectors } of servedCatalogs) {
    files.set(listingEntry.path, content);
    if (listingEntry.vectors && vectors) files.set(listingEntry.vectors.path, vectors);
  }
  return files;
}

/** Responds to a request for the listing or for a listed catalog. Returns whether it handled the request. */
export function serveCatalogs(
  servedCatalogs: readonly ServedCatalog[],
  { url }: IncomingMessage,
  response: ServerResponse,
  encoderBytes?: number,
): boolean {
  const content = listCatalogFiles(servedCatalogs).get(url?.slice(1) ?? '');
  if (content) response.writeHead(200, { 'Content-Type': 'application/octet-stream' }).end(content);
  else if (url === `/${LISTING_PATH}`)
    response
      .writeHead(200, { 'Content-Type': 'application/json' })
      .end(serializeListing(servedCatalogs, { canInstall: true, encoderBytes }));
  return response.headersSent;
}
