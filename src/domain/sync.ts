import type { Backup, SerializedBackup } from './import.ts';

export const SYNC_FORMAT = 'hushpick-sync';
/** Also the most that Chromium passes to a share sheet. */
export const MAX_SYNC_FILE_MEGABYTES = 50;

export interface SyncKey {
  /** An age X25519 identity. Its recipient is never published, so only a holder can write a file that it decrypts. */
  identity: string;
  /** `identity`, encrypted with a passphrase, in age's ASCII armor. */
  wrappedIdentity: string;
}

/** A profile's `id` is local to one device. Profiles on two devices are the same if their `sharedIds` intersect. */
export interface SharedProfile {
  id: string;
  /** A sorted, grow-only set. */
  sharedIds: string[];
}

/** The metadata in the encrypted payload of a sync file. */
export interface SyncHeader {
  deviceId: string;
  deviceName: string;
  /** Increases with each file of `deviceId`, whatever the system clock does. */
  sequence: number;
  /** The payload is encrypted to all of them. The first is also stored outside it, in wrapped form. */
  keys: SyncKey[];
  profiles: SharedProfile[];
}

export interface SyncContent<Data extends Backup | SerializedBackup = Backup> {
  header: SyncHeader;
  backup: Data;
}

/** Another device, as of its last merged file. */
export interface SyncPeer extends Pick<SyncHeader, 'deviceId' | 'deviceName' | 'sequence'> {
  /** Unix time in milliseconds on this device. */
  mergedAt: number;
  /** A file with this SHA-256 is skipped without decryption. */
  fileHash?: string;
}

/** Local to this device. It is stored beside the personal data, and excluded from backups. */
export interface SyncState extends SyncHeader {
  peers: SyncPeer[];
  /** The shared ids of the profiles that were deleted on this device. A merge does not recreate them. */
  ignoredIds: string[];
  /** The last file that this device created. `contentKey` changes when the file's plaintext would. */
  ownFile?: { hash: string; contentKey: string };
}

/** Why a file is not merged. */
export type SyncRejection = 'corrupt' | 'foreign' | 'newer' | 'oversized' | 'unrecognized';

export interface ProfileSummary {
  id: string;
  name: string;
  entryCount: number;
}

/** A decision that a merge needs from the user, because it could mix two users' data. */
export type SyncPrompt =
  /** Each local profile may have the same user as one of its `candidates` in the file. */
  | { kind: 'match'; profiles: (ProfileSummary & { candidates: ProfileSummary[] })[] }
  /** The file has one profile for several local ones. */
  | { kind: 'combine'; names: string[] };

export interface SyncAnswers {
  /** An undefined `incomingId` means that the local profile's user is not in the file. */
  matches?: { localId: string; incomingId?: string }[];
  shouldCombine?: boolean;
}

export async function isSyncFile(file: Blob): Promise<boolean> {
  return (await file.slice(0, 64).text()).startsWith(`{"format":"${SYNC_FORMAT}"`);
}
