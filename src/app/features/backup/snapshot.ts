import type { Backup } from '../../../domain/import.ts';
import type { LockRecipients } from '../../../domain/lock.ts';
import { NO_CHANGES, type ChangeCounters, type DeviceState } from '../../../storage/device-state.ts';
import type { TransactionReader } from '../../../storage/profile-database.ts';

interface Snapshot {
  backup: Backup;
  changeCounters: ChangeCounters;
  lockRecipients?: LockRecipients;
  lastBackup: NonNullable<DeviceState['lastBackup']>;
}

export async function takeSnapshot(reader: TransactionReader): Promise<Snapshot> {
  const [data, { tally: changeCounters = NO_CHANGES }] = await Promise.all([
    reader.getAllData(),
    reader.getDeviceState(),
  ]);
  const timestamp = Date.now();
  return {
    backup: { createdAt: new Date(timestamp).toISOString(), ...data },
    changeCounters,
    lockRecipients: reader.lockRecipients,
    lastBackup: { at: timestamp, entries: changeCounters.entries },
  };
}
