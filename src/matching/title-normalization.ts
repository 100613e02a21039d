import { getTitleKey, tokenizeTitle } from '../util/text.ts';

const ARTICLES = ['the', 'a', 'an'];
const STOP_WORDS = new Set([
  ...ARTICLES,
  'and',
  'of',
  'in',
  'on',
  'to',
  'for',
  'is',
  'part',
  'vol',
  'la',
  'le',
  'el',
  'de',
]);
const OUTER_ARTICLE_PATTERN = /^(?:the|an?) |, (?:the|an?)$/i;
const OPTIONAL_TOKEN_PATTERN =
  / (?:(?:part|pt\.?|vol\.?|volume|no\.|number) (?:([ivx])\b|(?=\d|[ivx]+\b|one\b|two\b|three\b))|(?:in )?3-?d$|(?<=: )the movie$)/gi;
/** After "Part", these letters are Roman numerals. */
const SINGLE_LETTER_NUMERALS: Record<string, string> = { i: '1', v: '5', x: '10' };
/** At the end of a title, as in "Mulholland Dr." and "Sunset Blvd.", these abbreviate a street type. */
const STREET_TYPES: Record<string, string> = {
  ave: 'avenue',
  blvd: 'boulevard',
  dr: 'drive',
  rd: 'road',
  st: 'street',
};
const STREET_TYPE_PATTERN = / (ave|blvd|dr|rd|st)\.?$/i;
const EDITION_PATTERN =
  /(?:: | [-–—] | [([]|, )(?:[^:([]{0,40}\b(?:edition|classics|unabridged|annotated|illustrated|tie-in)|a novel)[)\]]?$/i;
const SUBTITLE_SEPARATOR = /: | [-–—] | \(/;

let lastKey = { title: '', key: '' };

/**
 * A title key without the tokens that vary between services: the article, a trailing "3D" or "The Movie", and the "Part" of "Part 2".
 */
export function getLooseTitleKey(title: string): string {
  // Matching one entry asks for the key of the same title many times in a row.
  if (title !== lastKey.title) lastKey = { title, key: computeLooseTitleKey(title) };
  return lastKey.key;
}

function computeLooseTitleKey(title: string): string {
  const withoutArticle = title
    .replace(OUTER_ARTICLE_PATTERN, '')
    .replace(STREET_TYPE_PATTERN, (_, word: string) => ` ${STREET_TYPES[word.toLowerCase()]}`);
  return getTitleKey(
    withoutArticle.replace(
      OPTIONAL_TOKEN_PATTERN,
      (_, numeral?: string) => ` ${SINGLE_LETTER_NUMERALS[numeral?.toLowerCase() ?? ''] ?? ''}`,
    ),
  );
}

/** The volumes from `first` to `last`, inclusive, of the series `name`. */
export interface SeriesRange {
  name: string;
  first: number;
  last: number;
}

/** Parses a suffix such as "(Discworld, #4)" or "(Foundation #1-3)". Of several series, it returns the last. */
export function parseSeriesSuffix(title: string): SeriesRange | undefined {
  const [, name, first, last = first] =
    /[(;] ?([^();#]+?),? ?# ?(\d+(?:\.\d+)?)(?: ?[-–] ?(\d+))?[^();]*\)$/.exec(title) ?? [];
  return name ? { name, first: Number(first), last: Number(last) } : undefined;
}

/** Removes a series suffix such as "(Discworld, #4)" from `title`. */
export function stripSeries(title: string): string {
  return title.replace(/(?<=\S) *\([^()#]*(?:#|\bbook \d)[^()]*\)$/i, '');
}

/** Removes a film's possessory credit, as in "Guy Ritchie's The Covenant", and a trailing parenthesis of three words or more. */
export function stripTitleAffixes(title: string): string {
  return title.replace(/^\p{Lu}\S* \p{Lu}\S*['’]s? (?=The )/u, '').replace(/(?<=\S) \((?:[^() ]+ ){2,}[^() ]+\)$/, '');
}

/** Removes a book's series suffix, and an edition such as ": 50th Anniversary Edition" or "(Penguin Classics)". */
export function stripEdition(title: string): string {
  return stripSeries(title).replace(EDITION_PATTERN, '');
}

/** Whether `subtitle` describes a book, as "A Brief History of Humankind" does, and does not name a sequel. */
export function isDescriptiveSubtitle(subtitle: string): boolean {
  return /^(?:an?|how|why|what|or)\b/i.test(subtitle) || tokenizeTitle(subtitle).length > 5;
}

/** Splits `title` at each subtitle separator: a colon, dash or parenthesis. */
export function splitTitle(title: string): string[] {
  return title.split(SUBTITLE_SEPARATOR);
}

export function hasSubtitle(title: string): boolean {
  return SUBTITLE_SEPARATOR.test(title);
}

/** Returns the distinct words of `title` without stop words, or all words if all are stop words. */
export function getSignificantWords(title: string): string[] {
  const words = tokenizeTitle(title);
  const significantWords = words.filter((word) => !STOP_WORDS.has(word));
  return [...new Set(significantWords.length > 0 ? significantWords : words)];
}

/** Dice coefficient of the word lists `first` and `second`, from 0 to 1. */
export function computeWordOverlap(first: readonly string[], second: readonly string[]): number {
  const sharedCount = first.filter((word) => second.includes(word)).length;
  return (2 * sharedCount) / (first.length + second.length || 1);
}

/** Whether `subtitle` identifies an installment, as "Part 2" and "Vol. I" do. */
export function isInstallment(subtitle: string): boolean {
  const words = tokenizeTitle(subtitle);
  return words.length <= 2 && words.some((word) => /^(\d+|part|vol|chapter|episode)$/.test(word));
}
