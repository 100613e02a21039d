import type { ItemMetadata } from '../domain/items.ts';
import type {
  Assertion,
  Clock,
  EntryAnnotations,
  Feedback,
  ImportLog,
  PersonalData,
  ProfileRecord,
  StoredEntry,
  VersionedRow,
} from '../domain/profile.ts';
import { diffAnnotations } from './annotations.ts';
import { withAssertions } from './assertions.ts';
import { formatClock, getClockTime } from './clock.ts';
import { createFallback } from './entry-edits.ts';
import { hashKey } from './identity.ts';
import { stripUndefined } from './json.ts';
import { createRemoval } from './removals.ts';
import { selectFeedback } from './resolve-entry.ts';

/** With `deleted`, a `date` means that the user removed the entry, and no `date` that its addition was undone. */
export interface RevisionV1 extends Feedback {
  deleted?: true;
  importId?: string;
}

export interface EntryV1 extends VersionedRow, RevisionV1, EntryAnnotations {
  work: ItemMetadata;
  /** The revisions that imports replaced, oldest first. */
  replaced?: RevisionV1[];
  saidAt?: number;
  notedAt?: number;
}

export interface PersonalDataV1 extends Omit<PersonalData, 'entries' | 'imports'> {
  entries: EntryV1[];
  imports: (ImportLog & { fingerprint?: string })[];
}

/** Clocks derive from the stored times alone, so every copy of a version 1 row migrates to the same assertions. */
const CLOCK_SUFFIX = 'v1';

const NON_ANNOTATION_FIELDS = new Set(
  'id profileId editedAt work replaced saidAt notedAt state rating original liked date deleted importId'.split(' '),
);

function migrateEntryId(id: string): string {
  return hashKey(id.replace(/^tv\|/, 'series|'));
}

function migrateMetadata(work: ItemMetadata): ItemMetadata {
  return work.kind === 'tv' ? { ...work, kind: 'series' } : work;
}

function migrateRevisions(entry: EntryV1, work: ItemMetadata, importTimes: ReadonlyMap<string, number>): Assertion[] {
  const assertions: Assertion[] = [];
  let time = -1;
  for (const revision of [...(entry.replaced ?? []), entry]) {
    const { state, rating, original, liked, date, deleted, importId: source } = revision;
    if (deleted && date === undefined) continue;
    time = Math.max(time + 1, (source === undefined ? entry.saidAt : importTimes.get(source)) ?? entry.editedAt);
    const clock: Clock = formatClock(time, CLOCK_SUFFIX);
    const value = stripUndefined({ state, rating, original });
    assertions.push(
      deleted ? createRemoval(work, clock) : stripUndefined({ field: 'feedback', value, date, source, clock }),
    );
    if (liked !== undefined && !deleted)
      assertions.push(stripUndefined({ field: 'liked', value: liked, source, clock }));
  }
  // The revision that version 1 displayed must remain the effective one.
  const last = assertions.findLast(({ field }) => field === 'feedback');
  if (last && selectFeedback(assertions) !== last) last.isExplicit = true;
  return assertions;
}

export function migrateEntry(entry: EntryV1, importTimes: ReadonlyMap<string, number> = new Map()): StoredEntry {
  const { id, profileId, editedAt, notedAt = editedAt, deleted } = entry;
  const annotations: EntryAnnotations = {};
  for (const field in entry) {
    if (!NON_ANNOTATION_FIELDS.has(field)) Object.assign(annotations, { [field]: entry[field as keyof EntryV1] });
  }
  const work = migrateMetadata(entry.work);
  const assertions = migrateRevisions(entry, work, importTimes);
  if (typeof annotations.correction === 'object') annotations.correction = migrateMetadata(annotations.correction);
  annotations.rejected &&= annotations.rejected.map(migrateMetadata);
  const statements = deleted ? [] : diffAnnotations({}, annotations);
  if (statements.length > 0) {
    const removal = assertions.find(({ field }) => field === 'removal');
    const clock = formatClock(Math.max(notedAt, removal ? getClockTime(removal.clock) : 0), CLOCK_SUFFIX);
    assertions.push(...[...statements, createFallback(entry)].map((statement) => ({ ...statement, clock })));
  }
  return withAssertions({ id: migrateEntryId(id), profileId, work: deleted ? undefined : work }, assertions);
}

/** The `sharing` record lists entry ids. */
function migrateRecord(record: ProfileRecord): ProfileRecord {
  const value = record.value as { withoutEntries?: unknown } | null;
  if (record.type !== 'sharing' || !Array.isArray(value?.withoutEntries)) return record;
  const withoutEntries = value.withoutEntries.map((id) => (typeof id === 'string' ? migrateEntryId(id) : id));
  return { ...record, value: { ...value, withoutEntries } };
}

/** Converts the rows of a version 1 database or backup. */
export function migrateDataV1({ profiles, entries, records, imports }: PersonalDataV1): PersonalData {
  const importTimes = new Map(imports.map(({ id, importedAt }) => [id, importedAt]));
  return {
    profiles,
    entries: entries.map((entry) => migrateEntry(entry, importTimes)).filter((row) => row.assertions.length > 0),
    records: records.map(migrateRecord),
    imports: imports.map(({ fingerprint, ...log }) => log),
  };
}
