import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { createItemCard } from '../domain/items.ts';
import type { Entry, EntryMatch } from '../domain/profile.ts';
import type {
  ElicitationCard,
  EligibilityRules,
  ModelName,
  RecommendationQuery,
  Recommendations,
  RecommendedItem,
  Shelf,
} from '../domain/recommendation.ts';
import { LibraryMatcher, type MatchResolution } from '../matching/library-matcher.ts';
import type { Matcher } from '../matching/matcher.ts';
import type { Kernels } from '../math/kernels.ts';
import { buildShelves } from '../recommender/ranking/shelves.ts';
import { getKindSubset } from '../recommender/kind-subset.ts';
import { getEraIndices, selectElicitationItems } from '../recommender/ranking/elicitation.ts';
import { requireScorer } from '../recommender/ranking/rank-items.ts';
import { describeItems, recommendItems } from '../recommender/ranking/recommend-items.ts';
import { Recommender, type UserContext } from '../recommender/ranking/recommender.ts';
import { buildResolvedHistory } from '../recommender/resolved-feedback.ts';
import { createMatcher } from './create-matcher.ts';

/** One user's library matched against one catalog. Its methods identify items by id. */
export class Session {
  readonly catalog: Catalog;
  readonly kernels: Kernels;
  readonly recommender: Recommender;
  readonly matcher: Matcher;
  #libraryMatcher: LibraryMatcher<string, Entry>;
  #userContext: UserContext | undefined;

  constructor(catalog: Catalog, kernels: Kernels, matcher = createMatcher(catalog)) {
    this.catalog = catalog;
    this.kernels = kernels;
    this.recommender = new Recommender(catalog, kernels, { isLazy: true });
    this.matcher = matcher;
    this.#libraryMatcher = new LibraryMatcher(matcher);
  }

  /** The user's fitted scorers, cached until an entry changes. */
  get userContext(): UserContext {
    return (this.#userContext ??= this.#fitUser());
  }

  /** Returns what `userContext` would be after `updateEntries(entries)`, none of which may be `deleted`. */
  previewUserContext(entries: readonly Entry[]): UserContext {
    if (entries.length === 0) return this.userContext;
    const matcher = this.#libraryMatcher;
    const previousEntries = entries.map(({ id }) => [id, matcher.resolutions.get(id)?.feedback] as const);
    try {
      matcher.updateEntries(entries.map((entry) => [entry.id, entry]));
      return this.#fitUser();
    } finally {
      matcher.updateEntries(previousEntries);
    }
  }

  /** The non-deleted entries, each with its matched `item`, if any. */
  get resolvedEntries(): MatchResolution<Entry>[] {
    return [...this.#libraryMatcher.resolutions.values()];
  }

  setEntries(entries: readonly Entry[]): EntryMatch[] {
    this.#libraryMatcher = new LibraryMatcher(this.matcher);
    return this.updateEntries(entries);
  }

  /** Returns the match of each of `changedEntries`, and of any other entry whose match they changed. */
  updateEntries(changedEntries: readonly Entry[]): EntryMatch[] {
    this.#userContext = undefined;
    const updates = changedEntries.map((entry) => [entry.id, entry.deleted ? undefined : entry] as const);
    return Array.from(this.#libraryMatcher.updateEntries(updates), (entryId) => this.#getEntryMatch(entryId));
  }

  recommend(query: RecommendationQuery): Recommendations {
    return recommendItems(this.userContext, query);
  }

  /** Each shelf has at most `query.topN` items, and none of `listedIds`. */
  buildShelves(query: RecommendationQuery, listedIds: readonly string[] = []): Shelf[] {
    return buildShelves(this.userContext, query, this.getItemIndices(listedIds));
  }

  /** Ignores `ids` that are not in the catalog. */
  describeItems(ids: readonly string[], model?: ModelName): RecommendedItem[] {
    return describeItems(this.userContext, new Uint32Array(this.getItemIndices(ids)), model);
  }

  selectElicitationItems(
    count: number,
    skippedIds: readonly string[],
    kind?: string,
    rules?: EligibilityRules,
  ): ElicitationCard[] {
    const subset = getKindSubset(this.catalog, kind);
    return selectElicitationItems(this.userContext, count, this.getItemIndices(skippedIds), kind, rules).map(
      (item) => ({
        ...createItemCard(this.catalog, item),
        eraIndex: getEraIndices(subset)[item],
      }),
    );
  }

  /** Returns the user's score for every item, on an arbitrary scale. */
  getTasteScores(): Float32Array {
    const scorer = requireScorer(this.userContext);
    return scorer.getRetrievalScores?.() ?? scorer.scoreAll();
  }

  getItemIndices(ids: readonly string[]): number[] {
    return ids.flatMap((id) => this.recommender.findItemIndex(id) ?? []);
  }

  #fitUser(): UserContext {
    return this.recommender.fit(buildResolvedHistory(this.resolvedEntries, getCatalogKinds(this.catalog.info)));
  }

  #getEntryMatch(entryId: string): EntryMatch {
    const item = this.#libraryMatcher.resolutions.get(entryId)?.item;
    if (item === undefined) return { entryId, status: 'unknown' };
    return { entryId, status: 'matched', itemId: this.catalog.items.ids[item] };
  }
}
