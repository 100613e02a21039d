import { tick, untrack } from 'svelte';
import type { ItemMetadata } from '../../../domain/items.ts';
import type { Entry, Feedback } from '../../../domain/profile.ts';
import type {
  ListComparison,
  RecommendationQuery,
  Recommendations,
  RecommendedItem,
  RerankWeights,
  Shelf,
} from '../../../domain/recommendation.ts';
import { isJsonEqual } from '../../../profile/json.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { LiveQuery } from '../../services/live-query.svelte.ts';
import { preferences } from '../../services/preferences.ts';
import { recommendationClient } from '../../services/recommendations.ts';
import { loadSlot } from '../../shell/load-slot.ts';
import type { Router } from '../../shell/router.svelte.ts';
import type { ListOverride, SlotExtension } from '../../shell/slots.ts';
import { BriefListFetcher } from './brief-list-fetcher.ts';
import { getForYouQuery } from './for-you-query.svelte.ts';
import { readImpressionPenalties } from './impression-records.ts';

type ControlExtension = SlotExtension<'for-you-control'>;

const PAGE_SIZE = 12;
const MAX_LIST_LENGTH = 60;
const SHELF_LENGTH = 4;
/** The statistics and the shelves load after input pauses, so that they delay neither a slider nor the next rating. */
const COMPARISON_DEBOUNCE_MS = 80;
const SHELF_DEBOUNCE_MS = 400;

/** The items of a brief list have only their first reasons. */
interface BriefList {
  items: RecommendedItem[];
  briefQuery: RecommendationQuery;
}

type FetchedList = (Recommendations | BriefList) & Pick<ListOverride, 'caption'>;

/**
 * Returns `items` with the objects of `displayedItems` that are equal, so that those are not rendered again. The query
 * that follows a commit normally repeats the whole list.
 */
function reuseUnchanged(items: RecommendedItem[], displayedItems: RecommendedItem[]): RecommendedItem[] {
  if (isJsonEqual(items, displayedItems)) return displayedItems;
  return items.map((item) => {
    const work = displayedItems.find(({ id }) => id === item.id)?.work;
    return work && isJsonEqual(work, item.work) ? { ...item, work } : item;
  });
}

/** The For you list, its length and its overrides. */
export class ForYouList {
  /** Derived from the stored weights, and overridden while a slider is dragged. */
  rerankWeights: RerankWeights = $derived(preferences.rerankWeights.value);
  controls = $state.raw<ControlExtension[]>([]);
  readonly #router: Router;
  #shelves = $state.raw<Shelf[]>([]);
  readonly #hasSummaryAbove: () => boolean;
  #overrides = $state.raw<{ owner: ControlExtension; override: ListOverride }[]>([]);
  #comparison = $state.raw<ListComparison>();
  /** The list for which `#comparison` was last requested. */
  #comparedList?: BriefList;
  readonly #fetcher = new BriefListFetcher();
  #isReady = $state(false);
  /** Read once per visit, so that neither a new day nor a sync reorders a displayed list. */
  readonly #impressionPenalties = readImpressionPenalties();

  /** `caption` is attached to the result, so that one source's items never get another's captions. */
  readonly list = new LiveQuery((): Promise<FetchedList> | undefined => {
    const { override, query } = this;
    // A query sent before the catalog opens would be stale at once, and run twice.
    const isOpening = !engine.info && engine.status === 'opening';
    if (!this.#isReady || isOpening || override?.view) return undefined;
    const response = override?.fetchList?.(query) ?? this.#fetchBriefList(query);
    return response.then((list) => Object.assign(list, { caption: override?.caption }));
  });

  /** The list with its statistics, which lag behind a brief list by `COMPARISON_DEBOUNCE_MS`. */
  readonly recommendations = $derived.by((): Recommendations | undefined => {
    const list = this.list.value;
    if (!list || 'stats' in list) return list;
    return this.#comparison && { ...this.#comparison, items: list.items };
  });

  constructor(router: Router, hasSummaryAbove: () => boolean) {
    this.#router = router;
    this.#hasSummaryAbove = hasSummaryAbove;
    void this.#mountControls();
    $effect(() => {
      const listedItems = this.list.value?.items ?? [];
      const timer = setTimeout(() => void this.#loadShelves(listedItems), SHELF_DEBOUNCE_MS);
      return () => clearTimeout(timer);
    });
    $effect(() => {
      const list = this.list.value;
      if (!list || 'stats' in list || list === this.#comparedList) return undefined;
      const timer = setTimeout(() => void this.#loadComparison(list), COMPARISON_DEBOUNCE_MS);
      return () => clearTimeout(timer);
    });
  }

  /** Omits an item that has entered the list since the shelves were loaded. */
  get shelves(): Shelf[] {
    const isUnlisted = ({ id }: RecommendedItem): boolean => !this.list.value?.items.some((item) => item.id === id);
    return this.#shelves.map((shelf) =>
      shelf.items.every(isUnlisted) ? shelf : { ...shelf, items: shelf.items.filter(isUnlisted) },
    );
  }

  get override(): ListOverride | undefined {
    return this.#overrides.at(-1)?.override;
  }

  get #topN(): number {
    return Number(this.#router.state.top ?? PAGE_SIZE);
  }

  get hasMore(): boolean {
    return this.#topN < MAX_LIST_LENGTH && (this.list.pending || this.list.value?.items.length === this.#topN);
  }

  showMore(): void {
    this.#router.updateState({ top: this.#topN + PAGE_SIZE });
  }

  setListOverride(owner: ControlExtension, override: ListOverride | undefined): void {
    const otherOverrides = untrack(() => this.#overrides).filter((other) => other.owner !== owner);
    this.#overrides = override ? [...otherOverrides, { owner, override }] : otherOverrides;
  }

  /** An override, such as an interleaving test, gets no impression penalties. */
  get query(): RecommendationQuery {
    const { novelty, diversity } = this.rerankWeights;
    const query = { ...getForYouQuery(), topN: this.#topN, novelty, diversity };
    const impressionPenalties = this.override ? undefined : this.#impressionPenalties;
    return impressionPenalties ? { ...query, context: { ...query.context, impressionPenalties } } : query;
  }

  /** Computes the list that would follow `feedback`, which the user is about to give. */
  readonly prefetchList = (target: ItemMetadata | Entry, feedback: Feedback): void => {
    if (!this.override?.fetchList)
      void this.#fetcher.prefetchList(this.query, library.previewFeedback(target, feedback));
  };

  async #fetchBriefList(briefQuery: RecommendationQuery): Promise<BriefList> {
    const items = await this.#fetcher.fetchList(briefQuery);
    const list = { items: reuseUnchanged(items, this.list.value?.items ?? []), briefQuery };
    // The first list waits for its statistics if they would otherwise shift it down the page.
    if (!this.#comparison && this.#hasSummaryAbove()) await this.#loadComparison(list);
    return list;
  }

  async #loadComparison(list: BriefList): Promise<void> {
    this.#comparedList = list;
    const listedIds = list.items.map(({ id }) => id);
    // An error here also fails the list query, which reports it.
    this.#comparison = await recommendationClient
      .compareWithPopularList(list.briefQuery, listedIds)
      .catch(() => undefined);
  }

  async #loadShelves(listedItems: RecommendedItem[]): Promise<void> {
    const listedIds = listedItems.map(({ id }) => id);
    const shouldLoad = listedItems.length > 0 && !this.override;
    this.#shelves = shouldLoad
      ? await recommendationClient.buildShelves({ ...this.query, topN: SHELF_LENGTH }, listedIds).catch(() => [])
      : [];
  }

  /** The first query waits for the controls, so that the default list never precedes an override. */
  async #mountControls(): Promise<void> {
    this.controls = await loadSlot('for-you-control');
    await tick();
    this.#isReady = true;
  }
}
