import { distance as computeEditDistance } from 'fastest-levenshtein';
import { tokenizeTitle } from '../util/text.ts';

/** Shorter names that differ by one letter, such as "Lee" and "Lea", usually belong to different people. */
const MIN_FUZZY_NAME_LENGTH = 6;
const MIN_LENGTH_FOR_TWO_EDITS = 9;

/** Returns the tokens of `name` with the surname last, also for the form "Pratchett, Terry". */
function tokenizeName(name: string): string[] {
  return tokenizeTitle(
    name
      .replace(/,? (?:jr|sr)\.?$/i, '')
      .split(',')
      .reverse()
      .join(' '),
  );
}

/** Tolerates transliteration variants, such as "tarkovsky" and "tarkovskij". */
function isSameToken(first: string, second: string): boolean {
  const length = Math.min(first.length, second.length);
  if (first === second || length < MIN_FUZZY_NAME_LENGTH) return first === second;
  return computeEditDistance(first, second) <= (length < MIN_LENGTH_FOR_TWO_EDITS ? 1 : 2);
}

/** Whether the surname of either name occurs anywhere in the other, as in "Miyazaki Hayao" or "Coen Brothers". */
export function hasSameSurname(first: string, second: string): boolean {
  const [firstTokens, secondTokens] = [first, second].map(tokenizeName);
  const containsSurname = (tokens: string[], other: string[]): boolean =>
    other.length > 0 && tokens.some((token) => isSameToken(token, other[other.length - 1]));
  return containsSurname(firstTokens, secondTokens) || containsSurname(secondTokens, firstTokens);
}

/**
 * Returns the first initial and the surname, without the letters that vary most between transliterations. It is equal
 * for "Tolstoy, Leo" and "León Tolstói".
 */
export function getCreatorKey(name: string): string {
  const tokens = tokenizeName(name);
  const surname = tokens.at(-1) ?? '';
  const surnameKey = surname.length < MIN_FUZZY_NAME_LENGTH ? surname : surname.replace(/[ijy]/g, '');
  return tokens.length > 1 ? `${tokens[0][0]} ${surnameKey}` : surnameKey;
}

/** Names in different scripts cannot be compared. */
export function isLatinName(name: string): boolean {
  return /\p{Script=Latin}/u.test(name);
}
