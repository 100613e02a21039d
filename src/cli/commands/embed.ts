import type { Command } from 'commander';
import { createCatalogOption, openCatalog } from '../catalog-option.ts';
import { getVectorFilePath, STARTER_VECTORS_PATH } from '../encoder-paths.ts';
import { updateVectorFile } from '../encoder/catalog-vectors.ts';
import { createModelOption, type ModelFlags } from '../encoder/model-files.ts';
import { createNumberParser } from '../option-parsers.ts';

interface EmbedFlags extends ModelFlags {
  catalog?: string;
  limit?: number;
}

async function runEmbedCommand({ catalog: catalogPath, ...flags }: EmbedFlags): Promise<void> {
  const vectorPath = catalogPath === undefined ? STARTER_VECTORS_PATH : getVectorFilePath(catalogPath);
  const { describedCount, embeddedCount } = await updateVectorFile(await openCatalog(catalogPath), vectorPath, flags);
  console.log(
    `${embeddedCount.toLocaleString('en')} of ${describedCount.toLocaleString('en')} items with a description or tags can be found by meaning.`,
  );
}

export function registerEmbedCommand(program: Command): void {
  program
    .command('embed')
    .description("Compute the vectors that search by meaning needs, for a catalog's new and changed descriptions.")
    .addOption(createCatalogOption())
    .option(
      '--limit <n>',
      'embed at most this many, the best known first (default: all)',
      createNumberParser(0, Number.MAX_SAFE_INTEGER, { integer: true }),
    )
    .addOption(createModelOption())
    .action(runEmbedCommand);
}
