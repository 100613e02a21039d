import { cp, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { LISTING_PATH } from '../../core/domain/catalog-shelf.ts';
import { InputError } from '../../core/domain/errors.ts';
import { listingOf, type OfferedCatalog } from './catalog-listing.ts';

/** Marks a folder as ours to overwrite. */
const MARKER = '.hushpick-site';
/** Their files are named after their content, so old ones would pile up. */
const REPLACED_WHOLE = ['assets', 'catalogs'];

export function requireHostable({ listed: { info } }: OfferedCatalog): void {
  const forbidding = info.credits.find(({ mayHost }) => !mayHost);
  if (!forbidding) return;
  throw new InputError(
    `The catalog "${info.name}" may not be put on a web site, because of the terms of ${forbidding.source}. ${forbidding.terms}`,
  );
}

/** Hidden files, such as those of a git checkout, do not count. */
export async function requireSiteFolder(out: string): Promise<void> {
  const names = await readdir(out).catch((error: NodeJS.ErrnoException): string[] => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  if (!names.includes(MARKER) && names.some((name) => !name.startsWith('.'))) {
    throw new InputError(`${out} holds other files. Name a new or empty folder, or one that this command made.`);
  }
}

/** Copies the built app to `out` with these catalogs, the first of which visitors get. */
export async function writeSite(appFolder: string, catalogs: readonly OfferedCatalog[], out: string): Promise<void> {
  catalogs.forEach(requireHostable);
  await requireSiteFolder(out);
  for (const name of REPLACED_WHOLE) await rm(join(out, name), { recursive: true, force: true });
  await mkdir(join(out, 'catalogs'), { recursive: true });
  await writeFile(join(out, MARKER), '');
  // Without it, GitHub Pages leaves out files whose names start with an underscore.
  await writeFile(join(out, '.nojekyll'), '');
  await cp(appFolder, resolve(out), { recursive: true, filter: (path) => relative(appFolder, path) !== 'catalogs' });
  for (const { listed, content } of catalogs) await writeFile(join(out, listed.path), content);
  await writeFile(join(out, LISTING_PATH), listingOf(catalogs));
}
