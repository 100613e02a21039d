import type { ItemMetadata } from '../domain/items.ts';
import type { Assertion, Entry, EntryState, Feedback, StoredEntry } from '../domain/profile.ts';
import { resolveAnnotations, type Annotations } from './annotations.ts';
import { compareAssertions, isManual, type FeedbackValue } from './assertions.ts';
import { getClockTime, isDateAfterClock } from './clock.ts';
import { isJsonEqual } from './json.ts';

export type LiveEntry = StoredEntry & { work: ItemMetadata };

const STATE_PRECEDENCE: Record<EntryState, number> = { saved: 1, dismissed: 1, seen: 2, rated: 3 };

export function isLive(row: StoredEntry | undefined): row is LiveEntry {
  return row?.work !== undefined;
}

export function getFeedbackValue({ value }: Assertion): FeedbackValue {
  return value as FeedbackValue;
}

/** A date after the import itself is wrong, and is not used for ordering. */
function getPlausibleDate({ date, clock }: Assertion): string | undefined {
  return isDateAfterClock(date, clock) ? undefined : date;
}

function yieldsToRating({ state, clearsRating }: FeedbackValue): boolean {
  return (state === 'seen' || state === 'saved') && !clearsRating;
}

/** Whether `next`, which has the later clock, replaces `current`. */
function shouldSupersede(next: Assertion, current: Assertion): boolean {
  const [nextValue, currentValue] = [getFeedbackValue(next), getFeedbackValue(current)];
  if (isManual(next)) return !(currentValue.state === 'rated' && yieldsToRating(nextValue));
  const precedenceDifference = STATE_PRECEDENCE[nextValue.state] - STATE_PRECEDENCE[currentValue.state];
  if (precedenceDifference < 0) return false;
  const [nextDate, currentDate] = [getPlausibleDate(next), getPlausibleDate(current)];
  if (isManual(current))
    return (nextValue.state === 'rated' && yieldsToRating(currentValue)) || isDateAfterClock(nextDate, current.clock);
  return precedenceDifference > 0 || !(nextDate && currentDate && nextDate < currentDate);
}

/**
 * Returns the effective `feedback` assertion, or else the last `fallback`. An imported row that repeats an earlier one
 * has no effect. `assertions` is in clock order.
 */
export function selectFeedback(assertions: readonly Assertion[]): Assertion | undefined {
  if (assertions.length === 1 && assertions[0].field === 'feedback') return assertions[0];
  const candidates = assertions.filter(({ field }) => field === 'feedback');
  if (candidates.length <= 1) return candidates[0] ?? assertions.findLast(({ field }) => field === 'fallback');
  const importedValues = new Set<string>();
  return candidates
    .filter((assertion) => {
      if (assertion.source === undefined) return true;
      const { state, rating } = getFeedbackValue(assertion);
      const key = [state, rating, assertion.date, assertion.isExplicit].join();
      return !importedValues.has(key) && importedValues.add(key);
    })
    .reduce((current, next) => (shouldSupersede(next, current) ? next : current));
}

export function collectAssertions(rows: readonly StoredEntry[]): Assertion[] {
  return rows.length === 1 ? rows[0].assertions : rows.flatMap((row) => row.assertions).sort(compareAssertions);
}

/** The first row's metadata, with the ids of all rows. */
function combineMetadata([{ work }, ...others]: readonly LiveEntry[]): ItemMetadata {
  return others.reduce((combined, other) => ({ ...combined, ids: { ...other.work.ids, ...combined.ids } }), work);
}

/** Resolves linked rows to the entry that is shown. The first row supplies its id and title. */
export function resolveEntry(rows: readonly LiveEntry[]): Entry {
  const [{ id, profileId }] = rows;
  const assertions = collectAssertions(rows);
  const winner = selectFeedback(assertions);
  if (!winner) throw new Error(`Entry ${id} has metadata but no feedback assertion.`);
  const { state, rating, original, liked } = winner.value as Feedback;
  const editedAt = getClockTime((assertions.findLast(({ field }) => field !== 'retraction') ?? winner).clock);
  const entry: Entry = { id, profileId, editedAt, work: combineMetadata(rows), state };
  if (rating !== undefined) entry.rating = rating;
  if (original) entry.original = original;
  if (winner.date) entry.date = winner.date;
  if (liked) entry.liked = liked;
  Object.assign(entry, resolveAnnotations(assertions));
  if (state === 'dismissed' && entry.liked) delete entry.liked;
  if (rows.length > 1) entry.linkedIds = rows.slice(1).map((row) => row.id);
  return entry;
}

export function getMemberIds({ id, linkedIds = [] }: Entry): string[] {
  return [id, ...linkedIds];
}

/** Includes fields that are unknown to this version. */
export function getAnnotations(entry: Entry): Annotations {
  const { id, profileId, editedAt, work, linkedIds, state, rating, original, date, ...annotations } = entry;
  return annotations;
}

export function isSameFeedback(a: Feedback, b: Feedback): boolean {
  return a.state === b.state && a.rating === b.rating;
}

/** Whether the user would see no difference in feedback or annotations. */
export function isEntryEquivalent(a: Entry, b: Entry): boolean {
  if (a === b) return true;
  const getComparable = (entry: Entry): Annotations => ({
    ...getAnnotations(entry),
    liked: entry.liked === true,
    tags: entry.tags?.toSorted(),
  });
  return isSameFeedback(a, b) && isJsonEqual(getComparable(a), getComparable(b));
}
