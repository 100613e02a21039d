import { getCatalogKinds } from '../../domain/catalog.ts';
import type { RecommenderSettings } from '../../domain/evaluation.ts';
import { getItemKind } from '../../domain/items.ts';
import type { ModelName, Prediction } from '../../domain/recommendation.ts';
import type { Session } from '../../engine/session.ts';
import { buildResolvedHistory } from '../../recommender/resolved-feedback.ts';
import { getOrderingScores, getRankedItems, predictModelRatings } from '../model-outputs.ts';
import { computeMean } from '../running-means.ts';

export interface UserRating {
  item: number;
  rating: number;
  date?: string;
}

/** The model outputs for one held-out rating. */
export interface HeldOutResult extends UserRating {
  /** Whether each setting's list contained the item, in the order of the settings. */
  isListedBySetting: boolean[];
  byModel: Map<ModelName, { orderingScore: number; prediction?: Prediction }>;
  /** Mean of the ratings that were not held out. */
  trainMean: number;
}

export interface HoldOut {
  heldOut: readonly UserRating[];
  /**
   * In a temporal split, the first held-out day. Later saved and seen entries would leak future data, so they are
   * excluded too.
   */
  cutoffDate?: string;
}

/** Fits the user without `heldOut`, then ranks and predicts those items. */
export function evaluateHoldOut(
  session: Session,
  { heldOut, cutoffDate }: HoldOut,
  settings: readonly RecommenderSettings[],
  topN: number,
): HeldOutResult[] {
  const { recommender, catalog } = session;
  const items = heldOut.map(({ item }) => item);
  const heldOutItems = new Set<number | undefined>(items);
  const trainEntries = session.resolvedEntries.filter(
    ({ item, feedback: { date } }) => !heldOutItems.has(item) && !(cutoffDate && date && date >= cutoffDate),
  );
  const userContext = recommender.fit(buildResolvedHistory(trainEntries, getCatalogKinds(catalog.info)));
  const trainMean = computeMean(userContext.userHistory.ratings.filter((value) => !Number.isNaN(value)));
  // The app shows one list per kind, so a held-out item is looked up in the list of its own kind.
  const kinds = [...new Set(items.map((item) => getItemKind(catalog, item)))];
  const lists = settings.map(
    (setting) => new Set(kinds.flatMap((kind) => getRankedItems(userContext, { ...setting, kind, topN }))),
  );
  const modelOutputs = recommender.modelNames.map((model) => {
    const predictions = predictModelRatings(userContext, model, items);
    return { model, predictions, orderingScores: getOrderingScores(userContext, model, items, predictions) };
  });
  return heldOut.map((heldOutRating, index) => ({
    ...heldOutRating,
    trainMean,
    isListedBySetting: lists.map((list) => list.has(heldOutRating.item)),
    byModel: new Map(
      modelOutputs.map(({ model, orderingScores, predictions }) => [
        model,
        { orderingScore: orderingScores[index], prediction: predictions.at(index) },
      ]),
    ),
  }));
}
