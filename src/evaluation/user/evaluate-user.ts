import { MIN_FAVORITE_COUNT, type RecommenderSettings, type UserEvaluation } from '../../domain/evaluation.ts';
import type { ModelName } from '../../domain/recommendation.ts';
import type { Session } from '../../engine/session.ts';
import { Random } from '../../math/random.ts';
import { MIN_LIKED_RATING, type UserHistory } from '../../recommender/models/user-history.ts';
import { InputError } from '../../util/errors.ts';
import type { ProgressCallback } from '../../util/progress.ts';
import { ACCURACY_ONLY_WEIGHTS } from '../model-outputs.ts';
import { computeCutoffDay } from '../splits.ts';
import { evaluateHoldOut, type HoldOut, type UserRating } from './held-out-results.ts';
import { selectSuggestedSetting, type HitVectors, type SettingComparison } from './suggest-setting.ts';
import { getFavoriteHits, summarizeResults } from './summarize-results.ts';
import { isInTrainingSample } from './training-leakage.ts';

const FOLD_COUNT = 5;
/** Fixed, so that a repeated run cannot produce a significant result by chance. */
const SEED = 1;
const MAX_TOP_N = 100;
/** In a small catalog, a list of `MAX_TOP_N` would contain every item. */
const MAX_CATALOG_SHARE = 0.1;
const NOVELTY_INCREMENT = 0.3;
const MIN_FAVORITE_RATING = 3;

/** Sorted by item, so that the folds do not depend on the insertion order of the entries. */
function getUserRatings({ items, ratings, feedback }: UserHistory): UserRating[] {
  return Array.from(items, (item, index) => ({ item, rating: ratings[index], date: feedback[index].date }))
    .filter(({ rating }) => !Number.isNaN(rating))
    .sort((a, b) => a.item - b.item);
}

/** A rating of 4, or the user's upper quartile if that is lower, but at least `MIN_FAVORITE_RATING`. */
function computeFavoriteThreshold(ratings: readonly UserRating[]): number {
  const descendingRatings = ratings.map(({ rating }) => rating).sort((a, b) => b - a);
  return Math.max(
    Math.min(descendingRatings[descendingRatings.length >> 2] ?? MIN_LIKED_RATING, MIN_LIKED_RATING),
    MIN_FAVORITE_RATING,
  );
}

function createFolds(ratings: readonly UserRating[]): HoldOut[] {
  const order = new Random(SEED).createPermutation(ratings.length);
  return Array.from({ length: FOLD_COUNT }, (_, fold) => ({
    heldOut: ratings.filter((_, index) => order[index] % FOLD_COUNT === fold),
  }));
}

/** Holds out at most the latest 20% of the dated ratings, without splitting a day. */
function createTemporalHoldOut(ratings: readonly UserRating[]): HoldOut {
  const datedRatings = ratings.flatMap((rating) => (rating.date ? { rating, day: Date.parse(rating.date) } : []));
  const cutoffDay = computeCutoffDay(datedRatings.map(({ day }) => day));
  const heldOut = datedRatings.filter(({ day }) => day > cutoffDay).map(({ rating }) => rating);
  return { heldOut, cutoffDate: heldOut.map(({ date }) => date).sort()[0] };
}

/** Evaluates each model on the user's own held-out ratings. */
export function evaluateUser(
  session: Session,
  setting: RecommenderSettings,
  onProgress: ProgressCallback,
): UserEvaluation {
  const { catalog, recommender } = session;
  // `demographic` does not use the user's ratings, so holding them out tests nothing.
  const models: ModelName[] = recommender.modelNames.filter((model) => model !== 'demographic');
  if (!models.includes('popularity')) {
    throw new InputError('This catalog holds nobody’s ratings, so there is no crowd to measure your picks against.');
  }
  const currentSetting = { ...setting, model: models.includes(setting.model) ? setting.model : 'hybrid' };
  const evaluatedModel = currentSetting.model === 'popularity' ? 'hybrid' : currentSetting.model;
  const ratings = getUserRatings(session.userContext.userHistory);
  const favoriteThreshold = computeFavoriteThreshold(ratings);
  const favoriteCount = ratings.filter(({ rating }) => rating >= favoriteThreshold).length;
  const topN = Math.min(MAX_TOP_N, Math.ceil(MAX_CATALOG_SHARE * catalog.items.ids.length));
  const isInCatalog = isInTrainingSample(catalog, ratings);
  const summary = {
    model: evaluatedModel,
    ratingCount: ratings.length,
    favoriteCount,
    minFavoriteRating: favoriteThreshold,
    topN,
    isInCatalog,
  };
  if (favoriteCount < MIN_FAVORITE_COUNT) return summary;

  // Lower novelty nearly always raises recall, a tradeoff that the user has already chosen, so only a higher value is
  // tested.
  const higherNoveltySetting = {
    ...currentSetting,
    novelty: Math.min(Math.round(100 * (currentSetting.novelty + NOVELTY_INCREMENT)) / 100, 1),
  };
  const settings = [
    ...models.map((model) => ({ model, ...ACCURACY_ONLY_WEIGHTS })),
    currentSetting,
    higherNoveltySetting,
  ];
  const [temporalResults, ...resultsByFold] = [createTemporalHoldOut(ratings), ...createFolds(ratings)].map(
    (holdOut, completedCount) => {
      onProgress({
        stage: 'Hiding your ratings and asking for them back',
        fraction: completedCount / (FOLD_COUNT + 1),
      });
      return holdOut.heldOut.length > 0 ? evaluateHoldOut(session, holdOut, settings, topN) : [];
    },
  );
  const foldResults = resultsByFold.flat();

  const getSettingHits = (index: number): HitVectors => ({
    crossValidation: getFavoriteHits(foldResults, index, favoriteThreshold),
    temporal: getFavoriteHits(temporalResults, index, favoriteThreshold),
  });
  const comparisons: SettingComparison[] = [
    ...models.map((model, index) => ({
      setting: { ...currentSetting, model },
      challenger: getSettingHits(index),
      champion: getSettingHits(models.indexOf(currentSetting.model)),
    })),
    {
      setting: higherNoveltySetting,
      challenger: getSettingHits(settings.indexOf(higherNoveltySetting)),
      champion: getSettingHits(settings.indexOf(currentSetting)),
    },
  ];
  const scoringOptions = { catalog, models, evaluatedModel, favouriteStars: favoriteThreshold };
  const suggestion = isInCatalog ? undefined : selectSuggestedSetting(comparisons);
  return {
    ...summary,
    folds: summarizeResults(foldResults, scoringOptions),
    time: summarizeResults(temporalResults, scoringOptions),
    suggestion,
  };
}
