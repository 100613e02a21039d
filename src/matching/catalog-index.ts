import type { Catalog } from '../domain/catalog.ts';
import { deriveTable } from '../domain/derived-tables.ts';
import {
  findLabelAttributeByRole,
  findNumberAttributeByRole,
  getItemKind,
  getLabelCodes,
  getLabels,
  type ItemTable,
  type LabelAttribute,
} from '../domain/items.ts';
import { buildHashIndex, findItemsByKey, type AddKey, type HashIndex } from '../math/hash-index.ts';
import { getCreatorKey } from './creator-names.ts';
import {
  getLooseTitleKey,
  getSignificantWords,
  hasSubtitle,
  splitTitle,
  type SeriesRange,
} from './title-normalization.ts';

const KEY_EXTRACTORS = {
  title: (title) => [getLooseTitleKey(title)],
  part(title) {
    if (!hasSubtitle(title)) return [];
    const parts = splitTitle(title);
    return [getLooseTitleKey(parts[0]), getLooseTitleKey(parts[parts.length - 1])];
  },
  word: getSignificantWords,
} satisfies Record<string, (title: string) => readonly string[]>;

/** Bounds the number of tables if a table's year column has arbitrary values. */
const MAX_CACHED_YEAR_COUNT = 500;

/** Lookup indexes over a catalog's items. Each index is built lazily. */
export class CatalogIndex {
  readonly #catalog: Pick<Catalog, 'info' | 'items'>;
  readonly #items: ItemTable;
  readonly #years?: Float64Array;
  readonly #creators?: LabelAttribute;
  readonly #indexes = new Map<string, HashIndex>();
  #itemsByYear?: Map<number, number[]>;

  constructor({ info, items }: Pick<Catalog, 'info' | 'items'>) {
    this.#catalog = { info, items };
    this.#items = items;
    this.#years = findNumberAttributeByRole(items, 'year')?.values;
    this.#creators = findLabelAttributeByRole(items, 'creator');
  }

  /** Returns NaN if the year is missing. */
  getYear(item: number): number {
    return this.#years?.[item] ?? NaN;
  }

  getKind(item: number): string {
    return getItemKind(this.#catalog, item);
  }

  /** Returns undefined unless the item has a series name and number. */
  getSeriesRange(item: number): SeriesRange | undefined {
    const series = findLabelAttributeByRole(this.#items, 'series');
    const name = series && getLabels(series, item).at(0);
    const number = findNumberAttributeByRole(this.#items, 'seriesNumber')?.values[item] ?? NaN;
    return name && !Number.isNaN(number) ? { name, first: number, last: number } : undefined;
  }

  getCreators(item: number): string[] {
    return this.#creators ? getLabels(this.#creators, item) : [];
  }

  /** The main title first. */
  getTitles(item: number): string[] {
    return [this.#items.titles[item], ...this.#items.otherTitles[item]];
  }

  getExternalId(scheme: string, item: number): string {
    return this.#getIdColumn(scheme)[item] ?? '';
  }

  findById(scheme: string, id: string): readonly number[] {
    return Object.hasOwn(this.#items.outsideIds, scheme) ? findItemsByKey(this.#getIdIndex(scheme), id) : [];
  }

  findByTitle(title: string): readonly number[] {
    return findItemsByKey(this.#getTitleIndex('title'), getLooseTitleKey(title));
  }

  /** Finds the items whose first or last title part is `part`, restricted to `year` if it is defined. */
  findByTitlePart(part: string, year?: number): readonly number[] {
    return findItemsByKey(this.#getTitleIndex('part', year), getLooseTitleKey(part));
  }

  findByWord(word: string, year?: number): readonly number[] {
    return findItemsByKey(this.#getTitleIndex('word', year), word);
  }

  /** Matches the first initial and the surname of `name`. */
  findByCreator(name: string): readonly number[] {
    const index = this.#getIndex('creator', (addKey) => {
      if (!this.#creators) return;
      const keys = this.#creators.labels.map(getCreatorKey);
      for (const item of this.#items.titles.keys())
        for (const code of getLabelCodes(this.#creators, item)) addKey(keys[code], item);
    });
    return findItemsByKey(index, getCreatorKey(name));
  }

  /** Builds every index, for the catalog cache. */
  buildAll(): void {
    for (const scheme of Object.keys(this.#items.outsideIds)) this.#getIdIndex(scheme);
    this.findByTitle('');
    this.findByCreator('');
    const years = [...new Set(this.#years)].filter(Number.isInteger).slice(0, MAX_CACHED_YEAR_COUNT);
    for (const year of [undefined, ...years]) {
      this.#getTitleIndex('part', year);
      this.#getTitleIndex('word', year);
    }
  }

  #getIdColumn(scheme: string): string[] {
    return Object.hasOwn(this.#items.outsideIds, scheme) ? this.#items.outsideIds[scheme] : [];
  }

  #getIdIndex(scheme: string): HashIndex {
    return this.#getIndex(`id ${scheme}`, (addKey) => {
      this.#getIdColumn(scheme).forEach((value, item) => value && addKey(value, item));
    });
  }

  #getTitleIndex(name: keyof typeof KEY_EXTRACTORS, year?: number): HashIndex {
    return this.#getIndex(year === undefined ? name : `${name} ${year}`, (addKey) => {
      const { titles, otherTitles } = this.#items;
      const getKeys = KEY_EXTRACTORS[name];
      for (const item of year === undefined ? titles.keys() : this.#findByYear(year)) {
        for (const key of getKeys(titles[item])) addKey(key, item);
        for (const otherTitle of otherTitles[item]) for (const key of getKeys(otherTitle)) addKey(key, item);
      }
    });
  }

  #getIndex(name: string, populate: (addKey: AddKey) => void): HashIndex {
    let index = this.#indexes.get(name);
    if (!index) {
      index = deriveTable(this.#items, `index by ${name}`, () => buildHashIndex(populate));
      this.#indexes.set(name, index);
    }
    return index;
  }

  #findByYear(year: number): number[] {
    if (!this.#itemsByYear) {
      const byYear = (this.#itemsByYear = new Map<number, number[]>());
      this.#years?.forEach((itemYear, item) => byYear.get(itemYear)?.push(item) ?? byYear.set(itemYear, [item]));
    }
    return this.#itemsByYear.get(year) ?? [];
  }
}
