import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { createItemCard, type ItemCard } from '../domain/items.ts';
import { resolveKind } from '../domain/kinds.ts';
import { MAX_LIST_LINES } from '../domain/recommendation.ts';
import { InputError } from '../util/errors.ts';
import { getTitleKey } from '../util/text.ts';
import type { Match, Matcher } from './matcher.ts';

/** Every non-blank line of a pasted list is in exactly one of these fields. */
export interface ParsedList {
  ids: string[];
  ambiguous: { line: string; candidates: ItemCard[] }[];
  unmatched: string[];
}

const MAX_LINE_LENGTH = 500;
const LIST_MARKER_PATTERN = /^(?:[-*•–—]|#?\d{1,4}[.)\t])\s*(?:\[[ x]\]\s*)?/i;
const TRAILING_YEAR_PATTERN = /(?:[,;\t]|\s[-–—])?\s*\[?\b((?:1[5-9]|20)\d\d)\]?$/;

/**
 * The unmodified `line` is first, because "Blade Runner 2049" and "9. April" only appear to have a year or a list
 * number.
 */
function getLineVariants(line: string): string[] {
  const withoutMarker = line.replace(LIST_MARKER_PATTERN, '');
  return [...new Set([line, withoutMarker, withoutMarker.replace(TRAILING_YEAR_PATTERN, ' ($1)')])];
}

function matchLineInKind(matcher: Matcher, line: string, kind: string): Match {
  const imdb = /\btt\d{7,}\b/.exec(line)?.[0];
  const matches = getLineVariants(line).map((title) => matcher.match({ kind, title, ids: imdb ? { imdb } : {} }));
  return (
    matches.find(({ status }) => status === 'matched') ??
    matches.findLast(({ status }) => status === 'unsure') ?? { status: 'unknown' }
  );
}

/** A match in `preferredKind` takes precedence. A match in another kind is accepted only if it has no namesake. */
function matchLine(
  { info, items }: Pick<Catalog, 'info' | 'items'>,
  matcher: Matcher,
  line: string,
  preferredKind: string,
): Match {
  const preferredMatch = matchLineInKind(matcher, line, preferredKind);
  if (preferredMatch.status === 'matched') return preferredMatch;
  const otherKinds = getCatalogKinds(info).filter((kind) => kind !== preferredKind);
  const matches = [preferredMatch, ...otherKinds.map((kind) => matchLineInKind(matcher, line, kind))];
  const matchedItems = matches.flatMap((match) => (match.status === 'matched' ? match.item : []));
  const unsureItems = matches.flatMap((match) => (match.status === 'unsure' ? match.candidates : []));
  const titleKeys = matchedItems.map((item) => getTitleKey(items.titles[item]));
  const namesakes = unsureItems.filter((item) => titleKeys.includes(getTitleKey(items.titles[item])));
  const candidates = [...new Set(matchedItems.length > 0 ? [...matchedItems, ...namesakes] : unsureItems)];
  if (matchedItems.length > 0 && candidates.length === 1) return { status: 'matched', item: candidates[0] };
  return candidates.length > 0 ? { status: 'unsure', candidates } : { status: 'unknown' };
}

/** Matches each line of `text` to an item of any kind. Years, bullets and list numbers are optional. */
export function parsePastedList(
  catalog: Pick<Catalog, 'info' | 'items'>,
  matcher: Matcher,
  text: string,
  preferredKind?: string,
): ParsedList {
  const lines = new Set(text.split(/[\r\n]+/).flatMap((line) => line.trim().slice(0, MAX_LINE_LENGTH) || []));
  if (lines.size > MAX_LIST_LINES) {
    throw new InputError(`A list can have ${MAX_LIST_LINES.toLocaleString('en')} lines at most.`);
  }
  const parsedList: ParsedList = { ids: [], ambiguous: [], unmatched: [] };
  for (const line of lines) {
    const match = matchLine(catalog, matcher, line, resolveKind(catalog.info, preferredKind));
    if (match.status === 'matched') parsedList.ids.push(catalog.items.ids[match.item]);
    else if (match.status === 'unsure')
      parsedList.ambiguous.push({ line, candidates: match.candidates.map((item) => createItemCard(catalog, item)) });
    else parsedList.unmatched.push(line);
  }
  return { ...parsedList, ids: [...new Set(parsedList.ids)] };
}
