import type { Constraint } from '../../../domain/constraints.ts';
import { NEGATIONS, SOFT_MARKERS, STOP_WORDS } from './word-lists.ts';

export interface Token {
  text: string;
  /** Set for a phrase of the catalog. */
  constraints?: Constraint[];
  deviceRadiusKm?: number;
  /** A noun for the items themselves, such as "films". */
  isItemNoun?: boolean;
}

export type Phrase = Token & { constraints: Constraint[] };

export function isPhrase(token?: Token): token is Phrase {
  return token?.constraints !== undefined;
}

export function isFunctionWord(word: string): boolean {
  return NEGATIONS.has(word) || SOFT_MARKERS.has(word) || STOP_WORDS.has(word);
}

/** Whether `token` is a word that is neither a function word nor known to the catalog. */
export function isContentWord(token?: Token): boolean {
  return (
    !!token &&
    !isPhrase(token) &&
    !token.isItemNoun &&
    token.deviceRadiusKm === undefined &&
    !isFunctionWord(token.text)
  );
}
