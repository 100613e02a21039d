import { deserializeBackup, serializeBackup, type SerializedBackup } from '../domain/import.ts';
import type { SyncContent, SyncKey, SyncPrompt, SyncRejection, SyncState } from '../domain/sync.ts';
import { createSyncKey, readSyncFile, unwrapSyncKey, writeSyncFile } from '../formats/sync/sync-file.ts';
import { getLatestClockTime } from '../profile/clock.ts';
import { planSync, type SyncOptions, type SyncPlan } from '../profile/plan-sync.ts';

type SerializedContent = SyncContent<SerializedBackup>;

export interface DecryptedFile extends SerializedContent {
  latestClockTime: number;
}

interface PlanInput {
  stored: SerializedBackup;
  state: SyncState;
  incoming: SerializedContent;
  options: SyncOptions;
}

async function deserializeContent({ header, backup }: SerializedContent): Promise<SyncContent> {
  return { header, backup: await deserializeBackup(backup) };
}

/** Entries cross the worker boundary as blobs, so the page parses only those that a merge changes. */
export const SYNC_JOBS = {
  createKey: createSyncKey,

  unwrapKey: ({ files, passphrase }: { files: Blob[]; passphrase: string }): Promise<SyncKey | SyncRejection> =>
    unwrapSyncKey(files, passphrase),

  writeFile: async (content: SerializedContent): Promise<Blob> => writeSyncFile(await deserializeContent(content)),

  async readFile({ file, keys }: { file: Blob; keys: SyncKey[] }): Promise<DecryptedFile | SyncRejection> {
    const content = await readSyncFile(file, keys);
    if (typeof content === 'string') return content;
    const { header, backup } = content;
    return { header, backup: serializeBackup(backup), latestClockTime: getLatestClockTime(backup) };
  },

  async planMerge(input: PlanInput): Promise<SyncPlan<SerializedBackup> | { prompt: SyncPrompt }> {
    const { stored, state, incoming, options } = input;
    const plan = await planSync(await deserializeBackup(stored), state, await deserializeContent(incoming), options);
    return 'prompt' in plan ? plan : { ...plan, changes: serializeBackup({ ...stored, ...plan.changes }) };
  },
};
