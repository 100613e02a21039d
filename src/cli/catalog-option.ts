import { Option } from 'commander';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Catalog } from '../domain/catalog.ts';
import { decodeCatalog } from '../formats/catalog/catalog-file.ts';
import { getErrorMessage, InputError } from '../util/errors.ts';
import { useLargeInflateChunks } from './zlib-streams.ts';

// These relative paths resolve from both src/cli and the bundle in dist/cli.
const STARTER_CATALOG_PATH = '../../public/catalogs/starter.hushpick';
const STARTER_DESCRIPTION_PATHS = ['../../data/starter/titles', '../../data/starter/topics'];

export const STARTER_DESCRIPTION_DIRECTORIES = STARTER_DESCRIPTION_PATHS.map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);

export function createCatalogOption(): Option {
  return new Option('--catalog <file>', 'the catalog to use (default: the starter)');
}

export async function openCatalog(
  path = fileURLToPath(new URL(STARTER_CATALOG_PATH, import.meta.url)),
): Promise<Catalog> {
  useLargeInflateChunks();
  try {
    return await decodeCatalog(new Blob([await readFile(path)]));
  } catch (cause) {
    throw new InputError(`Cannot open the catalog ${path}. ${getErrorMessage(cause)}`, { cause });
  }
}
