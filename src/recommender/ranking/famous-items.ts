import type { RecommendationQuery } from '../../domain/recommendation.ts';
import { selectTopK } from '../../math/top-k.ts';
import { applyContext } from '../context/apply-context.ts';
import { getKindSubset } from '../kind-subset.ts';
import { rankItems } from './rank-items.ts';
import { buildCandidateMask } from './recommend-items.ts';
import type { UserContext } from './recommender.ts';

/** An item is famous if it is within both limits of its kind, in descending popularity. */
const MAX_FAMOUS_COUNT = 600;
const MAX_FAMOUS_FRACTION = 0.25;

/** Returns the `query.topN` famous items that rank highest for `query`, other than `excludedItems`. */
export function selectFamousItems(
  baseContext: UserContext,
  query: RecommendationQuery,
  excludedItems: readonly number[],
): number[] {
  const userContext = applyContext(baseContext, query);
  const { catalog, itemStats } = userContext.recommender;
  const kindMask = getKindSubset(catalog, query.kind).mask;
  const kindItemCount = kindMask.reduce((count, isMember) => count + isMember, 0);
  const famousCount = Math.min(MAX_FAMOUS_COUNT, Math.ceil(MAX_FAMOUS_FRACTION * kindItemCount));
  const eligibilityMask = buildCandidateMask(userContext, query);
  const candidateMask = new Uint8Array(kindMask.length);
  for (const item of selectTopK(itemStats.popularity, famousCount, kindMask))
    candidateMask[item] = eligibilityMask[item];
  for (const item of excludedItems) candidateMask[item] = 0;
  return rankItems(userContext, { ...query, candidateMask }).map(({ item }) => item);
}
