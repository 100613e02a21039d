import type { Feedback } from '../../domain/profile.ts';
import type { GroupQuery } from '../../domain/social.ts';
import { getKindSubset } from '../kind-subset.ts';
import { applyQueryRules } from '../ranking/eligibility.ts';
import type { UserContext } from '../ranking/recommender.ts';

/** An item that any member rated below this is not recommended again. */
const MIN_REWATCH_RATING = 3;

function isEligibleForGroup({ state, rating = MIN_REWATCH_RATING }: Feedback, rewatches: boolean): boolean {
  return state === 'saved' || (rewatches && state !== 'dismissed' && rating >= MIN_REWATCH_RATING);
}

/**
 * 1 for each item of the query's kind that passes the filters and that no member excludes. Unlike in a single-user list, saved items are
 * eligible.
 */
export function buildGroupCandidateMask(
  host: UserContext,
  members: readonly UserContext[],
  query: GroupQuery,
): Uint8Array {
  const { catalog, franchises } = host.recommender;
  const allowed = getKindSubset(catalog, query.kind).mask.slice();
  applyQueryRules(host, query, allowed);
  for (const { userHistory: history } of members) {
    history.items.forEach(
      (item, index) => (allowed[item] &= Number(isEligibleForGroup(history.feedback[index], !!query.rewatches))),
    );
    for (const item of history.excludedItems) allowed[item] = 0;
    for (const item of franchises.getLaterInstallments(history.consumedItems)) allowed[item] = 0;
  }
  return allowed;
}
