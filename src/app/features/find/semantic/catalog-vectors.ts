import type { VectorCoverage } from '../../../../domain/encoder.ts';
import type { VectorUpdate } from '../../../../engine/queries/semantic.ts';
import { fetchBlob } from '../../../../rpc/fetch-blob.ts';
import { fetchHostedCatalogs } from '../../../../rpc/hosted-catalogs.ts';
import { addVectorFile, readVectorFiles, retainVectorFiles } from '../../../../storage/encoder-database.ts';
import { engine } from '../../../services/engine.svelte.ts';

const { semantic: semanticClient } = engine.queries;

/** Stores the vectors that `update` added as those of `catalogId`, unless `signal` is aborted. */
export async function storeVectorUpdate(
  catalogId: string,
  { addedFile, ...coverage }: VectorUpdate,
  signal: AbortSignal,
  url = '',
): Promise<VectorCoverage> {
  signal.throwIfAborted();
  if (addedFile) await addVectorFile({ catalogId, url, content: new Blob([addedFile]) });
  return coverage;
}

/**
 * Gives the engine the starter's vectors and the stored ones. Those of other catalogs are reused where a text is equal,
 * and then deleted if their catalog has been removed.
 */
export async function loadStoredVectors(
  catalogId: string,
  starterVectors: Blob,
  signal: AbortSignal,
): Promise<VectorCoverage> {
  const storedFiles = await readVectorFiles();
  const getContents = (isOwn: boolean): Blob[] =>
    storedFiles.filter((file) => (file.catalogId === catalogId) === isOwn).map(({ content }) => content);
  await semanticClient.addVectorFiles([starterVectors, ...getContents(true)]);
  const coverage = await storeVectorUpdate(catalogId, await semanticClient.addVectorFiles(getContents(false)), signal);
  await retainVectorFiles([catalogId, ...engine.catalogs.registry.stored.map(({ id }) => id)]);
  return coverage;
}

/** Adds the vectors that the site hosts for `catalogId`. Returns undefined if there are no new ones, or on failure. */
export async function loadHostedVectors(catalogId: string, signal: AbortSignal): Promise<VectorCoverage | undefined> {
  const url = (await fetchHostedCatalogs()).find(({ id }) => id === catalogId)?.vectors?.path;
  if (!url || (await readVectorFiles()).some((file) => file.url === url && file.catalogId === catalogId))
    return undefined;
  const update = await fetchBlob(url, () => undefined, signal)
    .then((file) => semanticClient.addVectorFiles([file]))
    .catch(() => undefined);
  return update && storeVectorUpdate(catalogId, update, signal, url);
}
