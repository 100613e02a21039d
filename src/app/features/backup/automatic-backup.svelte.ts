import type { BackupDirectory, DeviceState } from '../../../storage/device-state.ts';
import type { ProfileDatabase } from '../../../storage/profile-database.ts';
import { StorageError } from '../../../storage/storage-error.ts';
import { getErrorMessage } from '../../../util/errors.ts';

/** Writes are debounced, because reading a large library blocks the next rating. */
const DEBOUNCE_MS = 5000;
const READ_WRITE = { mode: 'readwrite' } as const;

declare global {
  interface Window {
    showDirectoryPicker?(options: typeof READ_WRITE & { id: string }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: typeof READ_WRITE): Promise<PermissionState>;
    requestPermission(options: typeof READ_WRITE): Promise<PermissionState>;
  }
}

function isBackupStale({ backupFolder: backupDirectory, tally: changeCounters }: DeviceState): boolean {
  return backupDirectory !== undefined && backupDirectory.file?.writes !== (changeCounters?.writes ?? 0);
}

/**
 * Maintains backup files in a directory: a new generation each day, and after each import, restore or undo of one.
 * It requests a directory because the browser's "save as" dialog truncates the
 * selected file, which might be the only valid backup. It writes only to files that it created.
 */
export class AutomaticBackup {
  readonly isSupported = 'showDirectoryPicker' in window;
  /** The permission expires between sessions, and requesting it again requires a user gesture. */
  needsPermission = $state(false);
  errorMessage = $state<string>();

  readonly #database: ProfileDatabase;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(database: ProfileDatabase) {
    this.#database = database;
  }

  /** Writes the backup after each change to the database. Call once. */
  watchChanges(): void {
    if (!this.isSupported) return;
    this.#database.subscribe((event) => {
      if (event.type === 'changed' || event.type === 'stale') this.#schedule(DEBOUNCE_MS);
    });
    document.addEventListener('visibilitychange', () => document.hidden && this.#schedule(0));
    this.#schedule(DEBOUNCE_MS);
  }

  async start(): Promise<void> {
    try {
      const handle = await window.showDirectoryPicker?.({ ...READ_WRITE, id: 'hushpick-backups' });
      if (handle) await this.#setDirectory({ handle });
    } catch (error) {
      const wasCancelled = error instanceof DOMException && error.name === 'AbortError';
      if (!wasCancelled) this.errorMessage = getErrorMessage(error);
    }
  }

  stop(): Promise<void> {
    return this.#setDirectory(undefined);
  }

  async resume({ handle }: BackupDirectory): Promise<void> {
    await handle.requestPermission(READ_WRITE);
    await this.#writeIfStale();
  }

  async #setDirectory(backupDirectory: BackupDirectory | undefined): Promise<void> {
    await this.#withLock(() => this.#database.write(async () => ({ device: { backupFolder: backupDirectory } })));
    await this.#writeIfStale();
  }

  #schedule(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#writeIfStale(), delayMs);
  }

  /** Exclusive across tabs, or an older snapshot could be written last. */
  async #withLock(task: () => Promise<unknown>): Promise<void> {
    await navigator.locks.request('hushpick-automatic-backup', task);
  }

  async #writeIfStale(): Promise<void> {
    try {
      await this.#withLock(async () => {
        const device = await this.#database.read((reader) => reader.getDeviceState());
        const directory = isBackupStale(device) ? device.backupFolder : undefined;
        this.needsPermission =
          directory !== undefined && (await directory.handle.queryPermission(READ_WRITE)) !== 'granted';
        if (directory && !this.needsPermission)
          await (await import('./write-automatic-backup.ts')).writeAutomaticBackup(this.#database);
      });
      this.errorMessage = undefined;
    } catch (error) {
      // `Library` already reports a `StorageError`.
      if (!(error instanceof StorageError)) this.errorMessage = getErrorMessage(error);
    }
  }
}
