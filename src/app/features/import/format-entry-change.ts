import type { EntryChange } from '../../../domain/import.ts';
import type { Entry } from '../../../domain/profile.ts';
import { formatRating } from '../../services/format.ts';
import { formatDay } from '../diary/format-diary.ts';
import { formatFeedback, formatTitleWithYear } from './format-import.ts';

const NOTE_EXCERPT_LENGTH = 120;

function formatAnnotations({ tags, occasions, aspects, setAside, correction, viewings, note }: Entry): string[] {
  return [
    ...(tags ?? []).map((tag) => `tag “${tag}”`),
    ...(occasions ?? []).map((occasion) => `for “${occasion}”`),
    ...Object.entries(aspects ?? {}).map(([aspect, rating]) => `${aspect} ${formatRating(rating)}`),
    setAside && 'not used for picks',
    correction && (correction === 'none' ? 'no match' : `matched to ${formatTitleWithYear(correction)}`),
    ...(viewings ?? []).map((date) => `diary ${formatDay(date)}`),
    note &&
      `note “${note.length > NOTE_EXCERPT_LENGTH ? `${note.slice(0, NOTE_EXCERPT_LENGTH / 2)}…${note.slice(-NOTE_EXCERPT_LENGTH / 2)}` : note}”`,
  ].filter((text): text is string => Boolean(text));
}

/** Describes the feedback before and after, each with the annotations that the other lacks. */
export function formatEntryChange({ before, after }: EntryChange): [string, string] {
  const formatSide = (entry: Entry, other: Entry | undefined): string => {
    const otherAnnotations = other ? formatAnnotations(other) : [];
    const annotations = formatAnnotations(entry).filter((text) => !otherAnnotations.includes(text));
    return [formatFeedback(entry), ...annotations].join(', ');
  };
  return [formatSide(before, after), after ? formatSide(after, before) : 'removed'];
}
