import { SYNC_FORMAT, type SyncHeader } from '../../../domain/sync.ts';

/** The name in a sync directory, or that of a sent file. Any other name is a copy that a sync service made. */
const FILE_NAME_PATTERN = /^device-([0-9a-f]{16})(?:-[0-9a-z]+)?\.hushpick-sync(?:\.txt)?$/;
/** Syncthing's and Chromium's files in transit, and iCloud's placeholders. */
const TEMPORARY_NAME_PATTERN = /\.(?:tmp|crswap|crdownload|part|icloud)$/;

export function getFileName(deviceId: string): string {
  return `device-${deviceId}.${SYNC_FORMAT}`;
}

/** Includes `sequence`, so that saving the file beside an earlier one does not give it the name of a copy. */
export function getSentFileName({ deviceId, sequence }: SyncHeader): string {
  return getFileName(`${deviceId}-${sequence.toString(36)}`);
}

/** Also true for temporary files and conflict copies. */
export function isSyncFileName(name: string): boolean {
  return name.includes(`.${SYNC_FORMAT}`);
}

export function isTemporaryFileName(name: string): boolean {
  return TEMPORARY_NAME_PATTERN.test(name);
}

export function parseDeviceId(name: string): string | undefined {
  return FILE_NAME_PATTERN.exec(name)?.[1];
}
