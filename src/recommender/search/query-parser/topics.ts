// Chooses the words of a request that are compared with the catalog's topics, and a topic for a request without keywords.
import { DEFAULT_SOFT_WEIGHT, isHardConstraint, type Constraint } from '../../../domain/constraints.ts';
import type { AttributeRole, ItemTable } from '../../../domain/items.ts';
import type { ParsedQuery } from '../../../domain/search.ts';
import type { KindSubset } from '../../kind-subset.ts';
import { getAttributeByName } from '../attributes.ts';
import { computeViolationMasks } from '../constraint-evaluation.ts';
import { getTerms } from '../keyword-index.ts';
import { matchTopics } from '../topic-matching.ts';
import type { ParsedCompany } from './company.ts';
import { createKeywordConstraint } from './keywords.ts';
import { findPersonConstraint } from './people.ts';
import { NEGATIONS } from './word-lists.ts';

const NEGATED_CLAUSE_PATTERN = RegExp(`\\b(?:${[...NEGATIONS, 'anything but'].join('|')})\\b[^,.;!?]*`, 'g');
/** Words that any request might have. No phrasing of a topic has them, so they only lower its similarity. */
const FILLER_PATTERN =
  /\b(?:(?:i|we)(?:'d| would)? (?:want|need|love|like)(?: to (?:see|watch|read))?|(?:i'm |i am )?(?:looking|in the mood) for|(?:give|show|recommend|suggest) me|recommend\w*|is there|are there|any good|something|please|pls|(?:an? )?(?:good )?(?:films?|movies?|series|shows?|tv|books?|novels?)(?: (?:about|where|in which))?)\b/g;
/** A topic becomes a wish if it has this relevance, and this many items that satisfy the hard constraints. */
const MIN_WISH_RELEVANCE = 0.55;
const MIN_WISH_ITEM_COUNT = 2;
/** A request for one label with such a role is left to the user's taste. */
const BROAD_ROLES: (AttributeRole | undefined)[] = ['genre', 'country', 'language'];

const isExclusion = (constraint: Constraint): boolean => 'exclude' in constraint && constraint.exclude === true;

const getRole = (items: ItemTable, { attribute }: Constraint): AttributeRole | undefined =>
  getAttributeByName(items, attribute)?.role;

/** Removes filler from the normalized `request`, and what it excludes, because an encoder ignores negation. */
function toTopicWording(request: string, constraints: Constraint[]): string {
  const text = request.replace(/\b(?:not|nothing) (?:too |very |that )?long\b/, 'short');
  const affirmativeText = constraints.some(isExclusion) ? text.replace(NEGATED_CLAUSE_PATTERN, ' ') : text;
  return affirmativeText
    .replace(FILLER_PATTERN, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^[ ,.;!?]+|[ ,.;!?]+$/g, '');
}

/**
 * Returns the wording that topics are compared with, or the empty string if only the keywords should be. A title or a
 * name would outweigh the keywords, unless its topic is also about them, as "Jim Carrey's serious roles" may be.
 */
export function selectTopicWording(
  items: ItemTable,
  { constraints, like, freeText }: ParsedQuery,
  request: string,
  { isIncidental, remainingText }: ParsedCompany,
): string {
  if (like || !items.topics) return '';
  const hasSubject = constraints.some(
    (constraint) =>
      isHardConstraint(constraint) && !isExclusion(constraint) && getRole(items, constraint) !== 'audience',
  );
  const wording = toTopicWording(isIncidental && hasSubject ? remainingText : request, constraints);
  if (!freeText || !findPersonConstraint(items, constraints)) return wording;
  const closestTopic = matchTopics(items, { text: wording }).at(0);
  return matchTopics(items, { text: freeText }).some(({ name }) => name === closestTopic?.name) ? wording : '';
}

/**
 * Adds the closest topic to `wording` as a wish, if `parsedQuery` has no keywords, title or franchise.
 * `simplifiedText` is the request without its viewers and idioms, or undefined if its constraints express all of it.
 */
export function addTopic(
  { items, mask }: KindSubset,
  parsedQuery: ParsedQuery,
  wording: string,
  simplifiedText: string | undefined,
): ParsedQuery {
  const { constraints } = parsedQuery;
  const included = constraints.filter((constraint) => !isExclusion(constraint) && constraint.kind !== 'range');
  const isBroad =
    (simplifiedText === undefined || (included.length === 1 && constraints.some(isExclusion))) &&
    included.length <= 1 &&
    included.every((constraint) => isHardConstraint(constraint) && BROAD_ROLES.includes(getRole(items, constraint)));
  const isSpecific = included.some(
    (constraint) => constraint.kind === 'text' || getRole(items, constraint) === 'series',
  );
  if (!wording || isBroad || isSpecific) return parsedQuery;

  const subject = toTopicWording(simplifiedText ?? '', constraints);
  const keywords = { text: getTerms(subject).size > 0 ? subject : wording, request: wording };
  const matches = matchTopics(items, keywords, MIN_WISH_RELEVANCE);
  const violationMasks = computeViolationMasks(items, constraints);
  const isCandidate = (item: number): boolean => mask[item] === 1 && violationMasks[item] === 0;
  const topic = matches.find((match) => match.items.filter(isCandidate).length >= MIN_WISH_ITEM_COUNT);
  if (!topic) return parsedQuery;
  const topicConstraint = { ...createKeywordConstraint([topic.name]), request: wording, weight: DEFAULT_SOFT_WEIGHT };
  return { ...parsedQuery, constraints: [...constraints, topicConstraint] };
}
