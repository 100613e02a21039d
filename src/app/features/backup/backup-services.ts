import { library } from '../../services/library-instance.ts';
import { deleteScreenStates } from '../../shell/screen-states.ts';
import { AutomaticBackup } from './automatic-backup.svelte.ts';
import { BackupManager } from './backup-manager.svelte.ts';
import { StoragePersistence } from './storage-persistence.svelte.ts';

/**
 * Firefox shows a permission prompt, so persistence is requested only once, and only when the library has this many
 * entries.
 */
const MIN_ENTRY_COUNT_TO_PERSIST = 5;

export const backupManager = new BackupManager(library.database);
export const automaticBackup = new AutomaticBackup(library.database);
export const storagePersistence = new StoragePersistence();

/** Call once, at startup. */
export function startBackupServices(): void {
  // A locked tab would wait for its key while it holds the backup's cross-tab mutex.
  void library.whenReady.then(() => automaticBackup.watchChanges());

  library.subscribe(({ reset }) => {
    if (
      reset ||
      !backupManager.device ||
      backupManager.device.askedToPersist ||
      library.entries.length < MIN_ENTRY_COUNT_TO_PERSIST
    )
      return;
    void backupManager.updateDeviceState({ askedToPersist: true });
    void storagePersistence.request();
  });

  library.subscribe(({ entries }) => {
    const removedTitles = entries.filter(({ deleted }) => deleted).map(({ work }) => work.title);
    if (removedTitles.length > 0) deleteScreenStates(removedTitles);
  });

  // Reloading discards the data that the tab's screens and workers hold in memory.
  library.database.subscribe((event) => {
    if (event.type !== 'erased') return;
    deleteScreenStates();
    history.replaceState(null, '', location.pathname);
    location.reload();
  });
}
