import { createItemCard } from '../../domain/items.ts';
import type {
  ListComparison,
  ModelName,
  Prediction,
  RecommendationQuery,
  Recommendations,
  RecommendedItem,
} from '../../domain/recommendation.ts';
import { applyContext } from '../context/apply-context.ts';
import { applyQueryRules } from './eligibility.ts';
import { computeListStats, findNonSerendipitousItems, selectPopularItems } from './list-stats.ts';
import { buildUnseenMask, rankItems, requireScorer, type RankedItem } from './rank-items.ts';
import { buildReasons } from './reasons.ts';
import type { UserContext } from './recommender.ts';

/** Predicts the rating of any item, with the best rating predictor that the catalog has. */
export function predictRating(userContext: UserContext, item: number): Prediction | undefined {
  return getRatingScorer(userContext)?.predict?.(item);
}

export function getRatingScorer({ getScorer }: UserContext): ReturnType<UserContext['getScorer']> {
  return getScorer('rating-mf') ?? getScorer('baseline');
}

export function buildRecommendedItems(
  userContext: UserContext,
  rankedItems: readonly RankedItem[],
  model?: ModelName,
  isBrief = false,
): RecommendedItem[] {
  const scorer = requireScorer(userContext, model);
  return rankedItems.map(({ item, score }) => ({
    ...createItemCard(userContext.recommender.catalog, item),
    score,
    prediction: predictRating(userContext, item),
    reasons: buildReasons(userContext, scorer, item, isBrief),
  }));
}

/** Builds recommendations for `items` that were selected elsewhere, in the same order. */
export function describeItems(userContext: UserContext, items: Uint32Array, model?: ModelName): RecommendedItem[] {
  const scores = requireScorer(userContext, model).score(items);
  const rankedItems = Array.from(items, (item, index) => ({ item, score: scores[index] || 0 }));
  return buildRecommendedItems(userContext, rankedItems, model);
}

/** Returns 1 for each item that a list for this query may contain. */
export function buildCandidateMask(
  userContext: UserContext,
  { candidateIds, filters, kind, context }: Omit<RecommendationQuery, 'topN'>,
): Uint8Array {
  const { recommender } = userContext;
  const candidateMask = candidateIds
    ? new Uint8Array(recommender.catalog.items.ids.length)
    : buildUnseenMask(userContext, kind);
  for (const item of candidateIds?.flatMap((id) => recommender.findItemIndex(id) ?? []) ?? []) candidateMask[item] = 1;
  return applyQueryRules(userContext, { filters, kind, context }, candidateMask);
}

/** Returns the list with only the first reason of each item. It is all that a rating has to wait for. */
export function recommendBriefly(baseContext: UserContext, query: RecommendationQuery): RecommendedItem[] {
  const userContext = applyContext(baseContext, query);
  const rankedItems = rankItems(userContext, { ...query, candidateMask: buildCandidateMask(userContext, query) });
  return buildRecommendedItems(userContext, rankedItems, query.model, true);
}

/** `userContext` and `candidateMask` must be those from which `list` was ranked. */
export function compareWithPopularList(
  userContext: UserContext,
  candidateMask: Uint8Array,
  list: number[],
): ListComparison {
  const popularItems = selectPopularItems(userContext, candidateMask, list.length);
  const expectedItems = findNonSerendipitousItems(userContext, candidateMask, list, popularItems);
  return {
    stats: computeListStats(userContext.recommender, list, expectedItems),
    popularStats: computeListStats(userContext.recommender, popularItems.slice(0, list.length), expectedItems),
  };
}

export function recommendItems(baseContext: UserContext, query: RecommendationQuery): Recommendations {
  const userContext = applyContext(baseContext, query);
  const candidateMask = buildCandidateMask(userContext, query);
  const rankedItems = rankItems(userContext, { ...query, candidateMask });
  const list = rankedItems.map(({ item }) => item);
  return {
    items: buildRecommendedItems(userContext, rankedItems, query.model),
    ...compareWithPopularList(userContext, candidateMask, list),
  };
}
