import type { Command } from 'commander';
import { createMirrorOption } from '../download/download-catalog.ts';
import { createModelOption, type ModelFlags } from '../encoder/model-files.ts';
import { getServerUrl, startAppServer } from '../hosting/app-server.ts';
import { APP_DIRECTORY, loadStarterCatalog } from '../hosting/built-app.ts';
import { CatalogInstaller } from '../hosting/catalog-installer.ts';
import { loadServedCatalog } from '../hosting/catalog-listing.ts';
import { HostedModel } from '../hosting/hosted-model.ts';
import { InstalledCatalogs } from '../hosting/installed-catalogs.ts';
import { collectValues, createNumberParser } from '../option-parsers.ts';
import { printNotice } from '../print.ts';

interface ServeFlags extends ModelFlags {
  port: number;
  catalog?: string[];
  mirror?: string;
}

export function registerServeCommand(program: Command): void {
  program
    .command('serve', { isDefault: true })
    .description('Serve the app on this computer (the default command)')
    .option(
      '--port <number>',
      'the port; the browser keeps separate ratings for each',
      createNumberParser(0, 65535, { integer: true }),
      4874,
    )
    .option('--catalog <file>', 'offer this catalog too (repeatable); the app moves to the first', collectValues)
    .addOption(createMirrorOption())
    .addOption(createModelOption())
    .action(async ({ port, catalog = [], mirror, modelDirectory }: ServeFlags) => {
      const explicitCatalogs = await Promise.all(catalog.map((file) => loadServedCatalog(file)));
      const starter = await loadStarterCatalog();
      const installed = new InstalledCatalogs();
      const model = new HostedModel({ modelDirectory });
      const server = await startAppServer({
        directory: APP_DIRECTORY,
        port,
        listCatalogs: async () => [...explicitCatalogs, ...(await installed.list()), starter],
        installer: new CatalogInstaller(mirror),
        model,
      });
      console.log(`Hushpick is at ${getServerUrl(server).origin}`);
      printNotice('Press Ctrl+C to stop. Once it has loaded, the app also works without this server.');
      void model.loadFiles();
    });
}
