// Measures the latency from a rating change to 12 explained recommendations for each context field, as the median of 15
// runs.
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { loadKernels } from '../../../src/cli/kernels.ts';
import type { RecommendationContext } from '../../../src/domain/context.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { recommendItems } from '../../../src/recommender/ranking/recommend-items.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { createDatedHistory } from '../support/hold-out.ts';

const catalog = await openCatalog(process.argv[2]);
const info = { ...catalog.info, aspects: ['story', 'acting'] };
const recommender = new Recommender({ ...catalog, info }, loadKernels());
const fullContext: RecommendationContext = { mark: 'Alone', recency: 1, trend: 'rising', aspect: 'story' };
const contexts: Record<string, RecommendationContext | undefined> = {
  none: undefined,
  ...Object.fromEntries(Object.entries(fullContext).map(([name, value]) => [name, { [name]: value }])),
  all: fullContext,
};

for (const count of [10, 2000, 20_000]) {
  const ratedItems = selectTopK(recommender.itemStats.popularity, 2 * count).filter((_, index) => index % 2 === 1);
  const createAnnotations = (index: number) =>
    index % 10 === 0 ? { occasions: ['Alone'], aspects: { story: 5 - (index % 3), acting: 3 } } : {};
  const history = createDatedHistory(
    Array.from(ratedItems, (item, index) => ({
      item,
      rating: 2 + (index % 4),
      day: 10_000 + (index >> 1),
      annotations: createAnnotations(index),
    })),
  );
  const medians = Object.entries(contexts).map(([name, context]) => {
    const durations = Array.from({ length: 15 }, () => {
      const start = performance.now();
      recommendItems(recommender.fit({ ...history }), { topN: 12, context });
      return performance.now() - start;
    });
    return `${name} ${durations.sort((a, b) => a - b)[7].toFixed(0)}`;
  });
  console.log(`${ratedItems.length} ratings, ms: ${medians.join(', ')}`);
}
