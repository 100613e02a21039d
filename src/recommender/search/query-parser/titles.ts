import { greatest } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { TITLE_ATTRIBUTE, type Constraint } from '../../../domain/constraints.ts';
import type { ItemTable } from '../../../domain/items.ts';
import { memoizeWeak } from '../../../util/memoize.ts';
import { getNormalizedTexts } from '../labels.ts';

const ANCHOR_PATTERN =
  /^(?:(.*?) )??(?<!\b(?:i|i'd|we|would|really|don'?t|not|who|(?:feel|look|act|live)s?) )(?:like|similar to) (.+)$/;
/** Introduces a title that the user or the viewer has enjoyed. */
const ENJOYED_PATTERN =
  /^(.*?)(?:\b(?:if |who |i |we |s?he |they )*(?:really |just )?(?:loved|liked|enjoyed|adored)|(?:who )?(?:just )?finished|\b(?:for )?(?:an? )?(?:big |huge )?fans? of) (.+)$/;
const MAX_TITLE_WORDS = 8;
const MAX_CACHED_TEXTS = 16;
const WORD_CHARACTERS = '\\p{L}\\p{N}';

/** Maps a text to the items whose normalized title contains it. One request is parsed several times. */
const getSubstringSearch = memoizeWeak(
  (titles: string[]) =>
    new LRUCache<string, number[]>({
      max: MAX_CACHED_TEXTS,
      memoMethod(text) {
        const matchingItems: number[] = [];
        getNormalizedTexts(titles).forEach((title, item) => title.includes(text) && matchingItems.push(item));
        return matchingItems;
      },
    }),
);

/** Finds the titles that contain the words of the normalized `text` consecutively, ignoring punctuation. */
function findTitleMatches(
  items: ItemTable,
  text: string,
): { item: number; matchedText: string; isFullMatch: boolean }[] {
  const words = text.match(RegExp(`[${WORD_CHARACTERS}]+`, 'gu'));
  if (!words) return [];
  const pattern = RegExp(
    `(?<![${WORD_CHARACTERS}])${words.join(`[^${WORD_CHARACTERS}]+`)}(?![${WORD_CHARACTERS}])`,
    'u',
  );
  const longestWord = words.reduce((current, word) => (word.length > current.length ? word : current));
  const matches = [];
  const titles = getNormalizedTexts(items.titles);
  for (const item of getSubstringSearch(items.titles).memo(longestWord)) {
    const matchedText = pattern.exec(titles[item])?.[0];
    if (matchedText)
      matches.push({ item, matchedText, isFullMatch: /^(the )?\W*$/.test(titles[item].replace(matchedText, '')) });
  }
  return matches;
}

export function parseTitlePhrase(items: ItemTable, text: string): Constraint | undefined {
  const isSubstring = getSubstringSearch(items.titles).memo(text).length > 0;
  const matchedText = isSubstring ? text : findTitleMatches(items, text).at(0)?.matchedText;
  return matchedText ? { kind: 'text', attribute: TITLE_ATTRIBUTE, text: matchedText } : undefined;
}

export interface AnchorMatch {
  anchor: number;
  remainingText: string;
}

/** Finds the longest whole title after "loved" or "fans of", unless `isLabel` accepts it: "loved westerns". */
export function parseEnjoyedTitle(
  items: ItemTable,
  text: string,
  popularity: ArrayLike<number>,
  isLabel: (phrase: string) => boolean,
): AnchorMatch | undefined {
  const [, before, after = ''] = ENJOYED_PATTERN.exec(text) ?? [];
  const wordEnds = Array.from(after.matchAll(/(?<=\w)(?=[,.;!?]?(?: |$))/g), ({ index }) => index);
  for (const end of wordEnds.slice(0, MAX_TITLE_WORDS).reverse()) {
    const title = after.slice(0, end);
    // A title ends its clause.
    if (isLabel(title) || !/^(?:$|[,.;!?]| (?:and|but|so|what|want|need|now)\b)/.test(after.slice(end))) continue;
    const matches = findTitleMatches(items, title).filter(({ isFullMatch }) => isFullMatch);
    const anchor = greatest(matches, ({ item }) => popularity[item])?.item;
    if (anchor !== undefined) return { anchor, remainingText: `${before},${after.slice(end)}` };
  }
  return undefined;
}

/**
 * Finds the anchor in a normalized `text` such as "comedies like alien, but newer": the most popular exact title match,
 * or else partial match.
 */
export function parseAnchor(items: ItemTable, text: string, popularity: ArrayLike<number>): AnchorMatch | undefined {
  const [, before = '', after = ''] = ANCHOR_PATTERN.exec(text) ?? [];
  // The title itself may contain a comma or "but".
  const ends = Array.from(after.matchAll(/,? but |, |$/g), ({ index }) => index).slice(0, 4);
  for (const end of ends.reverse()) {
    const [best] = findTitleMatches(items, after.slice(0, end)).sort(
      (a, b) => +b.isFullMatch - +a.isFullMatch || popularity[b.item] - popularity[a.item],
    );
    // "Like a dream" is a simile, although it is part of a title.
    if (best && (best.isFullMatch || !/^an? /.test(after)))
      return { anchor: best.item, remainingText: `${before} ${after.slice(end)}` };
  }
  return undefined;
}
