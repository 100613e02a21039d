import type { MetricName, Metrics } from '../domain/evaluation.ts';
import type { ModelName } from '../domain/recommendation.ts';
import type { RatingMatrix } from '../domain/sources.ts';
import { getRowCount } from '../math/csr-matrix.ts';
import type { Random } from '../math/random.ts';
import type { Recommender } from '../recommender/ranking/recommender.ts';
import type { RankingEvaluationOptions } from './evaluate-rankings.ts';
import { computeListChange, computeTemporalNovelty } from './metrics/ranking.ts';
import { getRankedItems } from './model-outputs.ts';
import { RunningMeans } from './running-means.ts';
import { computeCutoffDay, filterRatings, getRatingsByItem } from './splits.ts';

const HIDDEN_PAST_SHARE = 0.1;

/** A simulated earlier state of the ratings, and the two subsets that it excludes. */
export interface TemporalSnapshot {
  observed: RatingMatrix;
  /** Each user's ratings after the day by which they had given 80% of their ratings. */
  future: RatingMatrix;
  /** A random 10% of the rest: items that the user already knew but had not rated. */
  past: RatingMatrix;
}

/** Without dates, `future` is empty and only `past` is excluded. */
export function createTemporalSnapshot(ratings: RatingMatrix, random: Random): TemporalSnapshot {
  const { indptr, days } = ratings;
  const [OBSERVED, FUTURE, PAST] = [0, 1, 2];
  const partitionByRating = new Uint8Array(ratings.indices.length);
  for (let user = 0; user < getRowCount(ratings); user++) {
    const cutoffDay = days ? computeCutoffDay(days.subarray(indptr[user], indptr[user + 1])) : 0;
    for (let index = indptr[user]; index < indptr[user + 1]; index++) {
      partitionByRating[index] =
        days && days[index] > cutoffDay ? FUTURE : random.next() < HIDDEN_PAST_SHARE ? PAST : OBSERVED;
    }
  }
  const [observed, future, past] = [OBSERVED, FUTURE, PAST].map((partition) =>
    filterRatings(ratings, (index) => partitionByRating[index] === partition),
  );
  return { observed, future, past };
}

/**
 * Compares `earlier`, trained on the snapshot, with `later`, trained on all ratings. Both receive the same histories,
 * so lists differ only through the model parameters.
 */
export function evaluateTemporalMetrics(
  { earlier, later }: Record<'earlier' | 'later', Recommender>,
  snapshot: TemporalSnapshot,
  model: ModelName,
  { users, getHistory, topN }: Pick<RankingEvaluationOptions, 'users' | 'getHistory' | 'topN'>,
): Metrics {
  const means = new RunningMeans<MetricName>();
  for (const user of users) {
    const history = getHistory(user);
    const [before, after] = [earlier, later].map((recommender) =>
      getRankedItems(recommender.fit(history), { model, topN }),
    );
    const [future, past] = [snapshot.future, snapshot.past].map(
      (partition) => new Set(getRatingsByItem(partition, user).keys()),
    );
    means.add({
      listChange: computeListChange(before, after),
      noveltyInTime: computeTemporalNovelty(before, future, past),
    });
  }
  return means.values;
}
