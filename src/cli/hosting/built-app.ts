import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadServedCatalog, type ServedCatalog } from './catalog-listing.ts';

/** The command line is bundled into dist/cli, beside dist/app. */
export const APP_DIRECTORY = fileURLToPath(new URL('../app', import.meta.url));

export function loadStarterCatalog(): Promise<ServedCatalog> {
  return loadServedCatalog(join(APP_DIRECTORY, 'catalogs/starter.hushpick'), true);
}
