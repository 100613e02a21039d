import { beforeAll, expect, test } from 'vitest';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { DEFAULT_RERANK_WEIGHTS } from '../../../src/domain/recommendation.ts';
import { Session } from '../../../src/engine/session.ts';
import { getRatingsByItem } from '../../../src/evaluation/splits.ts';
import { evaluateUser } from '../../../src/evaluation/user/evaluate-user.ts';
import { selectSuggestedSetting } from '../../../src/evaluation/user/suggest-setting.ts';
import { Random } from '../../../src/math/random.ts';
import { buildCatalog } from '../../../src/training/build-catalog.ts';
import { loadTestKernels } from '../../support/kernels.ts';
import {
  createEvaluationDataset,
  createTestExperimentContext,
  ITEM_COUNT,
  sampleClusterRatings,
} from '../../support/evaluation-dataset.ts';
import { createRange } from '../../support/synthetic-source.ts';

const dataset = createEvaluationDataset();
const USER_RATINGS = sampleClusterRatings(1, 70, new Random(3));
let session: Session;

beforeAll(async () => {
  session = new Session(
    await buildCatalog(dataset, { ...(await createTestExperimentContext()), seed: 1 }),
    loadTestKernels(),
  );
});

const formatDay = (dayOffset: number) => new Date(Date.UTC(2024, 0, 1 + dayOffset)).toISOString().slice(0, 10);
const createEntry = (item: number, feedback: object) => ({
  id: `${item}`,
  profileId: '',
  editedAt: 1,
  work: getItemMetadata(session.catalog, item),
  ...feedback,
});

function runUserEvaluation(
  ratings: number[][],
  { model = 'hybrid', hasDates = false, extraEntries = [] as object[] } = {},
) {
  const entries = ratings.map(([item, rating]) =>
    createEntry(item, {
      state: 'rated',
      rating,
      date: hasDates ? formatDay(item + (rating > 3 ? ITEM_COUNT : 0)) : undefined,
    }),
  );
  session.setEntries([...entries, ...extraEntries] as never);
  return evaluateUser(session, { model, ...DEFAULT_RERANK_WEIGHTS } as never, () => undefined);
}

test('outperforms the baseline for a clustered user, and holds out each rating once', () => {
  const { folds, time, isInCatalog } = runUserEvaluation(USER_RATINGS);
  expect(folds).toMatchObject({ outcome: 'better', heldOutCount: 70 });
  expect(folds!.models.map(({ model }) => model)).toEqual(
    expect.arrayContaining(['popularity', 'content', 'rating-mf']),
  );
  expect(new Set(folds!.predictions.map(({ title }) => title)).size).toBe(70);
  expect(folds!.models[0].mae!.high).toBeLessThan(folds!.baselineMae!.low);
  expect([time, isInCatalog]).toEqual([undefined, false]);
});

test('an outlier rating has the largest error, since it is held out from its own prediction', () => {
  const [outlierItem] = USER_RATINGS.find(([, rating]) => rating === 5)!;
  const { outliers } = runUserEvaluation(
    USER_RATINGS.map(([item, rating]) => [item, item === outlierItem ? 0.5 : rating]),
  ).folds!;
  expect(outliers[0].id).toBe(String(outlierItem));
  expect(outliers[0].prediction).toEqual({
    ...runUserEvaluation(USER_RATINGS).folds!.predictions.find(({ title }) => title === outliers[0].work.title),
    actual: 0.5,
  });
});

test('rarely reports an improvement for a user who rates at random', () => {
  const random = new Random(5);
  const evaluations = createRange(20).map(() =>
    runUserEvaluation(
      [...random.createPermutation(ITEM_COUNT).slice(0, 60)].map((item) => [item, 1 + random.nextInt(5)]),
    ),
  );
  expect(evaluations.filter(({ folds }) => folds!.outcome === 'better').length).toBeLessThanOrEqual(1);
  expect(evaluations.filter(({ suggestion }) => suggestion).length).toBeLessThanOrEqual(1);
});

test('gives no result with few or no ratings', () => {
  expect([runUserEvaluation(USER_RATINGS.slice(0, 9)).folds, runUserEvaluation([]).folds]).toEqual([
    undefined,
    undefined,
  ]);
});

test('the temporal split holds out the latest fifth of the ratings, and items saved after it starts', () => {
  const { time } = runUserEvaluation(USER_RATINGS, { hasDates: true });
  const latestItems = USER_RATINGS.filter(([, rating]) => rating > 3)
    .map(([item]) => item)
    .sort((a, b) => b - a)
    .slice(0, 14);
  expect(time!.predictions.map(({ title }) => title).sort()).toEqual(
    latestItems.map((item) => dataset.items.titles[item]).sort(),
  );
  const unratedItems = createRange(ITEM_COUNT).filter(
    (item) => item % 4 === 2 && !USER_RATINGS.some(([ratedItem]) => ratedItem === item),
  );
  const createSavedEntries = (day: number) =>
    unratedItems.map((item) => createEntry(item, { state: 'saved', date: formatDay(day) }));
  expect(runUserEvaluation(USER_RATINGS, { hasDates: true, extraEntries: createSavedEntries(600) }).time).toEqual(time);
  expect(runUserEvaluation(USER_RATINGS, { hasDates: true, extraEntries: createSavedEntries(0) }).time).not.toEqual(
    time,
  );
});

test('suggests a better model than a weak one, and keeps the rerank weights', () => {
  const { settings, recallGain } = runUserEvaluation(USER_RATINGS, { model: 'content' }).suggestion!;
  expect(settings).toMatchObject(DEFAULT_RERANK_WEIGHTS);
  expect(recallGain.low).toBeGreaterThan(0);
  expect(runUserEvaluation(USER_RATINGS, { model: settings.model }).suggestion).toBeUndefined();
});

test('detects a user who is in the training data, and makes no suggestion', () => {
  expect(runUserEvaluation([...getRatingsByItem(dataset.ratings, 5)], { model: 'content' })).toMatchObject({
    isInCatalog: true,
    suggestion: undefined,
  });
});

test('ten settings that are no better than the current one give a suggestion at most 5% of the time', () => {
  const random = new Random(1);
  const sampleHits = () => ({ crossValidation: createRange(100).map(() => random.next() < 0.3), temporal: [] });
  const suggestions = createRange(1000).filter(() => {
    const baselineHits = sampleHits();
    return selectSuggestedSetting(
      createRange(10).map(() => ({
        setting: { model: 'content', ...DEFAULT_RERANK_WEIGHTS },
        champion: baselineHits,
        challenger: sampleHits(),
      })),
    );
  });
  expect(suggestions.length).toBeLessThanOrEqual(50);
});
