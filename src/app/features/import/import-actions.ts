import type { ImportPreview, ImportRow } from '../../../domain/import.ts';
import type { ItemIdResolver } from '../../../profile/entry-index.ts';
import { planImport, planImportUndo, type StoredProfileRows } from '../../../profile/plan-import.ts';
import type { TransactionReader } from '../../../storage/profile-database.ts';
import type { Library } from '../../services/library.svelte.ts';

async function readStoredRows(reader: TransactionReader, profileId: string): Promise<StoredProfileRows> {
  return {
    profileId,
    entries: await reader.getAll('entries', profileId),
    imports: await reader.getAll('imports', profileId),
  };
}

export async function previewImport(
  library: Library,
  rows: readonly ImportRow[],
  getItemId?: ItemIdResolver,
): Promise<ImportPreview> {
  await library.whenReady;
  const { preview } = await library.database.read(async (reader) =>
    planImport(rows, await readStoredRows(reader, library.profileId), {
      source: '',
      now: library.now(),
      clock: await reader.createClock(library.now()),
      getItemId,
      yieldToEventLoop: reader.yieldToEventLoop,
    }),
  );
  return preview;
}

/**
 * Plans again inside the transaction, since another tab may have written after the preview. `rows` must not be reactive
 * proxies.
 */
export async function commitImport(
  library: Library,
  rows: readonly ImportRow[],
  source: string,
  getItemId?: ItemIdResolver,
): Promise<ImportPreview & { importId?: string }> {
  const { preview, imports } = await library.commit(async (reader, profileId, now) =>
    planImport(rows, await readStoredRows(reader, profileId), {
      source,
      now,
      clock: await reader.createClock(now),
      getItemId,
      yieldToEventLoop: reader.yieldToEventLoop,
    }),
  );
  return { ...preview, importId: imports.at(0)?.id };
}

export async function undoImport(library: Library, importId: string): Promise<void> {
  await library.commit(async (reader, profileId, now) =>
    planImportUndo(importId, await readStoredRows(reader, profileId), now),
  );
}
