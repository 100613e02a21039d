import { openAsBlob } from 'node:fs';
import { decodeItems } from '../../../src/formats/catalog/catalog-file.ts';

/** Reads the built starter catalog's items, so that an expected value follows edits to its data. */
export async function readStarterItems() {
  const file = await openAsBlob(new URL('../../../public/catalogs/starter.hushpick', import.meta.url));
  return (await decodeItems(file)).items;
}
