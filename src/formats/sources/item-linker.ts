import { greatest } from 'd3-array';
import {
  findNumberAttributeByRole,
  getLabels,
  hasLabels,
  type ExternalIds,
  type ItemTable,
} from '../../domain/items.ts';
import { getTitleKey, tokenizeTitle } from '../../util/text.ts';

export interface ItemReference {
  kind: string;
  title: string;
  year?: number;
  otherTitles?: string[];
  creators?: string[];
}

interface LinkableDescription extends Pick<ItemReference, 'kind' | 'title' | 'otherTitles'> {
  externalIds: ExternalIds;
  attributes: { year?: number; directors?: string[]; authors?: string[] };
}

/** Sources disagree by a year where a festival premiere precedes the release. */
const YEAR_TOLERANCE = 1;

/** Finds the item of one public source that a record of another source describes. */
export class ItemLinker {
  readonly #items: ItemTable;
  readonly #years: Float64Array | undefined;
  readonly #votes: Float64Array | undefined;
  readonly #ratingCounts: ArrayLike<number>;
  readonly #itemsByTitle = new Map<string, number[]>();

  constructor(items: ItemTable, defaultKind: string, ratingCounts: ArrayLike<number>) {
    this.#items = items;
    this.#years = findNumberAttributeByRole(items, 'year')?.values;
    this.#votes = findNumberAttributeByRole(items, 'votes')?.values;
    this.#ratingCounts = ratingCounts;
    items.titles.forEach((title, item) => {
      const kind = this.#getLabels('kind', item).at(0) ?? defaultKind;
      for (const key of new Set([title, ...items.otherTitles[item]].map((text) => `${kind}/${getTitleKey(text)}`)))
        if (!this.#itemsByTitle.get(key)?.push(item)) this.#itemsByTitle.set(key, [item]);
    });
  }

  /**
   * Returns the item with the kind, a title and about the year of `reference`, and no conflicting creators. Among
   * namesakes it prefers a shared creator, then the exact year, then popularity.
   */
  findByTitle(reference: ItemReference, isAvailable: (item: number) => boolean = () => true): number | undefined {
    const { kind, title, otherTitles = [], year = NaN, creators = [] } = reference;
    const nameTokens = new Set(creators.flatMap(tokenizeTitle));
    const candidates = [title, ...otherTitles]
      .flatMap((text) => this.#itemsByTitle.get(`${kind}/${getTitleKey(text)}`) ?? [])
      .flatMap((item) => {
        const yearGap = Math.abs((this.#years?.[item] ?? NaN) - year);
        const itemTokens = this.#getLabels('creator', item).flatMap(tokenizeTitle);
        const sharesCreator = itemTokens.some((token) => token.length > 1 && nameTokens.has(token));
        const hasConflict = !sharesCreator && nameTokens.size > 0 && itemTokens.length > 0;
        // MovieLens omits the year of some well-known films, such as Moonlight.
        const isRatedWithoutYear = Number.isNaN(this.#years?.[item]) && this.#ratingCounts[item] > 0;
        const isInRange = yearGap <= YEAR_TOLERANCE || (Number.isNaN(yearGap) && (sharesCreator || isRatedWithoutYear));
        const popularity = (this.#votes?.[item] || 0) + (this.#ratingCounts[item] ?? 0);
        return isInRange && !hasConflict && isAvailable(item)
          ? { item, sharesCreator, isExactYear: yearGap === 0, popularity }
          : [];
      });
    return greatest(
      candidates,
      (a, b) =>
        Number(a.sharesCreator) - Number(b.sharesCreator) ||
        Number(a.isExactYear) - Number(b.isExactYear) ||
        a.popularity - b.popularity,
    )?.item;
  }

  /** Returns each description's item, or undefined. No item is returned twice: ids link first, then titles. */
  linkAll(descriptions: readonly LinkableDescription[]): (number | undefined)[] {
    const { outsideIds } = this.#items;
    const itemsById = new Map(
      Object.entries(outsideIds).map(([scheme, ids]) => [scheme, new Map(ids.map((id, item) => [id, item]))]),
    );
    const claimedItems = new Set<number>();
    const claimItem = (item: number | undefined): number | undefined =>
      item === undefined || claimedItems.has(item) ? undefined : (claimedItems.add(item), item);
    const idLinks = descriptions.map(({ externalIds }) =>
      claimItem(Object.entries(externalIds).flatMap(([scheme, id]) => itemsById.get(scheme)?.get(id) ?? [])[0]),
    );
    return descriptions.map(({ externalIds, attributes, ...reference }, index) => {
      const hasOtherId = (item: number): boolean =>
        Object.entries(externalIds).some(([scheme, id]) => (outsideIds[scheme]?.[item] || id) !== id);
      return (
        idLinks[index] ??
        claimItem(
          this.findByTitle(
            { ...reference, year: attributes.year, creators: attributes.authors ?? attributes.directors },
            (item) => !claimedItems.has(item) && !hasOtherId(item),
          ),
        )
      );
    });
  }

  #getLabels(role: 'kind' | 'creator', item: number): string[] {
    return this.#items.attributes.flatMap((attribute) =>
      attribute.role === role && hasLabels(attribute) ? getLabels(attribute, item) : [],
    );
  }
}
