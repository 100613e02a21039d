import type { RecommendationQuery } from '../../../domain/recommendation.ts';
import { preferences } from '../../services/preferences.ts';
import { selectedKind } from '../../services/selected-kind.ts';
import { getRecommendationContext } from '../context/context-state.ts';
import { persistentFilters } from '../find/search-records.ts';
import { banditRecords } from '../lab/experiment-records.ts';

export type ForYouQuery = Omit<RecommendationQuery, 'topN' | 'candidateIds'>;

const forYouQuery: ForYouQuery = $derived.by(() => {
  const { novelty, diversity } = preferences.rerankWeights.value;
  return {
    kind: selectedKind.name,
    novelty,
    diversity,
    model: banditRecords.get()?.turn?.model ?? preferences.model.value,
    filters: persistentFilters.value,
    context: getRecommendationContext(),
  };
});

/** The For you query, derived from stored records only, so that any screen can read it. Reading it is reactive. */
export function getForYouQuery(): ForYouQuery {
  return forYouQuery;
}
