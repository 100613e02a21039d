import { Argument, type Command } from 'commander';
import { getCatalogVocabulary } from '../../domain/kinds.ts';
import { formatBytes } from '../../formats/files/expand-files.ts';
import {
  createMirrorOption,
  createStarterTitlesOption,
  createWikidataOption,
  downloadCatalog,
  type DownloadFlags,
} from '../download/download-catalog.ts';
import { createEmbedOption, embedBuiltCatalog, type EmbedFlags } from '../encoder/embed-option.ts';
import { createModelOption } from '../encoder/model-files.ts';
import { getInstalledCatalogPath } from '../hosting/installed-catalogs.ts';
import { createMinVotesOption } from '../source-options.ts';

async function runDownloadCommand(dataset: 'films' | 'books', flags: DownloadFlags & EmbedFlags): Promise<void> {
  const outputPath = getInstalledCatalogPath(dataset);
  // The process has an IPC channel only when `serve` started it for the app, and must not outlive that server.
  process.once('disconnect', () => process.exit(1));
  process.channel?.unref();
  const builtCatalog = await downloadCatalog(dataset, outputPath, flags, (progress) => process.send?.(progress));
  await embedBuiltCatalog(builtCatalog, outputPath, flags);
  const { info, file } = builtCatalog;
  for (const { source, terms } of info.credits) console.log(`${source}: ${terms}`);
  const formattedItemCount = `${info.itemCount.toLocaleString('en')} ${getCatalogVocabulary(info).items}`;
  console.log(
    `Installed ${info.name} (${formattedItemCount}, ${formatBytes(file.size)}) at ${outputPath}. The app moves to it when next opened.`,
  );
}

export function registerDownloadCommand(program: Command): void {
  program
    .command('download')
    .description('Download public data, build the full catalog from it, and put it where `serve` finds it.')
    .addArgument(new Argument('<what>', 'MovieLens 32M or goodbooks-10k').choices(['films', 'books']))
    .option('--imdb', "add IMDb's people, runtimes, newer films and series; such a catalog is for your own use only")
    .addOption(createStarterTitlesOption())
    .addOption(createWikidataOption())
    .addOption(createMinVotesOption())
    .addOption(createMirrorOption())
    .addOption(createEmbedOption())
    .addOption(createModelOption())
    .action(runDownloadCommand);
}
