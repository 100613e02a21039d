import type { ProfileRecord } from '../domain/profile.ts';
import type { RecordType } from '../domain/record-type.ts';

export const QUARANTINE_PREFIX = 'quarantine:';

export function isUnreadable(record: ProfileRecord, recordType: RecordType<unknown>): boolean {
  return !record.deleted && (record.version > recordType.version || !recordType.isValid(record.value));
}

/** The id includes `editedAt`, so each overwritten revision has its own copy, with the same id on every device. */
export function createQuarantineCopy(record: ProfileRecord): ProfileRecord {
  const type = QUARANTINE_PREFIX + record.type;
  const key = `${record.key}@${record.editedAt}`;
  return { ...record, id: `${type}/${key}`, type, key };
}
