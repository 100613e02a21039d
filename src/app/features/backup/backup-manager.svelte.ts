import type { DeviceState } from '../../../storage/device-state.ts';
import type { ProfileDatabase } from '../../../storage/profile-database.ts';

const REMINDER_CHANGE_COUNT = 25;
/** Once the last backup is this old, a single change triggers a reminder. */
const REMINDER_AGE_MS = 30 * 86_400_000;

/** Creates manual backups, and counts the changes since the last manual or automatic one. */
export class BackupManager {
  /** Undefined until loaded, and when storage is unavailable. */
  device = $state.raw<DeviceState>();
  isBusy = $state(false);
  readonly #database: ProfileDatabase;

  constructor(database: ProfileDatabase) {
    this.#database = database;
    database.subscribe((event) => {
      if (event.type === 'changed' || event.type === 'stale') this.#refresh();
    });
    this.#refresh();
  }

  /** Changes to entries since the last backup. */
  get unsavedChangeCount(): number {
    return this.#changeCount - (this.device?.lastBackup?.entries ?? 0);
  }

  get isReminderDue(): boolean {
    const { lastBackup, remindAt = 0 } = this.device ?? {};
    const isStale = lastBackup !== undefined && Date.now() - lastBackup.at > REMINDER_AGE_MS;
    return this.unsavedChangeCount >= (isStale ? 1 : REMINDER_CHANGE_COUNT) && this.#changeCount >= remindAt;
  }

  async download(passphrase?: string): Promise<void> {
    this.isBusy = true;
    try {
      const lastBackup = await (await import('./save-backup.ts')).saveBackup(this.#database, passphrase);
      if (lastBackup) await this.updateDeviceState({ lastBackup });
    } finally {
      this.isBusy = false;
    }
  }

  snoozeReminder(): Promise<void> {
    return this.updateDeviceState({ remindAt: this.#changeCount + REMINDER_CHANGE_COUNT });
  }

  /** Never rejects: a full disk must not fail the backup that it prompted. `Library` reports the storage error. */
  async updateDeviceState(device: DeviceState): Promise<void> {
    this.device = { ...this.device, ...device };
    await this.#database.write(async () => ({ device })).catch(() => undefined);
  }

  get #changeCount(): number {
    return this.device?.tally?.entries ?? 0;
  }

  #refresh(): void {
    this.#database
      .read(async (reader) => (this.device = await reader.getDeviceState()))
      .catch(() => (this.device = undefined));
  }
}
