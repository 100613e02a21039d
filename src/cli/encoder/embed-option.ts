import { Option } from 'commander';
import type { BuiltCatalog } from '../../jobs/build-from-files.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { openCatalog } from '../catalog-option.ts';
import { getVectorFilePath } from '../encoder-paths.ts';
import { createNumberParser } from '../option-parsers.ts';
import { printNotice } from '../print.ts';
import { formatEmbedHint, updateVectorFile } from './catalog-vectors.ts';
import type { ModelFlags } from './model-files.ts';

/** About a minute of work on one core. */
const DEFAULT_EMBED_LIMIT = 2000;

export interface EmbedFlags extends ModelFlags {
  embed: number;
}

export function createEmbedOption(): Option {
  return new Option('--embed <n>', 'how many new descriptions to embed for search by meaning, the best known first')
    .argParser(createNumberParser(0, Number.MAX_SAFE_INTEGER, { integer: true }))
    .default(DEFAULT_EMBED_LIMIT);
}

/** Embeds the descriptions of the catalog that was built at `catalogPath`. A failure is only reported. */
export async function embedBuiltCatalog(
  { hasProse }: BuiltCatalog,
  catalogPath: string,
  { embed: limit, modelDirectory }: EmbedFlags,
): Promise<void> {
  if (!hasProse || limit === 0) return;
  try {
    const catalog = await openCatalog(catalogPath);
    const coverage = await updateVectorFile(catalog, getVectorFilePath(catalogPath), { limit, modelDirectory });
    if (coverage.embeddedCount === coverage.describedCount) return;
  } catch (error) {
    printNotice(getErrorMessage(error));
  }
  printNotice(formatEmbedHint(catalogPath));
}
