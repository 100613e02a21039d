// The catalog is built from the ratings up to `splitDay`, without the test users. Their earlier ratings are the input
// and their later liked items are the relevant set. `splitDay` is the 80th percentile of rating days for tuning, and
// the 90th for reporting.
import type { SourceData } from '../../../../src/domain/sources.ts';
import { filterRatings } from '../../../../src/evaluation/splits.ts';
import {
  buildRecommenderExcluding,
  createDatedHistory,
  getLikedItems,
  getUserRatings,
  selectUsers,
} from '../../support/hold-out.ts';
import { printComparison } from '../../support/statistics.ts';
import { scoreInContext } from './score-in-context.ts';

export async function evaluateTrends(source: SourceData, isTuning: boolean) {
  const { days } = source.ratings;
  const splitDay = days.toSorted()[Math.floor((isTuning ? 0.8 : 0.9) * days.length)];
  const users = selectUsers(source.ratings, 3, (partition) => (partition === 0) === isTuning).filter(
    (user) => getLikedItems(getUserRatings(source.ratings, user).filter(({ day }) => day > splitDay)).size > 0,
  );
  const trainSource = { ...source, ratings: filterRatings(source.ratings, (index) => days[index] <= splitDay) };
  const recommender = await buildRecommenderExcluding(trainSource, users);
  const cases = users.map((user) => ({
    userContext: recommender.fit(createDatedHistory(getUserRatings(trainSource.ratings, user))),
    relevantItems: getLikedItems(getUserRatings(source.ratings, user).filter(({ day }) => day > splitDay)),
  }));
  const computeScores = (trend?) =>
    cases.map(({ userContext, relevantItems }) => scoreInContext(userContext, relevantItems, { trend }));
  const baselineScores = computeScores();
  ['rising', 'fading'].forEach((trend) => printComparison(trend, baselineScores, computeScores(trend)));
}
