import { sum } from 'd3-array';
import { getCatalogKinds, type CatalogInfo, type Vocabulary } from '../../../domain/catalog.ts';
import { getKindVocabulary } from '../../../domain/kinds.ts';
import type { ParsedQuery } from '../../../domain/search.ts';
import { normalizeText } from '../../../util/text.ts';
import type { KindSubset } from '../../kind-subset.ts';
import { getMatchMask } from '../constraint-evaluation.ts';
import { splitWords } from '../keyword-index.ts';
import { findPersonConstraint } from './people.ts';

const ALIASES_BY_NOUN = new Map([
  ['film', ['movie', 'movies']],
  ['series', ['tv', 'show', 'shows', 'miniseries']],
  ['book', ['novel', 'novels', 'audiobook', 'audiobooks', 'novella', 'literature']],
]);

export function getKindNouns({ item, items }: Vocabulary): string[] {
  return [item, items, ...(ALIASES_BY_NOUN.get(item) ?? [])];
}

/** Contexts in which a kind's noun is not what is asked for: a verb, a compound, a source or a device. */
const OTHER_SENSE_PATTERN =
  /\bshow (?:me|us|him|her|them|some)\b|\b(?:to|i|can|should|could) show\b|\bshows? (?:up|off)\b|\b(?:series|books?|shows?) (?:of|adaptations?)\b|\b(?:comic|talk|game|quiz|world|by the|oled|4k|big|new|on|on the|my|our) (?:books?|shows?|series|tv)(?<!new (?:books?|shows?|series))\b|\bbook club (?!(?:pick|read|book|novel|choice)s?\b)|\b(?:from|on|into|than|writes?|writing|reads|finds|steals|publishes|hosts|makes|making|loves?|likes?|loved|liked) (?:an? |the |his |her |their )(?:\S+ )?\S+/g;
/** A plot clause runs to the end of its clause. */
const PLOT_CLAUSE_PATTERN = /\b(?:about|where|who|whose|based|involving)\b(?! (?:do|should|to|can) )[^,.;!?]*/g;
const NEGATED_NOUN_PATTERN = /\b(?:not|no) (?:an? )?\S+/g;
/** Words that imply a kind's noun where the request has none. */
const IMPLIED_NOUNS: [RegExp, string][] = [
  [/\b(?:to|i|we|can|beach|holiday|summer|light|quick|good|easy) reads?\b|\bread aloud\b|\bmy book club\b/, 'book'],
  [/\b(?:binge\S*|episodes|box ?sets?)\b/, 'series'],
];

/**
 * Returns the first kind that `text` asks for. A noun in a plot ("a man writes a book"), a title or a label ("the jungle
 * book") names no kind.
 */
export function findNamedKind(info: CatalogInfo, text: string, { constraints, like }: ParsedQuery): string | undefined {
  const names = constraints.flatMap((constraint) =>
    constraint.kind === 'text' ? constraint.text : constraint.kind === 'labels' ? constraint.labels : [],
  );
  const nameWords = splitWords(normalizeText([like?.title, ...names].join(' ')));
  const requestText = normalizeText(text).replace(PLOT_CLAUSE_PATTERN, ' ').replace(NEGATED_NOUN_PATTERN, ' ');
  const nouns = [
    text,
    ...splitWords(requestText.replace(OTHER_SENSE_PATTERN, ' ')).filter((word) => !nameWords.includes(word)),
    ...IMPLIED_NOUNS.flatMap(([pattern, noun]) => (pattern.test(requestText) ? noun : [])),
  ];
  const findKind = (noun: string): string | undefined =>
    getCatalogKinds(info).find((kind) => getKindNouns(getKindVocabulary(info, kind)).includes(noun));
  return nouns.map(findKind).find(Boolean);
}

/** Counts the items of the person whom `parsedQuery` requires, or returns 0 if it names nobody. */
export function countPersonItems({ items, mask }: KindSubset, { constraints, freeText }: ParsedQuery): number {
  const personConstraint = findPersonConstraint(items, constraints);
  // Beside other words, part of a name may be part of someone else's: "by jane" in "by jane austen".
  const isCertain = personConstraint && (personConstraint.kind === 'labels' || !freeText);
  return isCertain ? sum(getMatchMask(items, personConstraint), (isMatch, item) => isMatch * mask[item]) : 0;
}
