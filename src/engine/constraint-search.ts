import { LRUCache } from 'lru-cache';
import type { Catalog } from '../domain/catalog.ts';
import { findDistanceConstraint, USER_TAGS_ATTRIBUTE } from '../domain/constraints.ts';
import { getItemKind } from '../domain/items.ts';
import { resolveKind } from '../domain/kinds.ts';
import { getTags } from '../domain/profile.ts';
import type {
  ConstraintOption,
  ConstraintQuery,
  ConstraintSearchResult,
  ParsedQuery,
  Synonym,
} from '../domain/search.ts';
import { buildRuleMask } from '../recommender/ranking/eligibility.ts';
import type { UserContext } from '../recommender/ranking/recommender.ts';
import { findSimilarItems } from '../recommender/ranking/similar-items.ts';
import { withUserTags } from '../recommender/search/filters.ts';
import { parseForKind, parseRequest } from '../recommender/search/query-parser/parse-request.ts';
import { searchCatalog, searchLabels, type SearchContext } from '../recommender/search/search.ts';
import { getVectorVersion } from '../recommender/search/semantic-index.ts';
import { normalizeByRank } from '../recommender/search/utility.ts';
import { InputError } from '../util/errors.ts';
import { memoizeOnce, memoizeWeak } from '../util/memoize.ts';
import type { Session } from './session.ts';

/** Number of the anchor's collaborative neighbors that get a nonzero similarity. */
const NEIGHBOR_COUNT = 500;

/** Constraint search over a session's catalog, with the user's taste scores and collaborative similarity. */
export class ConstraintSearch {
  readonly #session: Session;
  readonly #similarityCache = new LRUCache<string, Float32Array>({ max: 8 });

  /** Memoized by `UserContext`, which is replaced whenever an entry changes. */
  readonly #getUserSignals = memoizeWeak(({ userHistory }: UserContext): SearchContext => {
    const values = normalizeByRank(this.#session.getTasteScores());
    const text = userHistory.items.length + userHistory.unmatchedEntries.length > 0 ? 'Suits your taste' : 'Popular';
    return {
      taste: values.some((value) => value > 0) ? { text, values } : undefined,
      popularity: this.#session.recommender.itemStats.popularity,
      seenItems: this.#session.resolvedEntries.flatMap(({ item, overlappingItems, feedback }) =>
        feedback.state === 'saved' ? [] : overlappingItems.concat(item ?? []),
      ),
    };
  });

  readonly #getTaggedCatalog = memoizeWeak<UserContext, { catalog: () => Catalog; hasTags: boolean }>(() => {
    const { catalog } = this.#session;
    const taggedEntries = this.#session.resolvedEntries.filter(({ feedback }) => getTags(feedback).length > 0);
    return {
      catalog: memoizeOnce(() => ({ ...catalog, items: withUserTags(catalog.items, taggedEntries) })),
      hasTags: taggedEntries.length > 0,
    };
  });

  constructor(session: Session) {
    this.#session = session;
  }

  resolveAnchor(id: string): number {
    const anchor = this.#session.recommender.findItemIndex(id);
    if (anchor === undefined) throw new InputError(`This catalog has no item with the id "${id}".`);
    return anchor;
  }

  search(query: ConstraintQuery): ConstraintSearchResult {
    return searchCatalog(this.#getCatalog(query), query, this.#getSearchContext(query));
  }

  searchLabels(query: ConstraintQuery, attribute: string, text: string): ConstraintOption[] {
    return searchLabels(this.#getCatalog(query), query, this.#getSearchContext(query), attribute, text);
  }

  /** Only with a `query` can `text` name an anchor item, a critique, keywords or another kind than `kind`. */
  parseQuery(text: string, synonyms: Synonym[], query?: ConstraintQuery, kind = query?.kind): ParsedQuery {
    const catalog = this.#getCatalog(query);
    const currentKind = resolveKind(catalog.info, kind);
    if (!query) return parseForKind(catalog, currentKind, text, { synonyms });
    return parseRequest(catalog, currentKind, text, {
      synonyms,
      anchor: query.like && this.#session.recommender.findItemIndex(query.like.id),
      center: findDistanceConstraint(query.constraints),
      popularity: this.#session.recommender.itemStats.popularity,
    });
  }

  /** Includes the user tags attribute if the user has tags or `query` constrains them. */
  #getCatalog(query?: ConstraintQuery): Catalog {
    const { catalog, hasTags } = this.#getTaggedCatalog(this.#session.userContext);
    const hasTagConstraint = query?.constraints.some(({ attribute }) => attribute === USER_TAGS_ATTRIBUTE.name);
    return hasTags || hasTagConstraint ? catalog() : this.#session.catalog;
  }

  #getSearchContext({ like, kind, eligibilityRules }: ConstraintQuery): SearchContext {
    const { userContext } = this.#session;
    const userSignals = {
      ...this.#getUserSignals(userContext),
      ruleMask: eligibilityRules && buildRuleMask(userContext, eligibilityRules),
    };
    if (!like) return userSignals;
    const anchor = this.resolveAnchor(like.id);
    return {
      ...userSignals,
      anchor,
      anchorSimilarities: this.#getAnchorSimilarities(anchor, resolveKind(this.#session.catalog.info, kind)),
    };
  }

  #getAnchorSimilarities(anchor: number, kind: string): Float32Array | undefined {
    const { recommender } = this.#session;
    const isRatedInKind = recommender.itemStats.counts[anchor] > 0 && getItemKind(recommender.catalog, anchor) === kind;
    if (!isRatedInKind && !recommender.catalog.items.similarItems) return undefined;
    const key = `${anchor} ${kind} ${getVectorVersion(recommender.catalog.items)}`;
    const cached = this.#similarityCache.get(key);
    if (cached) return cached;
    const values = new Float32Array(recommender.catalog.items.ids.length);
    findSimilarItems(recommender, anchor, NEIGHBOR_COUNT, undefined, kind).forEach(
      (item, rank) => (values[item] = 1 - Math.sqrt(rank / NEIGHBOR_COUNT)),
    );
    this.#similarityCache.set(key, values);
    return values;
  }
}
