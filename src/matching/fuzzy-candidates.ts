import type { CatalogIndex } from './catalog-index.ts';
import type { ItemComparator } from './item-comparator.ts';
import { getSignificantWords, isInstallment, parseSeriesSuffix, splitTitle } from './title-normalization.ts';

const MAX_YEAR_DIFFERENCE = 2;
const MIN_TITLE_SIMILARITY = 0.66;
/**
 * A word that occurs in more titles than this, such as "love", is expensive to look up and gives no useful candidates.
 */
const MAX_DOCUMENT_FREQUENCY = 40;
/** If a creator has more items than this in one year, the year is not discriminative. */
const MAX_CREATOR_ITEMS_PER_YEAR = 2;

/** Finds items similar enough for manual review but not for an automatic match, most likely first. */
export function findFuzzyCandidates(comparator: ItemComparator, index: CatalogIndex): number[] {
  const { titles, year, metadata } = comparator;
  const titleMatches = titles
    .flatMap((title) => index.findByTitle(title))
    .filter((item) => !(comparator.getYearDifference(item) > MAX_YEAR_DIFFERENCE));
  // A book's year is often that of its edition, so its author restricts the candidates instead.
  const isBookWithAuthor = metadata.kind === 'book' && Boolean(metadata.creators?.length);
  const isPlausible = (item: number): boolean =>
    comparator.getYearDifference(item) === 0 || (isBookWithAuthor && comparator.matchesCreatorAndInitial(item));
  const partMatches = titles.flatMap((title) => [
    ...index.findByTitlePart(title, year),
    ...(isBookWithAuthor ? index.findByTitlePart(title).filter(isPlausible) : []),
    ...splitTitle(title)
      .filter((part) => !isInstallment(part))
      .flatMap((part) => index.findByTitle(part).filter(isPlausible)),
  ]);
  const wordMatches = titles.flatMap((title) => findByCommonWords(getSignificantWords(title), index, year));
  const matches = [
    ...titleMatches,
    ...partMatches,
    ...wordMatches.filter((item) => comparator.computeTitleSimilarity(item) >= MIN_TITLE_SIMILARITY),
  ].filter((item) => comparator.matchesKind(item));
  // Letterboxd and plain lists file a miniseries under films.
  const miniseries = metadata.kind === 'film' ? titleMatches.filter((item) => index.getKind(item) === 'series') : [];
  const candidates = new Set([...(matches.length > 0 ? matches : findTranslations(comparator, index)), ...miniseries]);
  const scoreByItem = new Map(
    [...candidates].map((item) => [
      item,
      comparator.computeTitleSimilarity(item) - (comparator.getYearDifference(item) || 0) / 10,
    ]),
  );
  // A different creator excludes an item, unless an equal year suggests a spelling variant of the name.
  return [...candidates]
    .filter((item) => comparator.matchesCreator(item) !== false || comparator.getYearDifference(item) === 0)
    .filter((item) => !comparator.hasConflictingId(item))
    .sort((a, b) => (scoreByItem.get(b) ?? 0) - (scoreByItem.get(a) ?? 0));
}

/** A translation shares no title word with its original, but has the same creator, and the same year or series number. */
function findTranslations(comparator: ItemComparator, index: CatalogIndex): number[] {
  const [creator] = comparator.metadata.creators ?? [];
  const volume = parseSeriesSuffix(comparator.metadata.title)?.first;
  const items = (creator ? index.findByCreator(creator) : []).filter(
    (item) =>
      comparator.matchesKind(item) &&
      (comparator.getYearDifference(item) === 0 ||
        (comparator.year === undefined && volume !== undefined && index.getSeriesRange(item)?.first === volume)),
  );
  return items.length <= MAX_CREATOR_ITEMS_PER_YEAR ? items : [];
}

/** Finds the items of `year` whose titles contain at least two of `words`. */
function findByCommonWords(words: string[], index: CatalogIndex, year?: number): number[] {
  if (words.length < 2) return [];
  const counts = new Map<number, number>();
  for (const word of words) {
    const items = index.findByWord(word, year);
    if (items.length <= MAX_DOCUMENT_FREQUENCY) for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= 2).map(([item]) => item);
}
