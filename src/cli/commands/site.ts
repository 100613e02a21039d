import type { Command } from 'commander';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  createMirrorOption,
  createStarterTitlesOption,
  createWikidataOption,
  downloadCatalog,
  type DownloadFlags,
} from '../download/download-catalog.ts';
import { createEmbedOption, embedBuiltCatalog, type EmbedFlags } from '../encoder/embed-option.ts';
import { createModelOption } from '../encoder/model-files.ts';
import { APP_DIRECTORY, loadStarterCatalog } from '../hosting/built-app.ts';
import { loadServedCatalog, type ServedCatalog } from '../hosting/catalog-listing.ts';
import { tryLoadModelFiles } from '../hosting/hosted-model.ts';
import { requireHostableCatalog, requireSiteDirectory, writeSite } from '../hosting/write-site.ts';
import { collectValues } from '../option-parsers.ts';
import { printLines } from '../print.ts';

interface SiteFlags extends EmbedFlags, Pick<DownloadFlags, 'mirror' | 'wikidata' | 'starterTitles'> {
  out: string;
  catalog?: string[];
  full?: boolean;
}

/** Builds a new catalog without installing it, because the installed film catalog may contain IMDb data. */
async function buildFullFilmCatalog(flags: DownloadFlags & EmbedFlags): Promise<ServedCatalog> {
  const temporaryDirectory = await mkdtemp(join(tmpdir(), 'hushpick-'));
  try {
    const file = join(temporaryDirectory, 'films.hushpick');
    await embedBuiltCatalog(await downloadCatalog('films', file, flags), file, flags);
    return await loadServedCatalog(file);
  } finally {
    await rm(temporaryDirectory, { recursive: true });
  }
}

export function registerSiteCommand(program: Command): void {
  program
    .command('site')
    .description('Write the app and its catalogs to a folder that any static host can serve')
    .requiredOption('--out <folder>', 'a new or empty folder, or one that this command made')
    .option('--full', 'download MovieLens 32M, and give visitors its catalog')
    .option('--catalog <file>', 'include this catalog (repeatable); visitors get the first', collectValues)
    .addOption(createWikidataOption().implies({ full: true }))
    .addOption(createStarterTitlesOption())
    .addOption(createMirrorOption())
    .addOption(createEmbedOption())
    .addOption(createModelOption())
    .action(async ({ out: outputDirectory, catalog = [], full, ...flags }: SiteFlags) => {
      const catalogs = await Promise.all(catalog.map((file) => loadServedCatalog(file)));
      // Validates the arguments before the long download.
      catalogs.forEach(requireHostableCatalog);
      await requireSiteDirectory(outputDirectory);
      if (full) catalogs.unshift(await buildFullFilmCatalog(flags));
      if (catalogs.length === 0) catalogs.push(await loadStarterCatalog());
      await writeSite(APP_DIRECTORY, catalogs, outputDirectory, await tryLoadModelFiles(flags));
      printLines([
        `The site is in ${outputDirectory}. Visitors get the catalog "${catalogs[0].listingEntry.info.name}".`,
      ]);
    });
}
