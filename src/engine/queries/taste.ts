import type { RecommendationQuery } from '../../domain/recommendation.ts';
import { applyContext } from '../../recommender/context/apply-context.ts';
import { rankItems } from '../../recommender/ranking/rank-items.ts';
import { buildCandidateMask } from '../../recommender/ranking/recommend-items.ts';
import { createTasteMapper } from '../../recommender/taste/catalog-map.ts';
import { getInteractions } from '../../recommender/taste/interactions.ts';
import { createTasteSummarizer } from '../../recommender/taste/taste-summary.ts';
import type { TasteMap, TasteSummary } from '../../recommender/taste/taste-types.ts';
import { memoizeOnce } from '../../util/memoize.ts';
import type { Session } from '../session.ts';

/** Queries that describe the user's taste. */
export function createTasteQueries(session: Session) {
  const getTasteAnalyzer = memoizeOnce(() => createTasteSummarizer(session.recommender));
  const getCatalogProjector = memoizeOnce(() => createTasteMapper(session.recommender));
  return {
    getSummary: (): TasteSummary => getTasteAnalyzer()(getInteractions(session.resolvedEntries)),
    /** Undefined if the items are too few or too similar for a 2D projection. */
    getMap(query: RecommendationQuery): TasteMap | undefined {
      const model = session.recommender.modelNames.find((name) => name === query.model);
      const userContext = applyContext(session.userContext, { ...query, model });
      const candidateMask = buildCandidateMask(userContext, query);
      const recommendedItems = rankItems(userContext, { ...query, model, candidateMask }).map(({ item }) => item);
      return getCatalogProjector()?.(getInteractions(session.resolvedEntries), recommendedItems);
    },
  };
}
