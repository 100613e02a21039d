// Holds out 20% of all ratings and predicts them, from each user's other ratings or from a small sample of them.
import { createPool } from '../../../src/cli/kernels.ts';
import { createTestPredicates, splitRatings } from '../../../src/evaluation/splits.ts';
import { getRowCount, selectRows } from '../../../src/math/csr-matrix.ts';
import { Random } from '../../../src/math/random.ts';
import { baselineDefinition } from '../../../src/recommender/models/baseline/model.ts';
import { ratingMfDefinition } from '../../../src/recommender/models/rating-mf/model.ts';
import { buildCatalog } from '../../../src/training/build-catalog.ts';
import { StageTracker } from '../../../src/training/stage-tracker.ts';
import { readSource } from '../support/read-source.ts';

const MAX_USER_COUNT = 20_000;

const source = await readSource(process.argv.slice(2));
const random = new Random(1);
const { train, test } = splitRatings(
  source.ratings,
  createTestPredicates(source.ratings, { method: 'hold-out', folds: 1 }, random)[0],
);
const [pool, stages] = [await createPool(), new StageTracker(Date.now)];
const catalog = await buildCatalog(
  { ...source, ratings: train },
  { pool, seed: 1, stages, models: ['baseline', 'rating-mf'] },
);
pool.close();

const users = random.createPermutation(getRowCount(test)).slice(0, MAX_USER_COUNT);
function evaluateModel(model, maxRatingCount: number) {
  let [count, squaredErrorSum, coveredCount, widthSum] = [0, 0, 0, 0];
  for (const user of users) {
    const [trainRow, testRow] = [train, test].map((matrix) => selectRows(matrix, [user]));
    const inputIndices = random.createPermutation(trainRow.indices.length).slice(0, maxRatingCount);
    const predictor = model.fit({
      items: inputIndices.map((index) => trainRow.indices[index]),
      ratings: Float32Array.from(inputIndices, (index) => trainRow.values[index]),
    });
    predictor.predictMany(testRow.indices).forEach(({ rating, low, high }, index) => {
      count++;
      squaredErrorSum += (rating - testRow.values[index]) ** 2;
      coveredCount += Number(low <= testRow.values[index] && testRow.values[index] <= high);
      widthSum += high - low;
    });
  }
  return {
    RMSE: +Math.sqrt(squaredErrorSum / count).toFixed(4),
    'coverage, %': +((100 * coveredCount) / count).toFixed(1),
    'interval width': +(widthSum / count).toFixed(2),
  };
}

console.table(
  [ratingMfDefinition, baselineDefinition].flatMap(({ name, load }) => {
    const model = load(catalog, pool);
    return [Infinity, 20, 5, 0].map((maxRatingCount) => ({
      model: name,
      'input ratings': maxRatingCount,
      ...evaluateModel(model, maxRatingCount),
    }));
  }),
);
