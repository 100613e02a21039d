import type { ProfileRecord } from '../../domain/profile.ts';
import type { RecordType } from '../../domain/record-type.ts';
import { cloneAsJson, getNextEditTime } from '../../profile/entry-edits.ts';
import { createQuarantineCopy, isUnreadable, QUARANTINE_PREFIX } from '../../profile/quarantine.ts';
import type { ChangeSet, TransactionReader } from '../../storage/profile-database.ts';
import type { LiveRows } from './live-rows.svelte.ts';

/** Runs a change to the active profile inside one transaction, and resolves after the commit. */
export type Commit = <Result extends ChangeSet>(
  transaction: (reader: TransactionReader, profileId: string, now: number) => Promise<Result>,
) => Promise<Result>;

export interface UnreadableRecord {
  /** The id of the record's quarantine copy, whether or not that copy exists yet. */
  id: string;
  /** The record's original type. */
  type: string;
}

/** The quarantine copies in `records`, and the records that their type in `recordTypes` cannot read. */
export function findUnreadableRecords(
  records: readonly ProfileRecord[],
  recordTypes: ReadonlyMap<string, RecordType<unknown>>,
): UnreadableRecord[] {
  return records.flatMap((record) => {
    const { id, type } = record;
    if (type.startsWith(QUARANTINE_PREFIX)) return { id, type: type.slice(QUARANTINE_PREFIX.length) };
    const recordType = recordTypes.get(type);
    return recordType && isUnreadable(record, recordType) ? { id: createQuarantineCopy(record).id, type } : [];
  });
}

function parseRecord<Value>(record: ProfileRecord | undefined, type: RecordType<Value>): Value | undefined {
  return !record || record.deleted || record.version > type.version ? undefined : type.parse(record.value);
}

/** Returns the readable elements of `records` that have `type`. */
export function parseRecords<Value>(
  records: readonly ProfileRecord[],
  type: RecordType<Value>,
): { key: string; value: Value }[] {
  return records.flatMap((record) => {
    const value = record.type === type.type ? parseRecord(record, type) : undefined;
    return value === undefined ? [] : [{ key: record.key, value }];
  });
}

/** The active profile's records of one type, such as saved searches. Reading them is reactive. */
export class Records<Value> {
  readonly #type: RecordType<Value>;
  readonly #rows: LiveRows<ProfileRecord>;
  readonly #commit: Commit;

  constructor(type: RecordType<Value>, rows: LiveRows<ProfileRecord>, commit: Commit) {
    this.#type = type;
    this.#rows = rows;
    this.#commit = commit;
  }

  get all(): { key: string; value: Value }[] {
    return parseRecords(this.#rows.all, this.#type);
  }

  /** A type with a single value needs no key. */
  get(key = ''): Value | undefined {
    return parseRecord(this.#rows.getStored(this.#getRecordId(key)), this.#type);
  }

  set(value: Value, key = ''): Promise<void> {
    const copy = cloneAsJson(value);
    return this.update(() => copy, key);
  }

  remove(key = ''): Promise<void> {
    return this.update(() => undefined, key);
  }

  /**
   * `updater` receives the stored value inside the transaction, so another tab's update is never lost. An unreadable
   * record is passed as undefined. It is never deleted, and is copied to a quarantine id before it is overwritten.
   */
  async update(updater: (value: Value | undefined) => Value | undefined, key = ''): Promise<void> {
    const { type, version } = this.#type;
    const id = this.#getRecordId(key);
    await this.#commit(async (reader, profileId, now) => {
      const stored = await reader.get('records', profileId, id);
      const value = updater(parseRecord(stored, this.#type));
      const unreadableRecords = stored && isUnreadable(stored, this.#type) ? [stored] : [];
      if (value === undefined && unreadableRecords.length > 0) return { records: [] };
      const head = { id, profileId, editedAt: getNextEditTime(stored, now), type, key, version };
      const body = value === undefined ? { value: null, deleted: true as const } : { value: cloneAsJson(value) };
      // Cloning and storing a friend's file are each a long step.
      await reader.yieldToEventLoop();
      return { records: [...unreadableRecords.map(createQuarantineCopy), { ...head, ...body }] };
    });
  }

  #getRecordId(key: string): string {
    return `${this.#type.type}/${key}`;
  }
}
