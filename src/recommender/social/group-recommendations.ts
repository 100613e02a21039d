import { mean } from 'd3-array';
import { createItemCard } from '../../domain/items.ts';
import { DEFAULT_PROFILE } from '../../domain/profile.ts';
import type { EligibilityRules, Prediction } from '../../domain/recommendation.ts';
import {
  DEFAULT_GROUP_OPTIONS,
  MAX_GROUP_MEMBERS,
  type AggregationStrategy,
  type GroupQuery,
  type GroupRecommendations,
  type GroupRecommendedItem,
  type MemberSummary,
} from '../../domain/social.ts';
import { InputError } from '../../util/errors.ts';
import { applyContext } from '../context/apply-context.ts';
import { buildRuleMask, intersectMasks } from '../ranking/eligibility.ts';
import { computeListStats, findNonSerendipitousItems, selectPopularItems } from '../ranking/list-stats.ts';
import { predictRating } from '../ranking/recommend-items.ts';
import type { UserContext } from '../ranking/recommender.ts';
import { buildGroupCandidateMask } from './group-candidates.ts';
import { rankForGroup } from './group-ranking.ts';

export interface GroupMember {
  name: string;
  userContext: UserContext;
  rules?: EligibilityRules;
}

/** No reason mentions a member's ratings, since all members see the list. */
const REASON_FORMATTERS: Record<AggregationStrategy, (name: string) => string> = {
  average: () => 'Good for the group as a whole',
  'least-misery': (name) => `For ${name === DEFAULT_PROFILE.name ? 'me' : name}, with everyone in mind`,
  'fair-turns': (name) => (name === DEFAULT_PROFILE.name ? 'My turn' : `${name}’s turn`),
};

function computeMeanPrediction(views: readonly MemberSummary[]): Prediction | undefined {
  const predictions = views.flatMap(({ prediction }) => prediction ?? []);
  const computeFieldMean = (field: keyof Prediction): number =>
    mean(predictions, (prediction) => prediction[field]) ?? NaN;
  return predictions.length > 0
    ? { rating: computeFieldMean('rating'), low: computeFieldMean('low'), high: computeFieldMean('high') }
    : undefined;
}

/** @param host The user whose tags the filters refer to. Need not be one of `members`. */
export function recommendForGroup(
  members: readonly GroupMember[],
  query: GroupQuery,
  host = members[0]?.userContext,
): GroupRecommendations {
  if (members.length === 0 || members.length > MAX_GROUP_MEMBERS) {
    throw new InputError(`A group has from 1 to ${MAX_GROUP_MEMBERS} people; this one has ${members.length}.`);
  }
  const { strategy = DEFAULT_GROUP_OPTIONS.strategy } = query;
  // The context applies to all members, except for the demographic groups, which apply only to `host`.
  const guestQuery = { ...query, context: query.context && { ...query.context, groups: undefined } };
  const memberContexts = members.map(({ userContext }) =>
    applyContext(userContext, userContext === host ? query : guestQuery),
  );
  const { recommender } = memberContexts[0];
  const allowed = buildGroupCandidateMask(host, memberContexts, query);
  for (const { userContext, rules } of members) if (rules) intersectMasks(allowed, buildRuleMask(userContext, rules));
  const rankedItems = rankForGroup(memberContexts, allowed, query);

  const items = rankedItems.map(({ item, score, memberIndex = 0 }): GroupRecommendedItem => {
    const views = members.map(({ name, userContext }) => ({
      name,
      prediction: predictRating(userContext, item),
      seen: userContext.userHistory.consumedItems.has(item),
    }));
    return {
      ...createItemCard(recommender.catalog, item),
      score,
      prediction: computeMeanPrediction(views),
      reasons: [{ kind: 'group', text: REASON_FORMATTERS[strategy](members[memberIndex].name), weight: 1 }],
      members: views,
    };
  });
  const list = rankedItems.map(({ item }) => item);
  const popularItems = selectPopularItems(memberContexts[0], allowed, list.length);
  const baselineItems = new Set(
    memberContexts.flatMap((userContext) => [...findNonSerendipitousItems(userContext, allowed, list, popularItems)]),
  );
  return {
    items,
    stats: computeListStats(recommender, list, baselineItems),
    popularStats: computeListStats(recommender, popularItems.slice(0, list.length), baselineItems),
  };
}
