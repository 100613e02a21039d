import type { ItemMetadata } from '../domain/items.ts';
import { tokenizeTitle } from '../util/text.ts';
import type { CatalogIndex } from './catalog-index.ts';
import { getLooseTitleKey, parseSeriesSuffix, stripEdition, type SeriesRange } from './title-normalization.ts';

const OMNIBUS_PATTERN =
  /\b(?:box(?:ed)?[ -]?set|omnibus|(?:du|tri|tetra)logy|quartet|complete (?:series|collection|saga)|collection$|(?:collection|books?|vol(?:ume)?s?\.?) \d+ ?[-–] ?\d+)/i;
const VOLUME_COUNT_BY_WORD: Record<string, number> = { duology: 2, trilogy: 3, tetralogy: 4, quartet: 4 };
const SERIES_NAME_AFFIX_PATTERN = /^the | (?:chronicles|saga|series|trilogy|cycle|quartet)$/gi;

interface BookDescription {
  titleKeys: string[];
  /** The tokens of the main title, separated and enclosed by spaces. */
  phrase: string;
  seriesPhrase?: string;
  range: SeriesRange | undefined;
  isOmnibus: boolean;
}

const toPhrase = (text: string): string => ` ${tokenizeTitle(text).join(' ')} `;

/** Equal for "Dune", "Dune Chronicles" and "The Dune Saga". */
export function getSeriesPhrase(name: string): string {
  return toPhrase(name.replace(SERIES_NAME_AFFIX_PATTERN, ''));
}

/** Returns the volumes that the title of an omnibus names, or all volumes. */
function inferVolumeRange(title: string): Pick<SeriesRange, 'first' | 'last'> {
  const [, first, last] = /(\d+) ?[-–] ?(\d+)/.exec(title) ?? [];
  if (first) return { first: Number(first), last: Number(last) };
  const word = tokenizeTitle(title).find((token) => Object.hasOwn(VOLUME_COUNT_BY_WORD, token));
  return { first: 1, last: word ? VOLUME_COUNT_BY_WORD[word] : Infinity };
}

function describeBook(titles: string[], range: SeriesRange | undefined, isNamedAsSeries = false): BookDescription {
  const [title] = titles;
  const hasSeveralVolumes = range !== undefined && range.last > range.first;
  const isOmnibus = hasSeveralVolumes || isNamedAsSeries || OMNIBUS_PATTERN.test(title);
  return {
    titleKeys: titles.map(getLooseTitleKey),
    phrase: toPhrase(title),
    seriesPhrase: range && getSeriesPhrase(range.name),
    range: isOmnibus && !hasSeveralVolumes ? { name: range?.name ?? '', ...inferVolumeRange(title) } : range,
    isOmnibus,
  };
}

function containsVolume(omnibus: BookDescription, volume: BookDescription): boolean {
  if (!omnibus.isOmnibus || volume.isOmnibus) return false;
  if (omnibus.phrase.includes(volume.phrase)) return true;
  if (!omnibus.range || !volume.range || !volume.seriesPhrase) return false;
  const isSameSeries = omnibus.seriesPhrase === volume.seriesPhrase || omnibus.phrase.includes(volume.seriesPhrase);
  return isSameSeries && volume.range.first >= omnibus.range.first && volume.range.first <= omnibus.range.last;
}

function hasCommonText(first: BookDescription, second: BookDescription): boolean {
  if (first.titleKeys.some((key) => second.titleKeys.includes(key))) return true;
  if (first.isOmnibus && second.isOmnibus)
    return first.seriesPhrase !== undefined && first.seriesPhrase === second.seriesPhrase;
  return containsVolume(first, second) || containsVolume(second, first);
}

/** Finds the catalog items that share their text with a book: other editions, its omnibuses, or its volumes. */
export class BookEditions {
  readonly #index: CatalogIndex;
  readonly #descriptions = new Map<number, BookDescription>();

  constructor(index: CatalogIndex) {
    this.#index = index;
  }

  /** `item` is the match of `metadata`, if any. It is not part of the result. */
  findOverlappingItems(metadata: ItemMetadata, item?: number): number[] {
    if (metadata.kind !== 'book') return [];
    const author = (item === undefined ? undefined : this.#index.getCreators(item).at(0)) ?? metadata.creators?.at(0);
    if (!author) return [];
    const titles = [metadata.title, ...(metadata.otherTitles ?? [])].map(stripEdition);
    const books = [describeBook(titles, parseSeriesSuffix(metadata.title))];
    if (item !== undefined && !books[0].isOmnibus) books.push(this.#describeItem(item));
    return this.#index
      .findByCreator(author)
      .filter((other) => other !== item && this.#index.getKind(other) === 'book')
      .filter((other) => books.some((book) => hasCommonText(book, this.#describeItem(other))));
  }

  isOmnibus(item: number): boolean {
    return this.#describeItem(item).isOmnibus;
  }

  #describeItem(item: number): BookDescription {
    const description =
      this.#descriptions.get(item) ??
      describeBook(
        this.#index.getTitles(item).map(stripEdition),
        this.#index.getSeriesRange(item),
        this.#isNamedAsSeries(item),
      );
    this.#descriptions.set(item, description);
    return description;
  }

  /** "The Lord of the Rings" has the name of its series, whose first volume is another item, so it is an omnibus. */
  #isNamedAsSeries(item: number): boolean {
    const [[title], range] = [this.#index.getTitles(item), this.#index.getSeriesRange(item)];
    if (!range || getLooseTitleKey(title) !== getLooseTitleKey(range.name)) return false;
    return this.#index.findByCreator(this.#index.getCreators(item).at(0) ?? '').some((other) => {
      const [[otherTitle], otherRange] = [this.#index.getTitles(other), this.#index.getSeriesRange(other)];
      const isSameVolume = otherRange?.name === range.name && otherRange.first === range.first;
      return (
        isSameVolume && !toPhrase(otherTitle).includes(getSeriesPhrase(title)) && !OMNIBUS_PATTERN.test(otherTitle)
      );
    });
  }
}
