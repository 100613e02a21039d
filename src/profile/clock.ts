import type { Clock, PersonalData } from '../domain/profile.ts';

const TIME_DIGIT_COUNT = 11;
const DAY_MS = 86_400_000;

export function formatClock(time: number, suffix: string): Clock {
  return `${time.toString(36).padStart(TIME_DIGIT_COUNT, '0')}-${suffix}`;
}

/** Returns Unix time in milliseconds. */
export function getClockTime(clock: Clock): number {
  return parseInt(clock.slice(0, TIME_DIGIT_COUNT), 36);
}

/** Services record dates in their own time zones, so `date` counts as later only if it starts a full day after `clock`. */
export function isDateAfterClock(date: string | undefined, clock: Clock): boolean {
  return date !== undefined && Date.parse(date) - getClockTime(clock) > DAY_MS;
}

/** The latest time of any assertion in `entries`, or 0. */
export function getLatestClockTime({ entries }: Pick<PersonalData, 'entries'>): number {
  let latestClock = formatClock(0, '');
  for (const { assertions } of entries) {
    for (const { clock, reinstatedAt = clock } of assertions)
      if (reinstatedAt > latestClock) latestClock = reinstatedAt;
  }
  return getClockTime(latestClock);
}
