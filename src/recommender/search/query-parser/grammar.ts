/**
 * The grammar of a request, over tokens that are phrases of the catalog, commas or other words:
 *
 *     request = { negation | softMarker | list | word }
 *     list    = phrase { ( "," | "or" | "nor" | "and" ) phrase }
 *
 * A negation or soft marker applies to the next list. A phrase or negation that describes a plot is a word.
 */
import { DEFAULT_SOFT_WEIGHT, type Constraint } from '../../../domain/constraints.ts';
import type { ItemTable } from '../../../domain/items.ts';
import { negateConstraint } from '../../../domain/negate-constraint.ts';
import type { ParsedQuery } from '../../../domain/search.ts';
import { getAttributeByName } from '../attributes.ts';
import { uniteConstraints } from './disjunction.ts';
import { parseLabelPhrase } from './labels.ts';
import { PlotContext } from './plot-context.ts';
import { isContentWord, isFunctionWord, isPhrase, type Phrase, type Token } from './tokens.ts';
import { GENERIC_NOUNS, NEGATIONS, SOFT_MARKERS } from './word-lists.ts';

const DISJUNCTIONS = new Set(['or', 'nor']);
/** Words that may follow a conjunction within a list: "no horror or any war". */
const LIST_FILLERS = new Set(['a', 'an', 'the', 'any', 'from', 'in']);
/** "But" negates after these words: "anything but horror". */
const UNIVERSAL_QUANTIFIERS = new Set(['anything', 'everything', 'any', 'all', 'whatever']);

/**
 * Parses the list that starts with the phrase at `start`. "Or" joins any phrases. "And" joins only negated labels of
 * one attribute, and a comma joins values of one attribute only if a conjunction closes the list.
 */
function parseList(
  items: ItemTable,
  tokens: Token[],
  start: number,
  isNegated: boolean,
): { phrases: Phrase[]; end: number } {
  const phrases = [tokens[start] as Phrase];
  const { attribute } = phrases[0].constraints[0];
  let list = { phrases: [...phrases], end: start + 1 };
  for (let index = start + 1; ; index++) {
    while (tokens[index]?.isItemNoun) index++;
    const hasComma = tokens[index]?.text === ',';
    if (hasComma) index++;
    const isDisjunction = DISJUNCTIONS.has(tokens[index]?.text);
    const hasConjunction = isDisjunction || (isNegated && tokens[index]?.text === 'and');
    if (hasConjunction) index++;
    while (isDisjunction && LIST_FILLERS.has(tokens[index]?.text)) index++;
    const next = tokens[index];
    if (!(hasComma || hasConjunction) || !isPhrase(next)) return list;
    // A synonym is excluded, so that "not scary and funny" requires comedy.
    const nextAttribute = (isNegated ? parseLabelPhrase(items, next.text) : next.constraints[0])?.attribute;
    if (!isDisjunction && nextAttribute !== attribute) return list;
    phrases.push(next);
    if (hasConjunction) list = { phrases: [...phrases], end: index + 1 };
  }
}

/** Returns an empty array if constraints cannot express the list. */
function resolveList(items: ItemTable, phrases: Phrase[], isNegated: boolean): Constraint[] {
  const constraints = phrases.flatMap((phrase) => phrase.constraints);
  const hasCompoundPhrase = constraints.length > phrases.length;
  if (isNegated)
    return hasCompoundPhrase ? [] : constraints.flatMap((constraint) => negateConstraint(constraint) ?? []);
  if (phrases.length === 1) return constraints;
  // Alternatives of different attributes become soft constraints, which rank first the items that satisfy any.
  return (
    (hasCompoundPhrase ? undefined : uniteConstraints(items, constraints)) ??
    constraints.map((constraint) => ({ ...constraint, weight: DEFAULT_SOFT_WEIGHT }))
  );
}

/** Merges two values of a category, or two excluded labels, into one constraint. */
function addConstraint(items: ItemTable, constraints: Constraint[], added: Constraint): void {
  const index = constraints.findLastIndex(({ attribute }) => attribute === added.attribute);
  const previous = constraints[index];
  if (
    previous?.kind === 'labels' &&
    added.kind === 'labels' &&
    previous.weight === added.weight &&
    !previous.exclude === !added.exclude &&
    (added.exclude || getAttributeByName(items, added.attribute)?.type === 'category')
  ) {
    constraints[index] = { ...previous, labels: [...new Set([...previous.labels, ...added.labels])] };
  } else constraints.push(added);
}

/** Joins the tokens at `indices`, with the words between two of them if those belong to no constraint or negation. */
function joinFreeText(tokens: Token[], indices: number[], plotContext: PlotContext): string {
  const isConnective = (token: Token, index: number): boolean =>
    token.isItemNoun ||
    (isFunctionWord(token.text) && (!NEGATIONS.has(token.text) || plotContext.isPlotNegation(index)));
  const parts = indices.map((index, position) => {
    const gapStart = (indices[position - 1] ?? index - 1) + 1;
    const gap = tokens.slice(gapStart, index);
    const isContinuous = gap.every((token, offset) => isConnective(token, gapStart + offset));
    return [...(isContinuous ? gap.map(({ text }) => text) : [',']), tokens[index].text].join(' ');
  });
  return parts.join(' ').replaceAll(' ,', ',');
}

export function parseTokens(items: ItemTable, tokens: Token[]): ParsedQuery {
  const parsedQuery: ParsedQuery = { constraints: [], unrecognizedWords: [] };
  let [isNegated, isSoft] = [false, false];
  const plotContext = new PlotContext(items, tokens);
  const freeTextIndices: number[] = [];
  const addUnrecognized = ({ text }: Token): number =>
    parsedQuery.unrecognizedWords.push(isNegated ? `not ${text}` : text);

  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (!isNegated && (isPhrase(token) ? plotContext.isFreeText(index) : isContentWord(token))) {
      addUnrecognized(token);
      freeTextIndices.push(index);
      if (isPhrase(token) && (plotContext.isWorkMood(index) || plotContext.suggestsOrigin(index)))
        parsedQuery.constraints.push({ ...token.constraints[0], weight: DEFAULT_SOFT_WEIGHT });
    } else if (isPhrase(token)) {
      const { phrases, end } = parseList(items, tokens, index, isNegated);
      const constraints = resolveList(items, phrases, isNegated);
      if (constraints.length === 0) phrases.forEach(addUnrecognized);
      for (const constraint of constraints)
        addConstraint(
          items,
          parsedQuery.constraints,
          isSoft ? { ...constraint, weight: DEFAULT_SOFT_WEIGHT } : constraint,
        );
      index = end - 1;
    } else if (token.deviceRadiusKm !== undefined && !isNegated) parsedQuery.deviceRadiusKm = token.deviceRadiusKm;
    else if (token.deviceRadiusKm !== undefined || isContentWord(token)) {
      if (!GENERIC_NOUNS.has(token.text)) addUnrecognized(token);
    } else {
      const previous = tokens.slice(0, index).findLast(({ isItemNoun }) => !isItemNoun);
      if (token.text === 'but') isNegated = UNIVERSAL_QUANTIFIERS.has(previous?.text ?? '');
      else if (token.text === ',') isNegated = false;
      else isNegated ||= NEGATIONS.has(token.text) && !plotContext.isPlotNegation(index);
      isSoft ||= SOFT_MARKERS.has(token.text);
      continue;
    }
    // The scope includes a following noun ("no scary clowns"), and the phrase after an unknown adjective.
    const next = tokens[index + 1];
    const isScopeOpen = DISJUNCTIONS.has(next?.text) || isContentWord(next) || (isContentWord(token) && isPhrase(next));
    if (!isScopeOpen) isNegated = isSoft = false;
  }
  if (freeTextIndices.length > 0) parsedQuery.freeText = joinFreeText(tokens, freeTextIndices, plotContext);
  return parsedQuery;
}
