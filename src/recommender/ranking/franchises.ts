import { greatest, group } from 'd3-array';
import { deriveTable } from '../../domain/derived-tables.ts';
import {
  findLabelAttributeByRole,
  findNumberAttributeByRole,
  getLabelCodes,
  getLabels,
  type ItemTable,
} from '../../domain/items.ts';
import { memoizeOnce } from '../../util/memoize.ts';

const SUBTITLE_PATTERN = /\s*(?::|\s[-–]\s|\sand the\s|\svs\.?\s).*$/;
const SEQUEL_SUFFIX_PATTERN =
  /[\s,]+(?:(?:part|vol\.?|volume|chapter|episode)\s+\w+|\d{1,2}|[ivx]{1,4}|returns|reloaded)$|[²³]$/;

/** Returns `title` without its article, subtitle and number: "The Godfather: Part II" gives "godfather". */
function getTitleStem(title: string): string {
  const lowercaseTitle = title.toLowerCase().replace(/^(?:the|an?)\s+/, '');
  return lowercaseTitle.replace(SUBTITLE_PATTERN, '').replace(SEQUEL_SUFFIX_PATTERN, '') || lowercaseTitle;
}

/** The items of one franchise that have one kind. */
interface Series {
  /** The numbered items, in ascending order. */
  members: { item: number; number: number }[];
  /** If `members` lacks the first installment: the latest earlier item that has the series name as its title stem. */
  predecessor?: number;
}

function buildSeries(items: ItemTable): Series[] {
  const names = findLabelAttributeByRole(items, 'series');
  const numbers = findNumberAttributeByRole(items, 'seriesNumber')?.values;
  if (!names || !numbers) return [];
  const kinds = findLabelAttributeByRole(items, 'kind');
  const years = findNumberAttributeByRole(items, 'year')?.values ?? [];
  const getKindKey = (item: number, name: string): string => `${kinds && getLabelCodes(kinds, item)[0]}/${name}`;
  const installments = [...numbers.entries()]
    .filter(([, number]) => number >= 1)
    .flatMap(([item, number]) => getLabels(names, item).map((name) => ({ item, number, name })))
    .sort((a, b) => a.number - b.number);
  const getUnnumberedItemsByStem = memoizeOnce(() =>
    group(
      [...numbers.keys()].filter((item) => Number.isNaN(numbers[item])),
      (item) => getKindKey(item, getTitleStem(items.titles[item])),
    ),
  );
  return Array.from(group(installments, ({ item, name }) => getKindKey(item, name)).values(), (members) => {
    const [first] = members;
    if (first.number === 1) return { members };
    const namesakes = getUnnumberedItemsByStem().get(getKindKey(first.item, getTitleStem(first.name))) ?? [];
    const earlierItems = namesakes.filter((item) => years[item] < years[first.item]);
    return { members, predecessor: greatest(earlierItems, (item) => years[item]) };
  });
}

const NUMBERED_TITLE_PATTERN = /^(.+?)[:,]? (?:(?:part|vol\.|chapter) (one|two|three|[1-9]|i{1,3})|([2-9]|ii|iii))$/i;
const NUMBER_WORDS: Record<string, number> = { one: 1, two: 2, three: 3, i: 1, ii: 2, iii: 3 };

/** For a catalog without series numbers: orders each candidate whose title ends in a number after its namesake. */
function inferSeries(items: ItemTable, isCandidate: (item: number) => boolean): Series[] {
  const { titles } = items;
  const years = findNumberAttributeByRole(items, 'year')?.values ?? [];
  const installments = titles.flatMap((title, item) => {
    const [, name, ...numerals] = (isCandidate(item) && NUMBERED_TITLE_PATTERN.exec(title)) || [];
    const numeral = numerals.find(Boolean)?.toLowerCase();
    return numeral ? { item, name, number: NUMBER_WORDS[numeral] ?? Number(numeral) } : [];
  });
  const installmentsByName = group(installments, ({ name }) => name);
  const names = new Set(installmentsByName.keys());
  const namesakes = group(
    [...titles.keys()].filter((item) => names.has(titles[item])),
    (item) => titles[item],
  );
  return [...installmentsByName].flatMap(([name, members]) => {
    const [first] = members.sort((a, b) => a.number - b.number);
    if (first.number === 1) return { members };
    const earlierItems = namesakes.get(name)?.filter((item) => years[item] < years[first.item]) ?? [];
    const predecessor = greatest(earlierItems, (item) => years[item]);
    // Without a namesake, the number is probably part of the name, as in "District 9".
    return predecessor === undefined ? [] : { members, predecessor };
  });
}

/** Groups items by the catalog's series attribute where it exists, and otherwise by title stem. */
export class Franchises {
  readonly #items: ItemTable;
  readonly #keys = new Map<number, string>();
  readonly #series: Series[];

  /** Ratings already place a sequel after its original, so numbers in titles count only where `isUnrated`. */
  constructor(items: ItemTable, isUnrated: (item: number) => boolean = () => false) {
    this.#items = items;
    this.#series = deriveTable(items, 'series', () =>
      findNumberAttributeByRole(items, 'seriesNumber') ? buildSeries(items) : inferSeries(items, isUnrated),
    );
  }

  getKey(item: number): string {
    let key = this.#keys.get(item);
    if (key === undefined) {
      const series = findLabelAttributeByRole(this.#items, 'series');
      const code = series && getLabelCodes(series, item).at(0);
      key = series && code !== undefined ? series.labels[code] : getTitleStem(this.#items.titles[item]);
      this.#keys.set(item, key);
    }
    return key;
  }

  /** Yields the items that come later in their series than the user's next unread installment. */
  *getLaterInstallments(consumedItems: ReadonlySet<number>): Iterable<number> {
    for (const { members, predecessor } of this.#series) {
      const lastConsumedNumber = members.findLast(({ item }) => consumedItems.has(item))?.number ?? 0;
      // A novella numbered 1.5 is not a prerequisite for book 2.
      const nextNumber =
        members.find(({ number }) => number > lastConsumedNumber && Number.isInteger(number))?.number ?? Infinity;
      const hasStarted = lastConsumedNumber > 0 || (predecessor !== undefined && consumedItems.has(predecessor));
      const limit = hasStarted ? nextNumber : 1;
      for (const { item, number } of members) if (number > limit) yield item;
    }
  }
}
