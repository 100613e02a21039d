import * as v from 'valibot';
import type { Backup } from '../../domain/import.ts';
import { ENTRY_STATES, type Assertion, type Feedback, type PersonalData } from '../../domain/profile.ts';
import { migrateDataV1, type PersonalDataV1 } from '../../profile/migrate-v1.ts';
import { InputError } from '../../util/errors.ts';

const MAX_DEPTH = 64;
const MAX_PROFILES = 200;
/** The maximum timestamp that a `Date` can represent. */
const MAX_TIMESTAMP_MS = 8.64e15;

// Objects may have additional fields: features add their own, and a restore must preserve them.
const TimestampSchema = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_TIMESTAMP_MS));
const FiniteNumberSchema = v.pipe(v.number(), v.finite());
const RatingSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(5));
const IdSchema = v.pipe(v.string(), v.nonEmpty());
const FlagSchema = v.optional(v.literal(true));
const StringListSchema = v.optional(v.array(v.string()));

export const ItemMetadataSchema = v.object({
  kind: v.string(),
  title: v.string(),
  otherTitles: StringListSchema,
  year: v.optional(FiniteNumberSchema),
  ids: v.record(v.string(), v.string()),
  creators: StringListSchema,
  genres: StringListSchema,
  doubtful: FlagSchema,
  uncertainKind: FlagSchema,
});

const DateSchema = v.pipe(v.string(), v.isoDate());
/** The time is limited to the base-36 range that has safe integers above it. */
const ClockSchema = v.pipe(v.string(), v.regex(/^(?:[01][0-9a-z]|2[0-9a-e])[0-9a-z]{9}-/));
const CorrectionSchema = v.union([v.literal('none'), ItemMetadataSchema]);

const feedbackFields = {
  state: v.picklist(ENTRY_STATES),
  rating: v.optional(RatingSchema),
  original: v.optional(v.object({ value: FiniteNumberSchema, min: FiniteNumberSchema, max: FiniteNumberSchema })),
  liked: v.optional(v.boolean()),
};
const revisionV1Fields = {
  ...feedbackFields,
  date: v.optional(DateSchema),
  importId: v.optional(IdSchema),
  deleted: FlagSchema,
};
const versionedRowFields = { id: IdSchema, profileId: IdSchema, editedAt: TimestampSchema, deleted: FlagSchema };

const hasConsistentRating = ({ state, rating }: Feedback): boolean => (state === 'rated') === (rating !== undefined);

const FeedbackValueSchema = v.pipe(
  v.object({ ...feedbackFields, clearsRating: FlagSchema }),
  v.check((value) => hasConsistentRating(value)),
);

/** A field that is not listed is an annotation of a later version, and can have any value. */
const VALUE_SCHEMAS = new Map<string, v.GenericSchema>(
  Object.entries({
    feedback: FeedbackValueSchema,
    fallback: FeedbackValueSchema,
    link: v.boolean(),
    removal: v.object({ hashes: v.array(v.string()), schemes: v.array(v.string()) }),
    retraction: v.literal(true),
    liked: v.nullable(v.boolean()),
    correction: v.nullable(CorrectionSchema),
    rejected: v.nullable(v.array(ItemMetadataSchema)),
    setAside: v.nullable(v.literal(true)),
    tags: v.nullable(v.string()),
    occasions: v.nullable(v.string()),
    aspects: v.nullable(RatingSchema),
    viewings: v.nullable(DateSchema),
    note: v.nullable(v.string()),
  }),
);
/** An annotation with one of these names would replace a property of the resolved entry. */
const RESERVED_FIELDS = 'id profileId editedAt deleted work linkedIds state rating original date __proto__'.split(' ');

function hasValidValue({ field, value }: Pick<Assertion, 'field' | 'value'>): boolean {
  const schema = VALUE_SCHEMAS.get(field);
  return schema ? v.is(schema, value) : !RESERVED_FIELDS.includes(field);
}

const AssertionSchema = v.pipe(
  v.object({
    field: v.string(),
    key: v.optional(v.string()),
    value: v.unknown(),
    source: v.optional(IdSchema),
    isExplicit: FlagSchema,
    date: v.optional(DateSchema),
    clock: ClockSchema,
    index: v.optional(FiniteNumberSchema),
    reinstatedAt: v.optional(ClockSchema),
    replaces: v.optional(v.record(v.string(), ClockSchema)),
  }),
  v.forward(
    v.check((assertion) => hasValidValue(assertion)),
    ['value'],
  ),
);

const importLogFields = {
  ...versionedRowFields,
  source: v.string(),
  importedAt: TimestampSchema,
  added: FiniteNumberSchema,
  updated: FiniteNumberSchema,
};

const ROW_SCHEMAS_V1 = {
  profiles: v.object({ id: IdSchema, name: v.string(), editedAt: TimestampSchema, deleted: FlagSchema }),
  entries: v.pipe(
    v.object({
      ...versionedRowFields,
      ...revisionV1Fields,
      work: ItemMetadataSchema,
      replaced: v.optional(v.array(v.object(revisionV1Fields))),
      saidAt: v.optional(TimestampSchema),
      notedAt: v.optional(TimestampSchema),
      correction: v.optional(CorrectionSchema),
      rejected: v.optional(v.array(ItemMetadataSchema)),
      setAside: FlagSchema,
      tags: StringListSchema,
      occasions: StringListSchema,
      aspects: v.optional(v.record(v.string(), RatingSchema)),
    }),
    v.check((entry) => [entry, ...(entry.replaced ?? [])].every(hasConsistentRating)),
  ),
  records: v.pipe(
    v.object({
      ...versionedRowFields,
      type: IdSchema,
      key: v.string(),
      version: FiniteNumberSchema,
      value: v.unknown(),
    }),
    v.check((record) => record.id === `${record.type}/${record.key}`),
  ),
  imports: v.object({ ...importLogFields, fingerprint: v.string() }),
};

const ROW_SCHEMAS_V2 = {
  ...ROW_SCHEMAS_V1,
  entries: v.object({
    id: IdSchema,
    profileId: IdSchema,
    work: v.optional(ItemMetadataSchema),
    assertions: v.array(AssertionSchema),
  }),
  imports: v.object(importLogFields),
};

export const BACKUP_LISTS = ['profiles', 'imports', 'records', 'entries'] as const;

export function createCorruptBackupError(detail: string): InputError {
  return new InputError(`This backup is damaged: ${detail}. Nothing was changed.`);
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth >= MAX_DEPTH) return true;
  if (Array.isArray(value)) return value.some((child) => isTooDeep(child, depth + 1));
  for (const key in value) if (isTooDeep(value[key as keyof object], depth + 1)) return true;
  return false;
}

function validateRows(listName: (typeof BACKUP_LISTS)[number], rows: unknown, schema: v.GenericSchema): void {
  if (!Array.isArray(rows)) throw createCorruptBackupError(`its ${listName} are missing`);
  rows.forEach((row, index) => {
    if (isTooDeep(row))
      throw createCorruptBackupError(`number ${index + 1} of its ${listName} is nested more than ${MAX_DEPTH} deep`);
    const { issues } = v.safeParse(schema, row, { abortEarly: true });
    const field = issues && v.getDotPath(issues[0]);
    if (issues)
      throw createCorruptBackupError(
        `number ${index + 1} of its ${listName} ${field ? `has a bad "${field}"` : 'cannot be read'}`,
      );
  });
}

function validateProfileOwnership(
  listName: string,
  rows: { id: string; profileId: string }[],
  profileIds: string[],
): void {
  const rowIdsByProfile = new Map(profileIds.map((id) => [id, new Set<string>()]));
  for (const { profileId, id } of rows) {
    const ids = rowIdsByProfile.get(profileId);
    if (!ids) throw createCorruptBackupError(`some of its ${listName} belong to no profile`);
    if (ids.has(id)) throw createCorruptBackupError(`two of its ${listName} have the same id`);
    ids.add(id);
  }
}

/** Migrates a version 1 backup. Rows are not replaced by parsed copies, so fields unknown to this version are preserved. */
export function validateBackup(file: Record<string, unknown>): Backup {
  if (typeof file.createdAt !== 'string' || Number.isNaN(Date.parse(file.createdAt)))
    throw createCorruptBackupError('it has no date');
  const schemas = file.version === 1 ? ROW_SCHEMAS_V1 : ROW_SCHEMAS_V2;
  for (const listName of BACKUP_LISTS) validateRows(listName, file[listName], schemas[listName]);
  const { createdAt, profiles, entries, records, imports } = file as unknown as Backup;
  const profileIds = profiles.map((profile) => profile.id);
  if (profiles.length > MAX_PROFILES) throw createCorruptBackupError(`it has more than ${MAX_PROFILES} profiles`);
  if (new Set(profileIds).size < profiles.length)
    throw createCorruptBackupError('two of its profiles have the same id');
  for (const [listName, rows] of Object.entries({ entries, records, imports }))
    validateProfileOwnership(listName, rows, profileIds);
  const data: PersonalData = { profiles, entries, records, imports };
  return { createdAt, ...(file.version === 1 ? migrateDataV1(data as unknown as PersonalDataV1) : data) };
}
