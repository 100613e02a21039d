// A simulation, since no public dataset has context labels. Each library has one user's ratings plus up to 30 ratings
// of a second user, who represents the context. Some of those are labelled, and the second user's other liked items are
// the relevant set.
import type { SourceData } from '../../../../src/domain/sources.ts';
import { Random } from '../../../../src/math/random.ts';
import {
  buildRecommenderExcluding,
  createDatedHistory,
  getLikedItems,
  getUserRatings,
  hasRelevantItems,
  selectUsers,
  shuffleValues,
  splitHistory,
} from '../../support/hold-out.ts';
import { printComparison } from '../../support/statistics.ts';
import { scoreInContext } from './score-in-context.ts';

const ADDED_RATING_COUNT = 30;

export async function evaluateMarks(source: SourceData, isTuning: boolean) {
  const users = selectUsers(source.ratings, 5, (partition) => partition === (isTuning ? 0 : 1));
  const recommender = await buildRecommenderExcluding(source, users);
  const random = new Random(1);
  const pairs = users.slice(0, 600).flatMap((user, index) => {
    if (index % 2 === 1 || index + 1 === users.length) return [];
    const ownRatings = shuffleValues(getUserRatings(source.ratings, user), random);
    const ownItems = new Set(ownRatings.map(({ item }) => item));
    const otherRatings = shuffleValues(getUserRatings(source.ratings, users[index + 1]), random).filter(
      ({ item }) => !ownItems.has(item),
    );
    const relevantItems = getLikedItems(otherRatings.slice(ADDED_RATING_COUNT));
    return relevantItems.size > 0 && ownRatings.length >= 20
      ? { ownRatings, addedRatings: otherRatings.slice(0, ADDED_RATING_COUNT), relevantItems }
      : [];
  });
  const labelRatings = (ratings, count: number) =>
    ratings.map((rating, index) => (index < count ? { ...rating, annotations: { occasions: ['x'] } } : rating));
  const compareScores = (label: string, cases) => {
    const computeScores = (context?) =>
      cases.map(({ userContext, relevantItems }) => scoreInContext(userContext, relevantItems, context));
    printComparison(label, computeScores(), computeScores({ mark: 'x' }));
  };
  for (const count of [1, 3, 10, 30]) {
    const fitHistory = (history) => recommender.fit(createDatedHistory(history));
    compareScores(
      `${count} labelled`,
      pairs.map(({ ownRatings, addedRatings, relevantItems }) => ({
        userContext: fitHistory([...ownRatings, ...labelRatings(addedRatings, count)]),
        relevantItems,
      })),
    );
    // The cost of uninformative labels: they are assigned at random within 70% of one user's own ratings.
    const controlCases = pairs.map(({ ownRatings }) => {
      const { inputRatings, relevantItems } = splitHistory(ownRatings);
      return { userContext: fitHistory(labelRatings(inputRatings, count)), relevantItems };
    });
    compareScores('  with random labels', controlCases.filter(hasRelevantItems));
  }
}
