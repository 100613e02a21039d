import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isCatalogFile } from '../../domain/catalog-registry.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { getVectorFilePath } from '../encoder-paths.ts';
import { loadServedCatalog, type ServedCatalog } from './catalog-listing.ts';
import { printNotice } from '../print.ts';

/** Outside the package, so that downloads persist across package updates. */
export function getHushpickHome(): string {
  return process.env.HUSHPICK_HOME || join(homedir(), '.hushpick');
}

const getCatalogDirectory = (): string => join(getHushpickHome(), 'catalogs');

export function getInstalledCatalogPath(name: string): string {
  return join(getCatalogDirectory(), `${name}.hushpick`);
}

async function getModificationTime(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.mtimeMs ?? 0;
}

/** Scans the catalog directory on every call, and rereads only the files that changed. */
export class InstalledCatalogs {
  readonly #cache = new Map<string, { version: string; catalog: Promise<ServedCatalog | undefined> }>();

  /** Most recently installed first. A corrupt catalog is reported once and skipped. */
  async list(): Promise<ServedCatalog[]> {
    const names = await readdir(getCatalogDirectory()).catch(() => []);
    const files = names.filter(isCatalogFile).map((name) => join(getCatalogDirectory(), name));
    const installed = await Promise.all(
      files.map(async (file) => {
        const modifiedAtMs = await getModificationTime(file);
        const version = `${modifiedAtMs} ${await getModificationTime(getVectorFilePath(file))}`;
        if (this.#cache.get(file)?.version !== version) {
          const catalog = loadServedCatalog(file).catch(
            (error) => void printNotice(`Left out ${getErrorMessage(error)}`),
          );
          this.#cache.set(file, { version, catalog });
        }
        return { modifiedAtMs, catalog: await this.#cache.get(file)?.catalog };
      }),
    );
    return installed.sort((a, b) => b.modifiedAtMs - a.modifiedAtMs).flatMap(({ catalog }) => catalog ?? []);
  }
}
