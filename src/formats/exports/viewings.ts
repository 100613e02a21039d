import { MAX_VIEWING_COUNT } from '../../domain/diary.ts';
import type { ExportEntry } from '../../domain/import.ts';

const DAY_MS = 86_400_000;
/** Playback that resumes within this many days continues the same viewing. */
const MAX_PAUSE_DAYS = { series: 90, other: 3 };

const DATE_SEPARATOR = /[,;]\s*(?=\d{4}[-/])/;
/** StoryGraph writes a read as `2024/12/23-2024/12/25`, and an unfinished one without the second date. */
const RANGE_START = /^\d{4}(?:\/\d\d?){0,2}-(?=\d{4}\/|$)/;
const UTC_TIMESTAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.\d+)?Z?$/;

/** Splits a cell that lists dates or date ranges, and returns the end of each range. */
export function splitDateList(cell: string): string[] {
  return cell.split(DATE_SEPARATOR).flatMap((range) => range.replace(RANGE_START, '') || []);
}

/** Returns a function from a UTC timestamp to its ISO date in `timeZone`, or to undefined for any other text. */
export function createLocalDateParser(timeZone: string): (cell: string) => string | undefined {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  return (cell) => {
    const [, date, time] = UTC_TIMESTAMP.exec(cell) ?? [];
    const timestamp = Date.parse(`${date}T${time}Z`);
    if (!date || Number.isNaN(timestamp)) return undefined;
    const [month, day, year] = format.format(timestamp).split('/');
    return `${year.padStart(4, '0')}-${month}-${day}`;
  };
}

/** Returns the distinct `dates` in ascending order. */
export function sortDates(dates: readonly string[]): string[] {
  return [...new Set(dates)].sort();
}

/**
 * Replaces `playbackDates` by one viewing for each run of playback, and applies `MAX_VIEWING_COUNT`. A run is dated by its
 * first day, which is the same in a later export.
 */
export function resolveViewings<Entry extends ExportEntry>(entry: Entry): Entry {
  if (!entry.playbackDates && !entry.viewings) return entry;
  const maxPauseMs = DAY_MS * MAX_PAUSE_DAYS[entry.work.kind === 'series' ? 'series' : 'other'];
  const runStarts = sortDates(entry.playbackDates ?? []).filter(
    (date, index, dates) => index === 0 || Date.parse(date) - Date.parse(dates[index - 1]) > maxPauseMs,
  );
  const resolved = {
    ...entry,
    viewings: sortDates([...(entry.viewings ?? []), ...runStarts]).slice(-MAX_VIEWING_COUNT),
  };
  delete resolved.playbackDates;
  return resolved;
}
