import type { Command } from 'commander';
import { getCatalogVocabulary } from '../../domain/kinds.ts';
import { DEFAULT_SEED } from '../../jobs/build-from-files.ts';
import { buildCatalogFile } from '../build-to-file.ts';
import { STARTER_DESCRIPTION_DIRECTORIES } from '../catalog-option.ts';
import { createEmbedOption, embedBuiltCatalog, type EmbedFlags } from '../encoder/embed-option.ts';
import { createModelOption } from '../encoder/model-files.ts';
import { createNumberParser } from '../option-parsers.ts';
import { addSourceOptions, toSourceSettings, type SourceFlags } from '../source-options.ts';

interface BuildFlags extends SourceFlags, EmbedFlags {
  out: string;
  seed: number;
  threads?: number;
  json?: boolean;
  starterTitles?: boolean;
}

async function runBuildCommand(
  sources: string[],
  { out: outputPath, json, seed, threads, starterTitles, embed, modelDirectory, ...flags }: BuildFlags,
): Promise<void> {
  const paths = starterTitles ? [...sources, ...STARTER_DESCRIPTION_DIRECTORIES] : sources;
  const builtCatalog = await buildCatalogFile(paths, outputPath, {
    seed,
    threads,
    source: toSourceSettings(flags),
  });
  await embedBuiltCatalog(builtCatalog, outputPath, { embed, modelDirectory });
  const { info, seconds, file } = builtCatalog;
  if (json) return console.log(JSON.stringify({ items: info.itemCount, ratings: info.ratingCount, seconds }));
  const [formattedItemCount, formattedRatingCount] = [info.itemCount, info.ratingCount].map((count) =>
    count.toLocaleString('en'),
  );
  const totalSeconds = Object.values(seconds).reduce((sum, value) => sum + value, 0);
  const formattedSize = `${(file.size / 1e6).toFixed(1)} MB`;
  console.log(
    `Built ${outputPath} (${formattedSize}): ${formattedItemCount} ${getCatalogVocabulary(info).items}, ${formattedRatingCount} ratings, ${totalSeconds.toFixed(1)} s.`,
  );
}

export function registerBuildCommand(program: Command): void {
  const command = program
    .command('build')
    .description('Build a catalog from public data or your own tables.')
    .argument('<source...>', 'files, zips or folders')
    .requiredOption('--out <file>', 'where to write the catalog')
    .option(
      '--seed <n>',
      'the seed of all random choices',
      createNumberParser(0, 2 ** 32 - 1, { integer: true }),
      DEFAULT_SEED,
    )
    .option(
      '--threads <n>',
      'how many threads to use (default: all cores)',
      createNumberParser(1, 256, { integer: true }),
    )
    .option('--starter-titles', "add the starter's descriptions, newer films, series and books to a film catalog")
    .addOption(createEmbedOption())
    .addOption(createModelOption())
    .option('--json', 'print the result as JSON')
    .action(runBuildCommand);
  addSourceOptions(command);
}
