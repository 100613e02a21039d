import { memoizeOnce } from '../../util/memoize.ts';
import { normalizeText } from '../../util/text.ts';

/** If two locales use one name for different months, the earlier locale has precedence. */
const LOCALES = 'en de fr es it pt nl sv da nb pl cs ro hu tr ru uk el fi id'.split(' ');

const splitWords = (text: string): string[] => normalizeText(text).match(/\p{L}{3,}/gu) ?? [];

/** Includes the abbreviated and the inflected names, and the first three letters of each. */
const getMonthByName = memoizeOnce(() => {
  const entries = LOCALES.flatMap((locale) =>
    (['long', 'short'] as const).flatMap((month) =>
      (['numeric', undefined] as const).flatMap((day) => {
        const format = new Intl.DateTimeFormat(locale, { month, day, timeZone: 'UTC' });
        return Array.from({ length: 12 }, (_, index) =>
          splitWords(format.format(Date.UTC(2000, index))).map((name) => [name, index + 1] as const),
        ).flat();
      }),
    ),
  );
  const prefixEntries = entries.map(([name, month]) => [name.slice(0, 3), month] as const);
  return new Map([...entries, ...prefixEntries].reverse());
});

/** Returns the 1-based number of the last month name in `text`: a weekday before it, such as "mar.", can look like one. */
export function findMonth(text: string): number | undefined {
  return splitWords(text)
    .map((word) => getMonthByName().get(word))
    .findLast(Boolean);
}
