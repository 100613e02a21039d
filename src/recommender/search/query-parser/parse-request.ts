// Parses a request to Find, which may choose the kind, and may have keywords and a topic besides its constraints.
import { getCatalogKinds, type Catalog } from '../../../domain/catalog.ts';
import { getItemKind } from '../../../domain/items.ts';
import { getKindVocabulary } from '../../../domain/kinds.ts';
import type { ParsedQuery } from '../../../domain/search.ts';
import { getKindSubset, type KindSubset } from '../../kind-subset.ts';
import { addKeywords } from './keywords.ts';
import { countPersonItems, findNamedKind } from './kinds.ts';
import { assertQueryLength, isExpression, parseQuery, simplifyRequest, type ParseContext } from './parse-query.ts';
import { normalizeRequest } from './spelling.ts';
import { createStyleQuery, removeOtherPersonPhrases } from './style.ts';
import { addTopic, selectTopicWording } from './topics.ts';

/** A person belongs to a kind in which they have this many items. */
const MIN_PERSON_ITEM_COUNT = 2;

/** Parses `text` against the attributes of `kind`. */
export function parseForKind(catalog: Catalog, kind: string, text: string, context: ParseContext): ParsedQuery {
  const info = { ...catalog.info, vocabulary: getKindVocabulary(catalog.info, kind) };
  return parseQuery({ info, items: getKindSubset(catalog, kind).items }, text, context);
}

/** Parses `text` for the kind that it names, or that has the person whom it names, or else for `currentKind`. */
function parseWithKind(catalog: Catalog, currentKind: string, text: string, context: ParseContext): ParsedQuery {
  const currentQuery = parseForKind(catalog, currentKind, text, context);
  const parseFor = (kind: string, kindContext = context): ParsedQuery =>
    kind === currentKind && kindContext === context
      ? currentQuery
      : { ...parseForKind(catalog, kind, text, kindContext), ...(kind !== currentKind && { kind }) };
  const namedKind =
    findNamedKind(catalog.info, text, currentQuery) ??
    findNamedKind(catalog.info, simplifyRequest(catalog.items, text).remainingText, currentQuery);
  const { like } = currentQuery;
  if (like && !namedKind) return parseFor(getItemKind(catalog, catalog.items.ids.indexOf(like.id)));
  if (namedKind) {
    // "Books like Gone Girl" means the novel, although the film is better known.
    const { mask } = getKindSubset(catalog, namedKind);
    const popularity = like && context.popularity?.map((value, item) => value + mask[item]);
    return parseFor(namedKind, popularity ? { ...context, popularity } : context);
  }
  // A novelist's name asks for books, also while films are selected.
  for (const kind of new Set([currentKind, ...getCatalogKinds(catalog.info)])) {
    const parsedQuery = parseFor(kind);
    if (countPersonItems(getKindSubset(catalog, kind), parsedQuery) >= MIN_PERSON_ITEM_COUNT) return parsedQuery;
  }
  return currentQuery;
}

export function parseRequest(catalog: Catalog, currentKind: string, text: string, context: ParseContext): ParsedQuery {
  assertQueryLength(text);
  if (isExpression(text)) return parseForKind(catalog, currentKind, text, context);
  const request = normalizeRequest(text);
  const getSubset = ({ kind = currentKind }: ParsedQuery): KindSubset => getKindSubset(catalog, kind);

  const personText = removeOtherPersonPhrases(request);
  if (personText !== request && context.popularity) {
    const personQuery = parseWithKind(catalog, currentKind, personText, { synonyms: context.synonyms });
    const styleQuery = createStyleQuery(getSubset(personQuery), personQuery, context.popularity);
    if (styleQuery) return styleQuery;
  }

  const fullQuery = parseWithKind(catalog, currentKind, request, context);
  const subset = getSubset(fullQuery);
  // A series' runtime is an episode's, so "short" without an amount is left to the topics.
  const isLengthVague =
    (fullQuery.kind ?? currentKind) === 'series' && subset.items.topics && !/minute|\bmins?\b|hour/.test(request);
  const constraints = fullQuery.constraints.filter(({ attribute }) => !(isLengthVague && attribute === 'runtime'));
  const parsedQuery = { ...fullQuery, constraints };
  const simplified = simplifyRequest(catalog.items, request);
  const isRewritten =
    constraints.length < fullQuery.constraints.length ||
    (simplified.remainingText !== request && !(simplified.isIncidental && constraints.length === 1));
  const wording = selectTopicWording(subset.items, parsedQuery, request, simplified);
  const keywordQuery = addKeywords(subset, parsedQuery, request, wording);
  return addTopic(subset, keywordQuery, wording, isRewritten ? simplified.remainingText : undefined);
}
