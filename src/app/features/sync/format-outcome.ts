import { MAX_SYNC_FILE_MEGABYTES } from '../../../domain/sync.ts';
import { MAX_FILE_COUNT } from './sync-directory.ts';
import type { FileOutcome, FileProblem } from './synchronizer.ts';

export const PROBLEM_MESSAGES: Record<FileProblem, string> = {
  corrupt: 'It was cut short or altered.',
  incomplete: 'It has not fully arrived yet.',
  unreadable: 'It could not be read just now.',
  copy: 'It is a conflicting or duplicate copy. You can delete it.',
  stale: 'It is older than a file already seen from that device. You can delete it.',
  foreign: 'It was set up separately from this device.',
  newer: 'It is from a newer Hushpick. Update Hushpick on this device.',
  oversized: `It is over the limit of ${MAX_SYNC_FILE_MEGABYTES} MB.`,
  unrecognized: 'It is not a Hushpick sync file.',
  excess: `Only the newest ${MAX_FILE_COUNT} files in the folder are read.`,
};

export function isProblem(status: FileOutcome['status']): status is FileProblem {
  return status in PROBLEM_MESSAGES;
}

export function formatOutcome(outcome: FileOutcome): string {
  if (isProblem(outcome.status)) return PROBLEM_MESSAGES[outcome.status];
  switch (outcome.status) {
    case 'merged':
      return `Merged the library from ${outcome.deviceName}.`;
    case 'own':
      return 'That is this device’s own file. Open it on your other device.';
    case 'unchanged':
      return 'That file has been merged already.';
    default:
      return 'That file has not been merged yet. Open it again.';
  }
}
