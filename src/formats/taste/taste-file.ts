import * as v from 'valibot';
import type { ExternalIds } from '../../domain/items.ts';
import { ENTRY_STATES, MAX_TAG_LENGTH, MAX_TAGS, normalizeTags } from '../../domain/profile.ts';
import {
  normalizeName,
  PUBLIC_ID_SCHEMES,
  TASTE_FORMAT,
  TASTE_LIMITS as LIMITS,
  type ForwardedTaste,
  type SharedTaste,
} from '../../domain/social.ts';
import { InputError } from '../../util/errors.ts';

/**
 * Increment when a field changes its meaning. A new optional field needs no new version, because readers drop unknown
 * fields.
 */
const VERSION = 1;

const NOT_A_TASTE_FILE_MESSAGE =
  'This is not a Hushpick taste file. Your friend can make one under More, People, Share.';

const createStringSchema = (max: number): v.GenericSchema<string> => v.pipe(v.string(), v.nonEmpty(), v.maxLength(max));
const createRangeSchema = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const NameListSchema = v.optional(
  v.pipe(v.array(createStringSchema(LIMITS.titleLength)), v.maxLength(LIMITS.namesPerItem)),
);
const ExternalIdsSchema = v.object(
  Object.fromEntries(PUBLIC_ID_SCHEMES.map((id) => [id, v.exactOptional(createStringSchema(LIMITS.titleLength))])),
) as v.GenericSchema<unknown, ExternalIds>;

const FeedbackSchema = v.pipe(
  v.object({
    work: v.object({
      kind: createStringSchema(LIMITS.titleLength),
      title: createStringSchema(LIMITS.titleLength),
      year: v.optional(createRangeSchema(-9999, 9999)),
      otherTitles: NameListSchema,
      creators: NameListSchema,
      ids: ExternalIdsSchema,
      doubtful: v.optional(v.literal(true)),
      uncertainKind: v.optional(v.literal(true)),
    }),
    state: v.picklist(ENTRY_STATES),
    rating: v.optional(createRangeSchema(0, 5)),
    liked: v.optional(v.boolean()),
    tags: v.optional(
      v.pipe(
        v.array(createStringSchema(MAX_TAG_LENGTH)),
        v.maxLength(MAX_TAGS),
        v.transform((tags) => normalizeTags(tags)),
      ),
    ),
  }),
  v.forward(
    v.check(({ state, rating }) => (state === 'rated') === (rating !== undefined)),
    ['rating'],
  ),
);

const HeaderSchema = v.object({
  id: createStringSchema(64),
  name: v.pipe(createStringSchema(LIMITS.nameLength), v.transform(normalizeName), v.nonEmpty()),
  mayPassOn: v.optional(v.boolean(), false),
  opinions: v.custom<unknown[]>(Array.isArray),
  friends: v.optional(v.custom<unknown[]>(Array.isArray), []),
});
const TrustSchema = v.object({ trust: createRangeSchema(0, 1) });

const createCorruptFileError = (detail: string): InputError => new InputError(`This taste file is damaged: ${detail}.`);
const createTooLargeError = (limit: string): InputError =>
  new InputError(`This taste file is too large: the limit is ${limit}.`);

function parseWithSchema<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, subject: string): Output {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const field = v.getDotPath(parsed.issues[0]);
  throw createCorruptFileError(`${subject} ${field ? `has a bad "${field}"` : 'cannot be read'}`);
}

/** Checks `counts` before the rows, so that a file over a limit is rejected without validating all of it. */
function validateTaste(value: unknown, depth: number, counts: { userCount: number; opinions: number }): SharedTaste {
  if (depth > LIMITS.nestingDepth) throw createTooLargeError(`${LIMITS.nestingDepth} steps of friends`);
  if (++counts.userCount > LIMITS.userCount) throw createTooLargeError(`${LIMITS.userCount} people`);
  const { opinions, friends, ...header } = parseWithSchema(
    HeaderSchema,
    value,
    depth === 0 ? 'its sender' : 'a friend in it',
  );
  counts.opinions += opinions.length;
  if (counts.opinions > LIMITS.feedbackCount)
    throw createTooLargeError(`${LIMITS.feedbackCount.toLocaleString('en')} titles`);
  const forwarded = friends.map((friend): ForwardedTaste => {
    return { ...parseWithSchema(TrustSchema, friend, 'a friend in it'), ...validateTaste(friend, depth + 1, counts) };
  });
  return {
    ...header,
    opinions: opinions.map((row, index) =>
      parseWithSchema(FeedbackSchema, row, `number ${index + 1} of ${header.name}'s titles`),
    ),
    // Drops friends who did not consent to forwarding, whoever included them.
    friends: forwarded.filter(({ mayPassOn }) => mayPassOn),
  };
}

export function checkTasteSize(bytes: number): void {
  if (bytes > LIMITS.megabytes * 1e6) throw createTooLargeError(`${LIMITS.megabytes} MB`);
}

/** Returns a copy with only the known fields. `json` is untrusted input. */
export function parseTaste(json: string): SharedTaste {
  checkTasteSize(json.length);
  let file;
  try {
    file = JSON.parse(json);
  } catch {
    throw json.includes(`"${TASTE_FORMAT}"`)
      ? createCorruptFileError('it was cut short or altered')
      : new InputError(NOT_A_TASTE_FILE_MESSAGE);
  }
  if (file?.format !== TASTE_FORMAT) throw new InputError(NOT_A_TASTE_FILE_MESSAGE);
  if (!Number.isInteger(file.version) || file.version < 1) throw createCorruptFileError('it has no version');
  if (file.version > VERSION) {
    throw new InputError('This taste file was made by a newer Hushpick. Update Hushpick to open it.');
  }
  return validateTaste(file, 0, { userCount: 0, opinions: 0 });
}

function serializeTaste({ opinions, friends, ...header }: SharedTaste, leadingFields: object = {}): string {
  const formatJsonArray = (rows: string[]): string => (rows.length === 0 ? '[]' : `[\n${rows.join(',\n')}\n]`);
  const feedbackJson = formatJsonArray(opinions.map((feedback) => JSON.stringify(feedback)));
  const friendsJson = formatJsonArray(friends.map((friend) => serializeTaste(friend)));
  return `${JSON.stringify({ ...leadingFields, ...header }).slice(0, -1)},\n"opinions":${feedbackJson},\n"friends":${friendsJson}}`;
}

/**
 * Writes one title per line for readability. Applies the reader's validation, so that every written file can be opened.
 */
export function writeTaste(taste: SharedTaste): string {
  const json = serializeTaste(validateTaste(taste, 0, { userCount: 0, opinions: 0 }), {
    format: TASTE_FORMAT,
    version: VERSION,
  });
  checkTasteSize(new Blob([json]).size);
  return json;
}
