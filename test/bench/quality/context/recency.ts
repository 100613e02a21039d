// Held-out users who rated on ten or more days. Each history is split after 50%, 65% and 80% of those days, and the
// liked items of the next 20% are the relevant set.
import type { SourceData } from '../../../../src/domain/sources.ts';
import {
  buildRecommenderExcluding,
  createDatedHistory,
  getLikedItems,
  getUserRatings,
  selectUsers,
} from '../../support/hold-out.ts';
import { printComparison } from '../../support/statistics.ts';
import { scoreInContext } from './score-in-context.ts';

const getDistinctDays = (ratings) => [...new Set<number>(ratings.map(({ day }) => day))].sort((a, b) => a - b);

export async function evaluateRecency(source: SourceData, isTuning: boolean) {
  const users = selectUsers(source.ratings, 3, (value) => (value === 0) === isTuning).filter(
    (user) => getDistinctDays(getUserRatings(source.ratings, user)).length >= 10,
  );
  const recommender = await buildRecommenderExcluding(source, users);
  const casesByUser = users.map((user) => {
    const ratings = getUserRatings(source.ratings, user);
    const days = getDistinctDays(ratings);
    return [0.5, 0.65, 0.8].flatMap((fraction) => {
      const [splitDay, endDay] = [fraction, fraction + 0.2].map(
        (value) => days[Math.floor(value * days.length)] ?? Infinity,
      );
      const relevantItems = getLikedItems(ratings.filter(({ day }) => day >= splitDay && day < endDay));
      return relevantItems.size === 0
        ? []
        : {
            relevantItems,
            userContext: recommender.fit(createDatedHistory(ratings.filter(({ day }) => day < splitDay))),
          };
    });
  });
  const computeScores = (recency: number) =>
    casesByUser
      .filter((cases) => cases.length > 0)
      .map(
        (cases) =>
          cases.reduce(
            (sum, { userContext, relevantItems }) => sum + scoreInContext(userContext, relevantItems, { recency }),
            0,
          ) / cases.length,
      );
  const baselineScores = computeScores(0);

  [0.25, 0.5, 0.75, 1].forEach((weight) => printComparison(`recency ${weight}`, baselineScores, computeScores(weight)));
}
