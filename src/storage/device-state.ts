import type { SyncState } from '../domain/sync.ts';

/** Monotonic change counters. Unlike edit timestamps, they do not depend on a clock. */
export interface ChangeCounters {
  writes: number;
  entries: number;
  /** Imports, restores and their undos. */
  bulkWrites?: number;
}

export const NO_CHANGES: ChangeCounters = { writes: 0, entries: 0 };

export interface BackupDirectory {
  handle: FileSystemDirectoryHandle;
  /** The automatic backup file, with `ChangeCounters.writes` at its last write and its maximum entry count so far. */
  file?: { name: string; writes: number; mostEntries: number; bulkWrites?: number };
  /** Earlier generations that are deleted once there are too many, oldest first. */
  earlierFiles?: string[];
}

/** State that is local to this browser and excluded from backups. The keys and fields are stored in IndexedDB. */
export interface DeviceState {
  activeProfile?: string;
  tally?: ChangeCounters;
  /** The time part of the latest `Clock` that this device has written or merged. */
  clockTime?: number;
  /** The time of the last backup, and `ChangeCounters.entries` at that time. */
  lastBackup?: { at: number; entries: number };
  /** No reminder is shown until `ChangeCounters.entries` reaches this value. */
  remindAt?: number;
  backupFolder?: BackupDirectory;
  sync?: SyncState;
  syncDirectory?: FileSystemDirectoryHandle;
  /** Minutes without input after which an encrypted library locks. 0 disables the timeout. */
  idleTimeoutMinutes?: number;
  askedToPersist?: true;
  toldOfSevenDays?: true;
}
