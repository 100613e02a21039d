import { greatest } from 'd3-array';
import { DEFAULT_SOFT_WEIGHT } from '../../../domain/constraints.ts';
import { getLabels, type LabelAttribute } from '../../../domain/items.ts';
import type { ParsedQuery } from '../../../domain/search.ts';
import { normalizeText } from '../../../util/text.ts';
import type { KindSubset } from '../../kind-subset.ts';
import { getAttributeByName } from '../attributes.ts';
import { filterItems, getAllItemIndices } from '../constraint-evaluation.ts';
import { createKeywordConstraint } from './keywords.ts';
import { findPersonConstraint } from './people.ts';

/** Asks for work like a person's and not theirs: "not by him", "I've seen all of hers", "by someone else". */
const OTHER_PERSON_PATTERN =
  /(?:\b(?:but|that|which) )?(?:\b(?:not|isn't|aren't|wasn't)(?: \w+)?? (?:by |from |with )?(?:him|her|them|his|hers|theirs)(?=$|[,.;!?])|\b(?:i've |i have )?(?:already )?(?:seen|read|watched) (?:all|everything|every)\b|\b(?:by )?(?:someone|somebody|who) else\b|\b(?:by )?(?:other|another|a different) (?:director|author|writer|actor)s?\b)/g;

export const removeOtherPersonPhrases = (request: string): string => request.replace(OTHER_PERSON_PATTERN, ' ');

/**
 * Converts a query for a person's items to one for similar items by others, with their most popular item as the anchor.
 * Returns undefined if `parsedQuery` requires no person with an item in `subset`.
 */
export function createStyleQuery(
  { items, mask }: KindSubset,
  parsedQuery: ParsedQuery,
  popularity: ArrayLike<number>,
): ParsedQuery | undefined {
  const person = findPersonConstraint(items, parsedQuery.constraints);
  const personItems = person && filterItems(items, person, getAllItemIndices(items)).filter((item) => mask[item]);
  const anchor = personItems && greatest(personItems, (item) => popularity[item]);
  // In "Keanu Reeves, but I've seen all the John Wicks", the franchise is what is excluded.
  const hasFranchise = parsedQuery.constraints.some(
    ({ attribute }) => getAttributeByName(items, attribute)?.role === 'series',
  );
  if (!person || anchor === undefined || hasFranchise) return undefined;
  const anchorNames = getLabels(getAttributeByName(items, person.attribute) as LabelAttribute, anchor);
  const name =
    person.kind === 'labels'
      ? person.labels[0]
      : (anchorNames.find((label) => normalizeText(label).includes(person.text)) ?? person.text);
  return {
    constraints: [
      ...parsedQuery.constraints.map((constraint) =>
        constraint === person ? { ...person, exclude: true } : constraint,
      ),
      { ...createKeywordConstraint(['in the style of', name]), weight: DEFAULT_SOFT_WEIGHT },
    ],
    like: { id: items.ids[anchor], title: items.titles[anchor] },
    kind: parsedQuery.kind,
    unrecognizedWords: [],
  };
}
