import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import type { Catalog } from '../../domain/catalog.ts';
import type { EncodeText, VectorCoverage } from '../../domain/encoder.ts';
import { decodeVectorFile, encodeVectorFile } from '../../formats/vectors/vector-file.ts';
import { readItemStats } from '../../recommender/models/item-stats.ts';
import { ItemVectors } from '../../recommender/search/item-vectors.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { getVectorFilePath, STARTER_VECTORS_PATH } from '../encoder-paths.ts';
import { loadKernels } from '../kernels.ts';
import { printNotice } from '../print.ts';
import { loadEncoder } from './load-encoder.ts';
import type { ModelFlags } from './model-files.ts';

/** The number of texts between two writes of the vector file, so that an interrupted command loses little. */
const BATCH_SIZE = 250;

/** Returns the hashes that the file at `path` added. Vectors can be remade, so an unreadable file is only reported. */
async function addVectorFile(itemVectors: ItemVectors, path: string): Promise<bigint[]> {
  try {
    return itemVectors.addVectors(decodeVectorFile(await readFile(path)));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') printNotice(`Left out ${path}. ${getErrorMessage(error)}`);
    return [];
  }
}

export function formatEmbedHint(catalogPath?: string): string {
  const command = catalogPath === undefined ? 'hushpick embed' : `hushpick embed --catalog ${catalogPath}`;
  return `Items without a vector are searched by keywords. To search them by meaning, run: ${command}`;
}

function createItemVectors(catalog: Catalog): ItemVectors {
  return new ItemVectors(catalog.items, loadKernels(), readItemStats(catalog).popularity);
}

/** Reads the starter's vectors, and those beside the catalog file at `catalogPath`, for the items of `catalog`. */
export async function readItemVectors(catalog: Catalog, catalogPath?: string): Promise<ItemVectors> {
  const itemVectors = createItemVectors(catalog);
  await addVectorFile(itemVectors, STARTER_VECTORS_PATH);
  if (catalogPath !== undefined) await addVectorFile(itemVectors, getVectorFilePath(catalogPath));
  return itemVectors;
}

/**
 * Embeds up to `limit` texts of `catalog` that have no vector, and rewrites the file at `vectorPath` with the vectors
 * that the catalog uses. The model is loaded only if there is a text to embed.
 */
export async function updateVectorFile(
  catalog: Catalog,
  vectorPath: string,
  { limit = Infinity, ...flags }: ModelFlags & { limit?: number },
): Promise<VectorCoverage> {
  const itemVectors = createItemVectors(catalog);
  if (vectorPath !== STARTER_VECTORS_PATH) await addVectorFile(itemVectors, STARTER_VECTORS_PATH);
  const storedHashes = await addVectorFile(itemVectors, vectorPath);
  const missingHashes = itemVectors.getMissingHashes(limit);
  const writeVectors = async (): Promise<void> => {
    // Sorted, so that the file does not depend on the order in which its texts were embedded.
    const vectors = itemVectors.selectVectors([...BigUint64Array.from(storedHashes).sort()]);
    const temporaryPath = `${vectorPath}.${process.pid}.part`;
    await writeFile(temporaryPath, encodeVectorFile(vectors));
    await rename(temporaryPath, vectorPath);
  };
  await (storedHashes.length > 0 ? writeVectors() : rm(vectorPath, { force: true }));
  let encodeText: EncodeText | undefined;
  for (let start = 0; start < missingHashes.length; start += BATCH_SIZE) {
    encodeText ??= await loadEncoder(flags);
    printNotice(
      `Embedding descriptions: ${start.toLocaleString('en')} of ${missingHashes.length.toLocaleString('en')}`,
    );
    const batch = missingHashes.slice(start, start + BATCH_SIZE);
    await itemVectors.embedTexts(batch, encodeText);
    storedHashes.push(...batch);
    await writeVectors();
  }
  return itemVectors.coverage;
}
