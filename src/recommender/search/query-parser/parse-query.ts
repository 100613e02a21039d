import type { Catalog } from '../../../domain/catalog.ts';
import type { Constraint } from '../../../domain/constraints.ts';
import type { ItemTable } from '../../../domain/items.ts';
import type { ParsedQuery, Synonym } from '../../../domain/search.ts';
import { InputError } from '../../../util/errors.ts';
import { normalizeText } from '../../../util/text.ts';
import { getAttributeByName } from '../attributes.ts';
import { filterApplicableConstraints } from '../constraint-evaluation.ts';
import { parseCritiquePhrase } from '../critique-expression.ts';
import type { CritiqueContext } from '../critiques.ts';
import { parseConstraint } from '../expression.ts';
import { parseCompany, type ParsedCompany } from './company.ts';
import { parseTokens } from './grammar.ts';
import { rewriteIdioms } from './idioms.ts';
import { getKindNouns } from './kinds.ts';
import { parseLabelPhrase } from './labels.ts';
import { parseLocationPhrase } from './locations.ts';
import { normalizeNumbers } from './number-words.ts';
import { parsePersonName, parseSingleName } from './people.ts';
import { parseAlternativeAmounts, parseRangePhrase } from './ranges.ts';
import { normalizeRequest } from './spelling.ts';
import { isContentWord, type Token } from './tokens.ts';
import { parseAnchor, parseEnjoyedTitle, parseTitlePhrase } from './titles.ts';
import { COMPOUND_PATTERN, NEGATIONS, STOP_WORDS } from './word-lists.ts';

const MAX_QUERY_LENGTH = 300;
const MAX_PHRASE_WORDS = 9;

type CatalogItems = Pick<Catalog, 'info' | 'items'>;

/** The current search, which the parsed text extends. */
export interface ParseContext extends Partial<CritiqueContext> {
  synonyms: Synonym[];
  /** Breaks ties between items with the same title. If undefined, "like …" is not parsed as an anchor. */
  popularity?: Float32Array;
}

/** Parses the whole `phrase`. A number result is a radius in km around the device's location. */
function parsePhrase(
  items: ItemTable,
  phrase: string,
  { synonyms, anchor, center }: ParseContext,
): Constraint[] | number | undefined {
  const synonymConstraints = synonyms
    .filter(({ words }) => words.includes(phrase))
    .map(({ constraints }) => filterApplicableConstraints(items, constraints))
    .find((requirements) => requirements.length > 0);
  if (synonymConstraints || phrase.split(' ').every((word) => STOP_WORDS.has(word) || NEGATIONS.has(word)))
    return synonymConstraints;
  const numericPhrase = normalizeNumbers(phrase);
  const parsed =
    (anchor === undefined ? undefined : parseCritiquePhrase(items, { anchor, center }, phrase)) ??
    parseLocationPhrase(items, phrase, center) ??
    parseLocationPhrase(items, numericPhrase, center) ??
    parseRangePhrase(items, numericPhrase) ??
    parseAlternativeAmounts(items, numericPhrase) ??
    parseLabelPhrase(items, phrase) ??
    parsePersonName(items, phrase);
  return typeof parsed === 'object' ? [parsed].flat() : parsed;
}

/** Nouns for the items themselves, which add no constraint: "films", or "laptop" in a table of laptops. */
function getItemNouns({ info }: CatalogItems, synonyms: Synonym[]): Set<string> {
  const tableNameWords = info.kind.startsWith('table:') ? normalizeText(info.name).split(' ') : [];
  const unconstrainedSynonyms = synonyms
    .filter(({ constraints }) => constraints.length === 0)
    .flatMap(({ words }) => words);
  const nouns = [info.vocabulary.item, ...tableNameWords, ...unconstrainedSynonyms].map((noun) =>
    noun.replace(/s$/, ''),
  );
  return new Set([...getKindNouns(info.vocabulary), ...nouns.flatMap((noun) => [noun, `${noun}s`])]);
}

function isInCompound(words: string[], index: number): boolean {
  return [index - 1, index].some((start) => COMPOUND_PATTERN.test(`${words[start]} ${words[start + 1]}`));
}

/** Splits `text` greedily, by the longest phrase of the catalog at each word. A phrase contains no comma. */
function tokenize(catalog: CatalogItems, text: string, context: ParseContext): Token[] {
  const words = text
    .replace(/[,.;!?]+(?=\s|$)|,(?!\d)/g, ' , ')
    .split(' ')
    .filter(Boolean);
  const nouns = getItemNouns(catalog, context.synonyms);
  const tokens: Token[] = [];
  for (let index = 0; index < words.length; index++) {
    const isItemNoun = nouns.has(words[index]);
    let token: Token = { text: words[index], isItemNoun };
    for (let length = Math.min(MAX_PHRASE_WORDS, words.length - index); length > +isItemNoun; length--) {
      const phraseWords = words.slice(index, index + length);
      const phrase = phraseWords.join(' ');
      const isExcluded = phraseWords.includes(',') || (length === 1 && isInCompound(words, index));
      const parsed = isExcluded ? undefined : parsePhrase(catalog.items, phrase, context);
      if (parsed === undefined) continue;
      token =
        typeof parsed === 'number' ? { text: phrase, deviceRadiusKm: parsed } : { text: phrase, constraints: parsed };
      index += length - 1;
      break;
    }
    tokens.push(token);
  }
  return tokens;
}

function parsePlainWords(catalog: CatalogItems, text: string, context: ParseContext): ParsedQuery {
  const tokens = tokenize(catalog, text, context).map((token, index, allTokens) => {
    // Next to another unknown word, a surname is more often part of a phrase or of an unknown name.
    const isIsolated =
      !isContentWord(allTokens[index - 1]) && (token.text.endsWith("'s") || !isContentWord(allTokens[index + 1]));
    const constraint = isContentWord(token) && isIsolated && parseSingleName(catalog.items, token.text);
    return constraint ? { ...token, constraints: [constraint] } : token;
  });
  return parseTokens(catalog.items, tokens);
}

/** Idioms and viewers are rewritten to moods and audiences, so they apply only where the items have those. */
export function simplifyRequest(items: ItemTable, text: string): ParsedCompany {
  if (!items.attributes.some(({ role }) => role === 'mood'))
    return { constraints: [], defaultConstraints: [], remainingText: text };
  const company = parseCompany(text.replace(/[.;!?]+(?=\s|$)/g, ','));
  return { ...company, remainingText: rewriteIdioms(company.remainingText) };
}

function parseWords(catalog: CatalogItems, text: string, context: ParseContext): ParsedQuery {
  const company = simplifyRequest(catalog.items, text);
  const parsedQuery = parsePlainWords(catalog, company.remainingText, context);
  const isEmpty = !parsedQuery.freeText && parsedQuery.constraints.every((constraint) => 'exclude' in constraint);
  const companyConstraints = [
    ...company.constraints,
    ...(isEmpty && context.anchor === undefined ? company.defaultConstraints : []),
  ];
  const constraints = [...parsedQuery.constraints, ...filterApplicableConstraints(catalog.items, companyConstraints)];
  return {
    ...parsedQuery,
    constraints: [...new Map(constraints.map((constraint) => [JSON.stringify(constraint), constraint])).values()],
  };
}

export function assertQueryLength({ length }: string): void {
  if (length > MAX_QUERY_LENGTH)
    throw new InputError(`That is too long: say it in up to ${MAX_QUERY_LENGTH} characters.`);
}

export function isExpression(input: string): boolean {
  return /[=<>~]/.test(input);
}

/**
 * Parses `input`: semicolon-separated expressions, or natural language such as "short and funny from the nineties".
 * Words are matched only against the catalog's names and values and the synonyms.
 */
export function parseQuery(catalog: CatalogItems, input: string, context: ParseContext): ParsedQuery {
  const { items } = catalog;
  assertQueryLength(input);
  if (isExpression(input)) {
    const parts = input.split(';').filter((part) => part.trim());
    return { constraints: parts.map((part) => parseConstraint(items, part)), unrecognizedWords: [] };
  }
  const text = normalizeRequest(input);
  const isLabel = (phrase: string): boolean =>
    STOP_WORDS.has(phrase) ||
    [parsePhrase(items, phrase, context)]
      .flat()
      .some((parsed) => typeof parsed === 'object' && getAttributeByName(items, parsed.attribute)?.role !== 'series');
  const { popularity } = context;
  const anchorMatch =
    popularity && (parseAnchor(items, text, popularity) ?? parseEnjoyedTitle(items, text, popularity, isLabel));
  if (anchorMatch) {
    const { anchor, remainingText } = anchorMatch;
    return {
      ...parseWords(catalog, remainingText, { ...context, anchor }),
      like: { id: items.ids[anchor], title: items.titles[anchor] },
    };
  }
  const parsedQuery = parseWords(catalog, text, context);
  const isIncomplete =
    parsedQuery.unrecognizedWords.length > 0 || (parsedQuery.constraints.length === 0 && !parsedQuery.deviceRadiusKm);
  const titleConstraint = isIncomplete && parseTitlePhrase(items, text);
  return titleConstraint ? { constraints: [titleConstraint], unrecognizedWords: [] } : parsedQuery;
}
