import { expect, type Page } from '@playwright/test';

/** A cache's main block is read at startup, and its deferred blocks on first use. */
type CachePart = 'all blocks' | 'deferred blocks';

/** Returns whether a whole cache is stored, and then deletes `deletedPart` of it. */
function accessCatalogCache(page: Page, deletedPart?: CachePart): Promise<boolean> {
  return page.evaluate(async (deletedPart) => {
    const openRequest = indexedDB.open('hushpick-catalogs');
    await new Promise((resolve) => openRequest.addEventListener('success', resolve));
    const store = openRequest.result.transaction('shelf', 'readwrite').objectStore('shelf');
    const request = store.get('cache');
    await new Promise((resolve) => request.addEventListener('success', resolve));
    const record = request.result;
    if (record && deletedPart) {
      const blob = record.file.blob.slice(0, deletedPart === 'all blocks' ? 0 : record.file.mainBlockBytes);
      store.put({ ...record, file: { ...record.file, blob }, isTruncated: true }, 'cache');
    }
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
    openRequest.result.close();
    return record !== undefined && !record.isTruncated;
  }, deletedPart);
}

/** Waits for the background build of a cache. */
export function waitForCatalogCache(page: Page): Promise<void> {
  return expect.poll(() => accessCatalogCache(page), { timeout: 60_000 }).toBe(true);
}

export async function corruptCatalogCache(page: Page, deletedPart: CachePart = 'all blocks'): Promise<void> {
  await waitForCatalogCache(page);
  await accessCatalogCache(page, deletedPart);
}
