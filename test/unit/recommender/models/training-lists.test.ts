import { expect, test } from 'vitest';
import { readSection } from '../../../../src/domain/catalog.ts';
import { Random } from '../../../../src/math/random.ts';
import { selectTopK } from '../../../../src/math/top-k.ts';
import { fitBlend } from '../../../../src/recommender/models/hybrid/blend.ts';
import { computeItemFeatures, RankerFeatures } from '../../../../src/recommender/models/hybrid/ranker-features.ts';
import { completeList, createListBuilder } from '../../../../src/recommender/models/hybrid/training-lists.ts';
import { createRatingModel } from '../../../../src/recommender/models/rating-mf/model.ts';
import { RATING_MF_SECTION } from '../../../../src/recommender/models/rating-mf/section.ts';
import { generateValidationUsers } from '../../../../src/recommender/models/validation-users.ts';
import { createClusteredDataset } from '../../../support/clustered-dataset.ts';
import { loadTestKernels } from '../../../support/kernels.ts';
import { buildTestRecommender } from '../../../support/synthetic-source.ts';
import { expectArrayClose } from '../../training/helpers.ts';

test('training lists have the rows and the top candidates that a recommendation would compute', async () => {
  // Has more items than are retrieved as candidates.
  const source = createClusteredDataset(300, 600);
  const recommender = await buildTestRecommender(source);
  const { catalog, itemStats } = recommender;
  const [kernels, random] = [loadTestKernels(), new Random(1)];
  const itemFeatures = computeItemFeatures(catalog, itemStats);
  const ratingModel = createRatingModel(kernels, readSection(catalog, RATING_MF_SECTION)!);
  const buildList = createListBuilder(catalog, kernels, (history) => recommender.fit(history).getScorer, random);
  let listCount = 0;
  for (const validationUser of generateValidationUsers(source.ratings, 20, random, 1)) {
    const { userHistory } = validationUser;
    const list = buildList(validationUser);
    if (!list) continue;
    listCount++;
    const { getScorer } = recommender.fit(userHistory);
    const blend = fitBlend(kernels, itemStats, userHistory, getScorer);
    const expectedRows = new RankerFeatures(itemFeatures, userHistory, getScorer, blend).buildRows(list.items);
    expectArrayClose(completeList(list, ratingModel).rows, expectedRows, 1e-5);
    const blendScores = blend.scoreAll();
    for (const item of userHistory.items) blendScores[item] = -Infinity;
    expect([...list.items]).toEqual(expect.arrayContaining([...selectTopK(blendScores, 20)]));
    expect(list.items.filter((item) => userHistory.consumedItems.has(item))).toHaveLength(0);
  }
  expect(listCount).toBeGreaterThan(10);
});
