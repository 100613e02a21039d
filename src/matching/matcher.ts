import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { deriveTable } from '../domain/derived-tables.ts';
import type { ItemMetadata } from '../domain/items.ts';
import type { Entry } from '../domain/profile.ts';
import { ROW_SCHEME } from '../domain/row-fingerprint.ts';
import { memoizeOnce } from '../util/memoize.ts';
import { BookEditions, getSeriesPhrase } from './book-editions.ts';
import { CatalogIndex } from './catalog-index.ts';
import { buildExactTitleIndex, findByExactTitle } from './exact-title-index.ts';
import { findFuzzyCandidates } from './fuzzy-candidates.ts';
import { ItemComparator } from './item-comparator.ts';
import { matchTableRow } from './table-rows.ts';
import {
  getLooseTitleKey,
  getSignificantWords,
  hasSubtitle,
  isDescriptiveSubtitle,
  isInstallment,
  parseSeriesSuffix,
  splitTitle,
  stripTitleAffixes,
} from './title-normalization.ts';

export type Match =
  { status: 'matched'; item: number } | { status: 'unsure'; candidates: number[] } | { status: 'unknown' };

export type MatchInput = Pick<Entry, 'work' | 'correction' | 'rejected'>;

/** The evidence for a match. If two different works match one item, only a higher value prevails. */
export const MatchStrength = { approximate: 0, title: 1, titleAndYear: 2, id: 3 } as const;

export interface EntryMatchResult {
  /** `item` and its `MatchStrength` are defined if the match is certain. */
  item?: number;
  strength?: number;
  /** Otherwise, all candidates for manual review, most likely first. */
  candidates: number[];
}

/** The number of candidates that one question offers. */
export const MAX_CANDIDATES = 6;

/** Each dataset numbers its items from 1, so an id of these schemes also requires a matching title. */
const DATASET_LOCAL_SCHEMES = ['movielens', 'table', ROW_SCHEME];
/** An item within this popularity rank of its kind is far more likely than a namesake that the catalog lacks. */
const WELL_KNOWN_RANK = 2500;
/** The same for a film, if the namesake may also be a series. */
const FAMOUS_RANK = 300;
/** A title with this many significant words rarely has a namesake. */
const MIN_DISTINCTIVE_WORD_COUNT = 3;

type ItemPredicate = (item: number) => boolean;

/**
 * Matches an `ItemMetadata` to a catalog item. If several items match, it reports them as candidates and selects none.
 */
export class Matcher {
  readonly #catalog: Pick<Catalog, 'info' | 'items'>;
  readonly #kinds: string[];
  readonly #lastYear: number;
  readonly #index: CatalogIndex;
  readonly #bookEditions: BookEditions;
  readonly #getPopularity: () => Float32Array;
  /** Returns, by kind, the highest `WELL_KNOWN_RANK` popularities in ascending order. */
  readonly getTopPopularities: () => Map<string, Float32Array>;

  /** `getPopularity` is called at most once, when a match first needs it. By default all items are equally popular. */
  constructor(
    { info, items }: Pick<Catalog, 'info' | 'items'>,
    getPopularity = (): Float32Array => new Float32Array(items.ids.length),
  ) {
    this.#catalog = { info, items };
    this.#kinds = getCatalogKinds(info);
    this.#lastYear = info.dataUntil ? Number(info.dataUntil.slice(0, 4)) : Infinity;
    this.#index = new CatalogIndex({ info, items });
    this.#bookEditions = new BookEditions(this.#index);
    this.#getPopularity = memoizeOnce(getPopularity);
    const computeTopPopularities = (): [string, Float32Array][] =>
      Array.from(
        Map.groupBy(this.#getPopularity(), (_, item) => this.#index.getKind(item)),
        ([kind, values]) => [kind, new Float32Array(values).sort().slice(-WELL_KNOWN_RANK)],
      );
    this.getTopPopularities = memoizeOnce(
      () => new Map(deriveTable(items, 'top popularities', computeTopPopularities)),
    );
  }

  /** Builds the title index eagerly, so that the first match by title is fast. */
  indexTitles(): void {
    this.#index.findByTitle('');
  }

  /** Matches every item's own title and year, so call it only for the catalog cache. */
  indexExactTitles(): void {
    buildExactTitleIndex(this.#catalog, (work, item) => {
      const match = this.#matchByRules({ work });
      return match.item === item && match.strength === MatchStrength.titleAndYear;
    });
  }

  /** Returns the item for which `match` would report `matched`. Faster, because it skips the candidate search. */
  findItem(work: ItemMetadata): number | undefined {
    const item = findByExactTitle(this.#catalog.items, work);
    if (item !== undefined) return item;
    const { items } = this.#findBestMatches(new ItemComparator(work, this.#index));
    return items.length === 1 ? items[0] : undefined;
  }

  /** `correction` overrides the entry's own metadata, and items in `rejected` never match. */
  matchEntry(input: MatchInput): EntryMatchResult {
    const item = input.correction ? undefined : findByExactTitle(this.#catalog.items, input.work);
    return item === undefined
      ? this.#matchByRules(input)
      : { item, strength: MatchStrength.titleAndYear, candidates: [] };
  }

  #matchByRules({ work, correction, rejected }: MatchInput): EntryMatchResult {
    if (correction === 'none' && !rejected) return { candidates: [] };
    const isCorrected = typeof correction === 'object';
    const comparator = new ItemComparator(isCorrected ? correction : work, this.#index);
    const { items, isById } = this.#findBestMatches(comparator);
    const [item] = items;
    if (items.length !== 1 || (correction === 'none' && this.#findRejectedItems(rejected).has(item))) {
      const candidates = items.length > 0 ? this.#sortByPopularity(items) : this.#findFuzzyCandidates(comparator);
      return { candidates: this.#omitRejected(candidates, rejected) };
    }
    return {
      item,
      strength: isCorrected || isById ? MatchStrength.id : getTitleMatchStrength(comparator, item),
      candidates: [],
    };
  }

  /** Returns the other editions and the omnibuses or volumes of a book, whose match is `item`. */
  findOverlappingItems({ work, correction, rejected }: MatchInput, item: number | undefined): number[] {
    const items = this.#bookEditions.findOverlappingItems(typeof correction === 'object' ? correction : work, item);
    return this.#omitRejected(items, rejected);
  }

  match(work: ItemMetadata): Match {
    const { item, candidates } = this.matchEntry({ work });
    if (item !== undefined) return { status: 'matched', item };
    return candidates.length > 0
      ? { status: 'unsure', candidates: candidates.slice(0, MAX_CANDIDATES) }
      : { status: 'unknown' };
  }

  #omitRejected(items: number[], rejected: readonly ItemMetadata[] | undefined): number[] {
    if (!rejected) return items;
    const rejectedItems = this.#findRejectedItems(rejected);
    return items.filter((item) => !rejectedItems.has(item));
  }

  #findFuzzyCandidates(comparator: ItemComparator): number[] {
    if (!this.#hasKind(comparator.metadata)) return [];
    const candidates = findFuzzyCandidates(comparator, this.#index);
    return comparator.year === undefined ? this.#sortByPopularity(candidates) : candidates;
  }

  #hasKind({ kind, uncertainKind }: ItemMetadata): boolean {
    return this.#kinds.includes(kind) || (uncertainKind === true && this.#kinds.includes('film'));
  }

  #sortByPopularity(items: readonly number[]): number[] {
    return items.toSorted((a, b) => this.#getPopularity()[b] - this.#getPopularity()[a]);
  }

  #isWithinRank(item: number, rank: number): boolean {
    const threshold = this.getTopPopularities().get(this.#index.getKind(item))?.at(-rank);
    return this.#getPopularity()[item] >= (threshold ?? 0);
  }

  #findRejectedItems(rejected: readonly ItemMetadata[] = []): Set<number> {
    return new Set(rejected.flatMap((work) => this.#findBestMatches(new ItemComparator(work, this.#index)).items));
  }

  /** Returns the items that pass the highest-priority rule that any item passes. */
  #findBestMatches(comparator: ItemComparator): { items: readonly number[]; isById?: true } {
    const rowMatches = matchTableRow(comparator, this.#index);
    const idMatches = rowMatches ?? this.#matchById(comparator);
    if (rowMatches || idMatches.length > 0) return { items: idMatches, isById: true };
    if (comparator.metadata.doubtful || !this.#hasKind(comparator.metadata)) return { items: [] };
    let items = this.#matchByTitle(comparator);
    if (items.length === 0) items = this.#matchBySubtitle(comparator);
    return { items: items.length > 0 ? items : this.#matchBySeriesNumber(comparator) };
  }

  #matchById(comparator: ItemComparator): readonly number[] {
    for (const [scheme, id] of Object.entries(comparator.metadata.ids)) {
      // Film catalogs contain a few TV series, and only an IMDb id is unique across kinds.
      let matches = this.#index
        .findById(scheme, id)
        .filter((item) => (scheme === 'imdb' || comparator.matchesKind(item)) && !comparator.hasConflictingId(item));
      if (DATASET_LOCAL_SCHEMES.includes(scheme)) {
        const isRetitled: ItemPredicate = (item) =>
          comparator.getYearDifference(item) === 0 && comparator.computeTitleSimilarity(item) >= 0.5;
        matches = matches.filter(
          (item) => (comparator.matchesTitle(item) && !(comparator.getYearDifference(item) > 1)) || isRetitled(item),
        );
      }
      if (matches.length > 0) {
        return applyTieBreakers(matches, [
          (item) => comparator.hasEveryId(item),
          (item) => comparator.matchesTitle(item),
        ]);
      }
    }
    return [];
  }

  #matchByTitle(comparator: ItemComparator): readonly number[] {
    const titleMatches = findCompatibleItems(comparator, (title) => this.#index.findByTitle(title));
    if (titleMatches.length === 0) return titleMatches;
    const isBook = comparator.metadata.kind === 'book';
    const rules: ItemPredicate[] = [
      (item) => comparator.getYearDifference(item) === 0,
      // Services use either the festival year or the release year. A one-year difference matches only if the article is
      // also equal.
      (item) => comparator.getYearDifference(item) === 1 && comparator.matchesTitleAndArticle(item),
      // A book's year is often that of its edition, whereas a director may remake a film.
      (item) => comparator.matchesCreator(item) === true && (isBook || !(comparator.getYearDifference(item) > 2)),
      (item) => Number.isNaN(comparator.getYearDifference(item)) && this.#canMatchWithoutYear(comparator, item),
      // A release can follow the festival by two years. The title must have several words, and no namesake.
      (item) =>
        comparator.getYearDifference(item) === 2 &&
        comparator.matchesPunctuation(item) &&
        getSignificantWords(comparator.titles[0]).filter((word) => !/^\d+$/.test(word)).length > 1 &&
        this.#index.findByTitle(comparator.titles[0]).length === 1,
    ];
    const matches = rules.map((rule) => titleMatches.filter(rule)).find((filtered) => filtered.length > 0) ?? [];
    // "The Queen" of the same year is no more likely than "Queen" of the next year.
    const competingMatches = matches.some((item) => comparator.matchesTitleAndArticle(item))
      ? []
      : titleMatches.filter(rules[1]);
    if (competingMatches.length > 0) return [...matches, ...competingMatches];
    if (matches.length === 1 && !comparator.matchesCreator(matches[0]) && !this.#isDistinctive(comparator, matches[0]))
      return [];
    // Without years, an article is not enough to distinguish remakes.
    if (matches.some((item) => Number.isNaN(comparator.getYearDifference(item)) && !comparator.matchesCreator(item))) {
      const exactMatches = matches.filter((item) => comparator.matchesTitleAndArticle(item));
      const isCertain = exactMatches.length === 1 && this.#isDistinctive(comparator, exactMatches[0]);
      return isCertain || exactMatches.length > 1 ? exactMatches : matches.length > 1 ? matches : [];
    }
    return applyTieBreakers(matches, [
      (item) => comparator.matchesCreator(item) === true,
      (item) => comparator.matchesMainTitle(item),
      (item) => comparator.matchesPunctuation(item),
    ]);
  }

  /** Whether the title of the only matching `item` is unlikely to name another work that the catalog lacks. */
  #isDistinctive(comparator: ItemComparator, item: number): boolean {
    if (comparator.isOneWordVariant(item)) return false;
    if (comparator.year !== undefined || Number.isNaN(this.#index.getYear(item))) return true;
    if (getSignificantWords(comparator.titles[0]).length >= MIN_DISTINCTIVE_WORD_COUNT) return true;
    if (comparator.metadata.uncertainKind && this.#index.getKind(item) === 'film')
      return this.#kinds.includes('series') && this.#isWithinRank(item, FAMOUS_RANK);
    return this.#isWithinRank(item, WELL_KNOWN_RANK);
  }

  /** A film database omits the year of an unreleased film, which is rarely the older film of the same title. */
  #canMatchWithoutYear({ metadata, year }: ItemComparator, item: number): boolean {
    if (year !== undefined) return year <= this.#lastYear;
    return (
      Number.isNaN(this.#index.getYear(item)) ||
      Object.keys(metadata.ids).every((id) => DATASET_LOCAL_SCHEMES.includes(id))
    );
  }

  /**
   * Matches titles that differ by a subtitle or series name. A title that is part of another often names another work,
   * so the match needs the same creator, or a well-known item of the same year.
   */
  #matchBySubtitle(comparator: ItemComparator): readonly number[] {
    const index = this.#index;
    const hasCreators = Boolean(comparator.metadata.creators?.length);
    if (comparator.year === undefined && !hasCreators) return [];
    const indexYear = hasCreators ? undefined : comparator.year;
    const isSameYear: ItemPredicate = (item) => comparator.getYearDifference(item) === 0;
    const isSameBook = (item: number, longerTitle: string): boolean =>
      comparator.metadata.kind === 'book' &&
      comparator.matchesCreatorAndInitial(item) &&
      (comparator.getYearDifference(item) <= 1 || isDescriptiveSubtitle(splitTitle(longerTitle).slice(1).join(' ')));

    return findCompatibleItems(comparator, (title) => {
      const longerMatches = index.findByTitlePart(title, indexYear).filter((item) => {
        const [itemTitle] = index.getTitles(item);
        if (hasInstallmentSuffix(itemTitle)) return false;
        if (isSameBook(item, itemTitle)) return true;
        const isDistinctive = getSignificantWords(title).length > 1 || isLeadingPart(title, index.getTitles(item));
        return isSameYear(item) && isDistinctive && this.#isWithinRank(item, WELL_KNOWN_RANK);
      });
      const plainTitle = stripTitleAffixes(title);
      const plainTitleMatches = plainTitle === title ? [] : index.findByTitle(plainTitle).filter(isSameYear);
      if (plainTitleMatches.length > 0) return plainTitleMatches;
      if (!hasSubtitle(title) || hasInstallmentSuffix(title)) return longerMatches;
      const parts = splitTitle(title);
      const [firstPart, lastPart] = [parts[0], parts[parts.length - 1]];
      const shorterMatches = index
        .findByTitle(firstPart)
        .filter((item) => isSameBook(item, title) || (isSameYear(item) && comparator.matchesCreator(item)));
      const outerPartMatches = index
        .findByTitlePart(lastPart, indexYear)
        .filter(
          (item) =>
            isSameYear(item) && getLooseTitleKey(index.getTitles(item)[0]).startsWith(getLooseTitleKey(firstPart)),
        );
      // "Jason Lives - Friday the 13th Part VI" has the parts of "Friday the 13th Part VI: Jason Lives".
      const reorderedMatches = index.findByTitle(parts.toReversed().join(': ')).filter(isSameYear);
      return [...longerMatches, ...shorterMatches, ...outerPartMatches, ...reorderedMatches];
    });
  }

  /** A translated book often retains the author, series name and number of its original. */
  #matchBySeriesNumber(comparator: ItemComparator): readonly number[] {
    const { title, creators: [author] = [] } = comparator.metadata;
    const range = author ? parseSeriesSuffix(title) : undefined;
    if (!range || range.last > range.first) return [];
    return this.#index.findByCreator(author).filter((item) => {
      const itemRange = this.#index.getSeriesRange(item);
      return (
        comparator.matchesKind(item) &&
        itemRange?.first === range.first &&
        getSeriesPhrase(itemRange.name) === getSeriesPhrase(range.name) &&
        !this.#bookEditions.isOmnibus(item)
      );
    });
  }
}

/** Returns the results of `lookup` for all of the comparator's titles, except items of another kind, id or creator. */
function findCompatibleItems(comparator: ItemComparator, lookup: (title: string) => readonly number[]): number[] {
  return [...new Set(comparator.titles.flatMap(lookup))].filter(
    (item) =>
      comparator.matchesKind(item) && !comparator.hasConflictingId(item) && comparator.matchesCreator(item) !== false,
  );
}

function getTitleMatchStrength(comparator: ItemComparator, item: number): number {
  if (!comparator.matchesTitleAndArticle(item)) return MatchStrength.approximate;
  return comparator.getYearDifference(item) === 0 ? MatchStrength.titleAndYear : MatchStrength.title;
}

function isLeadingPart(part: string, titles: readonly string[]): boolean {
  return titles.some((title) => getLooseTitleKey(splitTitle(title)[0]) === getLooseTitleKey(part));
}

function hasInstallmentSuffix(title: string): boolean {
  return isInstallment(splitTitle(title).at(-1) ?? '');
}

/** Filters `items` by each of `predicates` in order, skipping any that would give an empty result. */
function applyTieBreakers(items: readonly number[], predicates: ItemPredicate[]): readonly number[] {
  return predicates.reduce((remaining, predicate) => {
    const filtered = remaining.length > 1 ? remaining.filter(predicate) : remaining;
    return filtered.length > 0 ? filtered : remaining;
  }, items);
}
