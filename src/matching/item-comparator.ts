import type { ItemMetadata } from '../domain/items.ts';
import { getTitleKey, normalizeText, splitYear } from '../util/text.ts';
import type { CatalogIndex } from './catalog-index.ts';
import { getCreatorKey, hasSameSurname, isLatinName } from './creator-names.ts';
import {
  computeWordOverlap,
  getLooseTitleKey,
  getSignificantWords,
  stripEdition,
  stripSeries,
} from './title-normalization.ts';

/** Compares one `ItemMetadata` with catalog items, field by field. */
export class ItemComparator {
  readonly metadata: ItemMetadata;
  readonly titles: string[];
  /** Undefined if `metadata` has no year. */
  readonly year?: number;
  readonly #index: CatalogIndex;

  constructor(metadata: ItemMetadata, index: CatalogIndex) {
    // A pasted line or a table cell may include the year, as in "Heat (1995)".
    const { title, year } = metadata.year === undefined ? splitYear(metadata.title) : metadata;
    this.metadata = metadata;
    const bareTitle = metadata.kind === 'book' ? stripEdition(title) : stripSeries(title);
    this.titles = [...new Set([bareTitle, stripSeries(title), metadata.title, ...(metadata.otherTitles ?? [])])];
    this.year = year;
    this.#index = index;
  }

  /** NaN unless both have a year. */
  getYearDifference(item: number): number {
    return Math.abs(this.#index.getYear(item) - (this.year ?? NaN));
  }

  /** Only IMDb ids are compared, because they are permanent. Other ids differ between editions or become stale. */
  hasConflictingId(item: number): boolean {
    const imdb = this.metadata.ids.imdb && this.#index.getExternalId('imdb', item);
    return Boolean(imdb) && imdb !== this.metadata.ids.imdb;
  }

  hasEveryId(item: number): boolean {
    return Object.entries(this.metadata.ids).every(([scheme, id]) => this.#index.getExternalId(scheme, item) === id);
  }

  matchesKind(item: number): boolean {
    const kind = this.#index.getKind(item);
    return this.metadata.uncertainKind ? kind === 'film' || kind === 'series' : kind === this.metadata.kind;
  }

  /** Compares surnames. Returns undefined unless both have creators in comparable scripts. */
  matchesCreator(item: number): boolean | undefined {
    if (!this.metadata.creators?.length) return undefined;
    const itemNames = this.#index.getCreators(item);
    const results = this.metadata.creators.flatMap((name) =>
      itemNames.filter((other) => isLatinName(name) === isLatinName(other)).map((other) => hasSameSurname(name, other)),
    );
    return results.length > 0 ? results.includes(true) : undefined;
  }

  /** Also compares the first initial, which distinguishes Brian Herbert from Frank Herbert. */
  matchesCreatorAndInitial(item: number): boolean {
    const keys = this.#index.getCreators(item).map(getCreatorKey);
    return this.metadata.creators?.some((name) => keys.includes(getCreatorKey(name))) ?? false;
  }

  matchesTitle(item: number): boolean {
    return this.#hasCommonKey(this.#index.getTitles(item), getLooseTitleKey);
  }

  matchesTitleAndArticle(item: number): boolean {
    return this.#hasCommonKey(this.#index.getTitles(item), getTitleKey);
  }

  matchesMainTitle(item: number): boolean {
    return this.#hasCommonKey(this.#index.getTitles(item).slice(0, 1), getTitleKey);
  }

  matchesPunctuation(item: number): boolean {
    return this.#hasCommonKey(this.#index.getTitles(item), normalizeText);
  }

  /** A one-word title is too common to ignore its article or spelling: "Deal" is not "The Deal", nor "Nine" "9". */
  isOneWordVariant(item: number): boolean {
    const isSpelledAlike = this.#hasCommonKey(this.#index.getTitles(item), (title) =>
      normalizeText(title)
        .replace(/^(.+), (the|an?)$/, '$2$1')
        .replace(/[^\p{L}\p{N}]/gu, ''),
    );
    return !isSpelledAlike && this.titles.every((title) => getSignificantWords(title).length <= 1);
  }

  /** Maximum word overlap over all pairs of titles. */
  computeTitleSimilarity(item: number): number {
    const itemTitles = this.#index.getTitles(item).map(getSignificantWords);
    return Math.max(
      ...this.titles
        .map(getSignificantWords)
        .flatMap((queryWords) => itemTitles.map((itemWords) => computeWordOverlap(queryWords, itemWords))),
    );
  }

  #hasCommonKey(itemTitles: string[], getKey: (title: string) => string): boolean {
    if (this.titles.some((title) => itemTitles.includes(title))) return true;
    const keys = itemTitles.map(getKey);
    return this.titles.some((title) => keys.includes(getKey(title)));
  }
}
