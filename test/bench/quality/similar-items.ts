// Precision@10 of the starter's similar items, where relevant means among the 30 nearest by item-kNN in CATALOG, a
// MovieLens catalog with far more ratings.
import { deviation, mean } from 'd3-array';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { readItemVectors } from '../../../src/cli/encoder/catalog-vectors.ts';
import { loadKernels } from '../../../src/cli/kernels.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { buildHistoryFromRatings } from '../../../src/recommender/models/user-history.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { findSimilarItems } from '../../../src/recommender/ranking/similar-items.ts';
import { SemanticIndex, setSemanticIndex } from '../../../src/recommender/search/semantic-index.ts';

const SAMPLE_SIZE = 250;

const [starter, reference] = [await openCatalog(), await openCatalog(process.argv[2])];
const [recommender, referenceRecommender] = [starter, reference].map(
  (catalog) => new Recommender(catalog, loadKernels()),
);
const itemVectors = await readItemVectors(starter);
const semanticIndex = new SemanticIndex(itemVectors, () => Promise.reject(new Error('No query should be encoded.')));
const referenceItems = starter.items.ids.map((id) => referenceRecommender.findItemIndex(id) ?? -1);
const getReferenceCount = (item: number) => referenceRecommender.itemStats.counts[referenceItems[item]] ?? 0;
const mask = Uint8Array.from(referenceItems, (_, item) => +(getReferenceCount(item) >= 20));
const referenceMask = new Uint8Array(reference.items.ids.length);
referenceItems.forEach((referenceItem, item) => mask[item] && (referenceMask[referenceItem] = 1));

function measurePrecisions(item: number) {
  const history = buildHistoryFromRatings([referenceItems[item]], [5]);
  const scores = referenceRecommender.fit(history).getScorer('item-knn')!.scoreAll().with(referenceItems[item], NaN);
  const relevantItems = new Set(selectTopK(scores, 30, referenceMask));
  return [undefined, semanticIndex].map((index) => {
    setSemanticIndex(starter.items, index);
    return mean(findSimilarItems(recommender, item, 10, mask), (other) => +relevantItems.has(referenceItems[other]))!;
  });
}

for (const [name, minCount, maxCount] of [
  ['under 5 ratings', 0, 4],
  ['20 ratings or more', 20, Infinity],
] as const) {
  const { counts } = recommender.itemStats;
  const items = [...mask.keys()].filter(
    (item) =>
      itemVectors.hasVector(item) &&
      getReferenceCount(item) >= 200 &&
      counts[item] >= minCount &&
      counts[item] <= maxCount,
  );
  const rows = items.filter((_, index) => index % Math.ceil(items.length / SAMPLE_SIZE) === 0).map(measurePrecisions);
  const [before, after] = [0, 1].map((column) => mean(rows, (row) => row[column])!.toFixed(3));
  const margin = (1.96 * deviation(rows, (row) => row[1] - row[0])!) / Math.sqrt(rows.length);
  console.log(`${rows.length} films with ${name}: ${before} without vectors, ${after} with (± ${margin.toFixed(3)})`);
}
