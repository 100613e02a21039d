import type { RecommendationQuery } from '../../domain/recommendation.ts';
import { withAdjustments, type UserContext } from '../ranking/recommender.ts';
import { computeAspectAdjustment } from './aspect-adjustment.ts';
import { computeLabelAdjustment, selectLabeledEntries } from './context-labels.ts';
import { computeDemographicAdjustment } from './demographic-adjustment.ts';
import { blendHistorySubset } from './history-subset.ts';
import { computeImpressionAdjustment } from './impression-adjustment.ts';
import { selectRecentEntries } from './recency.ts';
import { computeSeasonAdjustment } from './seasons.ts';
import { computeTrendAdjustment } from './trends.ts';

/** Applies the query's recommendation context to `baseUserContext`, which is returned unchanged if there is none. */
export function applyContext(
  baseUserContext: UserContext,
  { context, model = 'hybrid' }: Pick<RecommendationQuery, 'context' | 'model'>,
): UserContext {
  if (!context) return baseUserContext;
  const { mark, recency, month, trend, aspect, groups, impressionPenalties } = context;
  const { recommender, userHistory: history } = baseUserContext;
  let userContext = baseUserContext;
  if (groups && model === 'demographic')
    userContext = withAdjustments(recommender.fit({ ...history, groups }), baseUserContext.adjustments);
  if (recency) userContext = blendHistorySubset(userContext, selectRecentEntries(history, recency), model);
  if (mark) userContext = blendHistorySubset(userContext, selectLabeledEntries(history, mark), model);
  const adjustments = [
    mark ? computeLabelAdjustment(baseUserContext, mark) : undefined,
    month ? computeSeasonAdjustment(recommender.catalog, month) : undefined,
    trend ? computeTrendAdjustment(recommender.catalog, trend) : undefined,
    aspect ? computeAspectAdjustment(baseUserContext, aspect) : undefined,
    groups && model === 'hybrid' ? computeDemographicAdjustment(baseUserContext, groups) : undefined,
    impressionPenalties && computeImpressionAdjustment(recommender.catalog, impressionPenalties),
  ];
  return withAdjustments(
    userContext,
    adjustments.filter((adjustment) => adjustment !== undefined),
  );
}
