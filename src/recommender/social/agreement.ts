import { mean } from 'd3-array';
import type { RatingAgreement } from '../../domain/social.ts';
import { getHistoryIndexes, MIN_LIKED_RATING, type UserHistory } from '../models/user-history.ts';

/** With this many co-rated items, the correlation is shrunk by half. */
const CORRELATION_SHRINKAGE = 10;
const MAX_EXAMPLES = 5;
const MIN_DISAGREEMENT = 2;

export function computeAgreement(
  userHistory: UserHistory,
  contactHistory: UserHistory,
  titles: readonly string[],
): RatingAgreement {
  const historyIndices = getHistoryIndexes(userHistory, titles.length);
  const pairs = Array.from(contactHistory.items, (item, index) => ({
    title: titles[item],
    userRating: userHistory.feedback[historyIndices[item]]?.rating ?? NaN,
    otherRating: contactHistory.feedback[index].rating ?? NaN,
  })).filter(({ userRating, otherRating: contactRating }) => !Number.isNaN(userRating + contactRating));
  type Pair = (typeof pairs)[number];
  const computePairMean = (getValue: (pair: Pair) => number): number => mean(pairs, getValue) ?? 0;
  const getDifference = ({ userRating, otherRating: contactRating }: Pair): number =>
    Math.abs(userRating - contactRating);
  const getMinRating = ({ userRating, otherRating: contactRating }: Pair): number =>
    Math.min(userRating, contactRating);

  const [userMean, contactMean] = [
    computePairMean(({ userRating }) => userRating),
    computePairMean(({ otherRating: contactRating }) => contactRating),
  ];
  const covariance = computePairMean(
    ({ userRating, otherRating: contactRating }) => (userRating - userMean) * (contactRating - contactMean),
  );
  const varianceProduct =
    computePairMean(({ userRating }) => (userRating - userMean) ** 2) *
    computePairMean(({ otherRating: contactRating }) => (contactRating - contactMean) ** 2);
  const correlation = varianceProduct > 1e-12 ? covariance / Math.sqrt(varianceProduct) : 0;
  return {
    coRatedCount: pairs.length,
    closeRatio: computePairMean((pair) => Number(getDifference(pair) <= 1)),
    correlation: (correlation * pairs.length) / (pairs.length + CORRELATION_SHRINKAGE),
    sharedFavorites: pairs
      .filter((pair) => getMinRating(pair) >= MIN_LIKED_RATING)
      .sort((a, b) => getMinRating(b) - getMinRating(a))
      .slice(0, MAX_EXAMPLES)
      .map(({ title }) => title),
    disagreements: pairs
      .filter((pair) => getDifference(pair) >= MIN_DISAGREEMENT)
      .sort((a, b) => getDifference(b) - getDifference(a))
      .slice(0, MAX_EXAMPLES),
  };
}
