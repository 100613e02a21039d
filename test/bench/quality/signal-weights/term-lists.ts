// Turns dated histories into training lists, with one column for each term of the log-linear model.
import { findNumberAttributeByRole } from '../../../../src/domain/items.ts';
import { Random } from '../../../../src/math/random.ts';
import { loadExternalSignals } from '../../../../src/recommender/models/hybrid/external-signals.ts';
import { computeExposures } from '../../../../src/recommender/models/hybrid/item-prior.ts';
import { SIGNAL_WEIGHTS, type SignalWeights } from '../../../../src/recommender/models/hybrid/signal-weights.ts';
import { buildUserHistory, MIN_LIKED_RATING } from '../../../../src/recommender/models/user-history.ts';
import { buildUnseenMask } from '../../../../src/recommender/ranking/rank-items.ts';
import type { Recommender } from '../../../../src/recommender/ranking/recommender.ts';
import { shuffleValues } from '../../support/hold-out.ts';
import type { TrainingList } from './listwise-fit.ts';

export interface DatedRating {
  /** Undefined for a title that the catalog lacks. */
  item?: number;
  rating: number;
  date: string;
}

/** The quarter of a history that follows `inputFraction` is its test set. `inputCount` samples the input. */
export interface HistorySplit {
  inputFraction: number;
  inputCount?: number;
  importance: number;
}

export const TERM_NAMES = Object.keys(SIGNAL_WEIGHTS) as (keyof SignalWeights)[];
/** Less exposed items hold most of a catalog's rows and almost none of the likes. */
const MIN_CANDIDATE_EXPOSURE = 0.003;

export const toSignalWeights = (values: number[]) =>
  Object.fromEntries(TERM_NAMES.map((name, index) => [name, values[index]])) as SignalWeights;

/** The returned function takes ratings in chronological order. It gives no list if no candidate is relevant. */
export function createListBuilder(recommender: Recommender) {
  const { catalog, itemStats } = recommender;
  const [years, votes] = (['year', 'votes'] as const).map(
    (role) => findNumberAttributeByRole(catalog.items, role)!.values,
  );
  const exposures = computeExposures(votes, itemStats.popularity);
  const random = new Random(1);
  // The model is linear in its weights, so a unit weight vector gives one term.
  const termModels = TERM_NAMES.map((name) => {
    const unitWeights = toSignalWeights(TERM_NAMES.map((otherName) => Number(otherName === name)));
    return loadExternalSignals(catalog.items, itemStats, unitWeights)!;
  });

  return (user: string, ratings: DatedRating[], split: HistorySplit): TrainingList[] => {
    const [testStart, testEnd] = [0, 0.25].map((offset) => Math.floor((split.inputFraction + offset) * ratings.length));
    const knownRatings = ratings.slice(0, testStart).filter(({ item }) => item !== undefined);
    const inputRatings = shuffleValues(knownRatings, random).slice(0, split.inputCount);
    const userHistory = buildUserHistory(
      new Map(inputRatings.map(({ item, rating, date }) => [item!, { state: 'rated', rating, date }])),
    );
    const userContext = recommender.fit(userHistory);
    const mask = buildUnseenMask(userContext);
    for (const { item } of knownRatings) mask[item!] = 0;
    const lastYear = Number(ratings[testEnd - 1].date.slice(0, 4));
    const candidates = Uint32Array.from(mask.keys()).filter(
      (item) => mask[item] && years[item] <= lastYear && exposures[item] > MIN_CANDIDATE_EXPOSURE,
    );
    const likes = ratings.slice(testStart, testEnd).filter(({ rating }) => rating >= MIN_LIKED_RATING);
    const relevantRows = likes.map(({ item }) => candidates.indexOf(item ?? -1)).filter((row) => row >= 0);
    if (relevantRows.length === 0) return [];
    const terms = termModels.map((model) => model.fit(userHistory, userContext.getScorer).score(candidates));
    return [{ user, importance: split.importance, terms, relevantRows, relevantCount: likes.length }];
  };
}
