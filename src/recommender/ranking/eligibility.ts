import { getCatalogKinds } from '../../domain/catalog.ts';
import { isUserTagRequired } from '../../domain/constraints.ts';
import { CHILDREN_CONTEXT_TAG } from '../../domain/context.ts';
import type { EligibilityRules, RecommendationQuery } from '../../domain/recommendation.ts';
import { getKindSubset } from '../kind-subset.ts';
import { applyFilters } from '../search/filters.ts';
import { getChildSuitabilityMask } from './child-suitability.ts';
import type { UserContext } from './recommender.ts';

/** Clears each element of `mask` that is 0 in `otherMask`, and returns `mask`. */
export function intersectMasks(mask: Uint8Array, otherMask: Uint8Array): Uint8Array {
  for (let item = 0; item < mask.length; item++) mask[item] &= otherMask[item];
  return mask;
}

/** Clears `candidateMask` for each item that violates the query's `filters` or is unsuitable for its occasion. */
export function applyQueryRules(
  userContext: UserContext,
  query: Pick<RecommendationQuery, 'kind' | 'filters' | 'context'>,
  candidateMask: Uint8Array,
): Uint8Array {
  applyFilters(userContext, query, candidateMask);
  return query.context?.mark === CHILDREN_CONTEXT_TAG
    ? intersectMasks(candidateMask, getChildSuitabilityMask(userContext.recommender.catalog))
    : candidateMask;
}

/**
 * Returns 1 for each item, of any kind, that satisfies `rules`. A filter that requires a user tag is ignored: it selects
 * saved items for the user's own list, and would exclude every new item.
 */
export function buildRuleMask(
  userContext: UserContext,
  { filtersByKind, occasion }: EligibilityRules = {},
): Uint8Array {
  const { catalog } = userContext.recommender;
  const ruleMask = new Uint8Array(catalog.items.ids.length);
  for (const kind of getCatalogKinds(catalog.info)) {
    const filters = filtersByKind?.find((entry) => entry.kind === kind)?.filters;
    const query = {
      kind,
      filters: filters?.filter((filter) => !isUserTagRequired(filter)),
      context: { mark: occasion },
    };
    const kindMask = applyQueryRules(userContext, query, getKindSubset(catalog, kind).mask.slice());
    for (let item = 0; item < ruleMask.length; item++) ruleMask[item] |= kindMask[item];
  }
  return ruleMask;
}

/** Like `buildRuleMask`, and also 0 for each item that is dismissed, set aside or a candidate of an open match question. */
export function buildEligibilityMask(userContext: UserContext, rules?: EligibilityRules): Uint8Array {
  const eligibilityMask = buildRuleMask(userContext, rules);
  const { items, feedback, excludedItems } = userContext.userHistory;
  for (const item of excludedItems) eligibilityMask[item] = 0;
  items.forEach((item, index) => (eligibilityMask[item] &= Number(feedback[index].state !== 'dismissed')));
  return eligibilityMask;
}
