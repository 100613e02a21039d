import type { ItemMetadata } from './items.ts';
import type { EntryAnnotations, Feedback } from './profile.ts';

export const MAX_VIEWING_COUNT = 1000;
export const MIN_VIEWING_DATE = '1900-01-01';
/** In UTF-16 code units. */
export const MAX_NOTE_LENGTH = 20_000;

export type DatedFeedback = Pick<Feedback, 'date'> &
  Pick<EntryAnnotations, 'viewings'> & { work?: Pick<ItemMetadata, 'kind'> };

/**
 * Returns the date of the last viewing, or the feedback's `date` if there is none. A viewing of a series is the start of
 * a run of episodes, so a later `date`, that of its last episode, takes precedence.
 */
export function getActivityDate({ date, viewings, work }: DatedFeedback): string | undefined {
  const lastViewing = viewings?.at(-1);
  if (lastViewing === undefined) return date;
  return work?.kind === 'series' && date !== undefined && date > lastViewing ? date : lastViewing;
}
