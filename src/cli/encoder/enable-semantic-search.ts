import type { Catalog } from '../../domain/catalog.ts';
import { SemanticIndex, setSemanticIndex } from '../../recommender/search/semantic-index.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { printNotice } from '../print.ts';
import { formatEmbedHint, readItemVectors } from './catalog-vectors.ts';
import { loadEncoder } from './load-encoder.ts';
import type { ModelFlags } from './model-files.ts';

/** Gives `catalog` its semantic index. Returns false, and says why, if its searches will use keywords only. */
export async function enableSemanticSearch(
  catalog: Catalog,
  flags: ModelFlags & { catalog?: string },
): Promise<boolean> {
  const itemVectors = await readItemVectors(catalog, flags.catalog);
  const { describedCount, embeddedCount } = itemVectors.coverage;
  if (embeddedCount < describedCount) printNotice(formatEmbedHint(flags.catalog));
  if (embeddedCount === 0) return false;
  try {
    setSemanticIndex(catalog.items, new SemanticIndex(itemVectors, await loadEncoder(flags)));
    return true;
  } catch (error) {
    printNotice(`${getErrorMessage(error)} Searching by keywords.`);
    return false;
  }
}
