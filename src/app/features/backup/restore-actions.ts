import type { Backup } from '../../../domain/import.ts';
import type { Clock, PersonalData } from '../../../domain/profile.ts';
import { getLatestClockTime } from '../../../profile/clock.ts';
import { planRestore, type RestoreOptions, type RestorePlan } from '../../../profile/plan-restore.ts';
import { createRestoreJournal, planRestoreUndo } from '../../../profile/restore-journal.ts';
import { clearFileHashes, unshareDeletedProfiles } from '../../../profile/sync-state.ts';
import type { TransactionReader } from '../../../storage/profile-database.ts';
import type { Library } from '../../services/library.svelte.ts';

export type RestoreChoices = Pick<RestoreOptions, 'preferBackup' | 'isSameUser' | 'getItemId' | 'getBackupItem'>;

async function readAndPlan(
  library: Library,
  reader: TransactionReader,
  backup: Backup,
  choices: RestoreChoices,
): Promise<{ stored: PersonalData; clock: Clock; plan: RestorePlan }> {
  const now = library.now();
  const stored = await reader.getAllData();
  const clock = await reader.createClock(Math.max(now, getLatestClockTime(backup) + 1));
  const plan = await planRestore(stored, backup, {
    ...choices,
    now,
    clock,
    // A backup cannot be restored before it is made, so a creation time after `now` measures clock skew.
    clockSkewMs: Math.max(0, Date.parse(backup.createdAt) - now || 0),
    canReadRecord: (record) => library.canReadRecord(record),
    yieldToEventLoop: reader.yieldToEventLoop,
  });
  return { stored, clock, plan };
}

export function previewRestore(library: Library, backup: Backup, choices: RestoreChoices = {}): Promise<RestorePlan> {
  return library.database.read(async (reader) => (await readAndPlan(library, reader, backup, choices)).plan);
}

/** Plans again inside the transaction, since another tab may have written after the preview. */
export function commitRestore(library: Library, backup: Backup, choices: RestoreChoices = {}): Promise<RestorePlan> {
  return library.commit(async (reader, _profileId, now) => {
    const { stored, clock, plan } = await readAndPlan(library, reader, backup, choices);
    const hasChanges = [plan.profiles, plan.entries, plan.records, plan.imports].some((rows) => rows.length > 0);
    const journal = hasChanges ? createRestoreJournal(stored, plan, clock, now) : undefined;
    const { sync } = await reader.getDeviceState();
    const device = sync && { sync: unshareDeletedProfiles(sync, stored.profiles) };
    return { ...plan, journal, device, skipsReminder: true as const };
  });
}

/** Undoes the last restore, if there is one that has not been undone. */
export async function undoRestore(library: Library): Promise<void> {
  await library.commit(async (reader) => {
    const journal = await reader.getRestoreJournal();
    if (!journal) return {};
    const { sync } = await reader.getDeviceState();
    // The undo can also drop assertions that were merged from other devices since the restore.
    const device = sync && { sync: clearFileHashes(sync) };
    return {
      ...planRestoreUndo(journal, await reader.getAllData()),
      device,
      journal: null,
      skipsReminder: true as const,
    };
  });
}
