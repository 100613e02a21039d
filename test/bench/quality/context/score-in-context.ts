import type { RecommendationContext } from '../../../../src/domain/context.ts';
import { applyContext } from '../../../../src/recommender/context/apply-context.ts';
import { rankItems } from '../../../../src/recommender/ranking/rank-items.ts';
import type { UserContext } from '../../../../src/recommender/ranking/recommender.ts';
import { computeNdcgAt10 } from '../../support/statistics.ts';

export function recommendInContext(userContext: UserContext, context?: RecommendationContext, model?) {
  const query = { topN: 10, novelty: 0, diversity: 0, model, context };
  return rankItems(applyContext(userContext, query), query).map(({ item }) => item);
}

export const scoreInContext = (
  userContext: UserContext,
  relevantItems: Set<number>,
  context?: RecommendationContext,
  model?,
) => computeNdcgAt10(recommendInContext(userContext, context, model), relevantItems);
