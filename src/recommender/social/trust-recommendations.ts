import { getItemVocabulary } from '../../domain/kinds.ts';
import { getTags } from '../../domain/profile.ts';
import type { RecommendationQuery, Recommendations } from '../../domain/recommendation.ts';
import { getHistoryIndexes, type UserHistory } from '../models/user-history.ts';
import { buildCandidateMask, recommendItems } from '../ranking/recommend-items.ts';
import { withAdjustments, type ScoreAdjustment, type UserContext } from '../ranking/recommender.ts';
import type { TrustPath } from './trust-network.ts';

/** Maximum log-odds that contacts can add to an item. */
const MAX_TRUST_LOG_ODDS = 2;
/** With this total trust, the contacts' mean rating is shrunk by half. */
const PRIOR_TRUST = 1;
/** Minimum normalized rating that counts as an endorsement: about 4 for a user with no bias. */
const MIN_ENDORSEMENT_RATING = 0.25;
const MAX_NAMED_CONTACTS = 2;

export interface TrustedHistory extends TrustPath {
  history: UserHistory;
}

const RATING_FORMAT = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

/** "Kim, a friend of Sam, gave it 5 stars" */
export function formatContactFeedback(
  { taste, via, history }: TrustedHistory,
  index: number,
  seenVerb: string,
): string {
  const { state, rating, liked } = history.feedback[index];
  const subject =
    via.length === 0 ? taste.name : `${taste.name} (through ${via.map(({ name }) => name).join(' and ')})`;
  const unratedPhrases = {
    rated: '',
    seen: `has ${seenVerb} it`,
    saved: 'saved it for later',
    dismissed: 'was not interested',
  };
  const predicate =
    rating === undefined
      ? liked
        ? 'liked it'
        : unratedPhrases[state]
      : `gave it ${RATING_FORMAT.format(rating)} ${rating === 1 ? 'star' : 'stars'}`;
  const tags = getTags(history.feedback[index]).map((tag) => `“${tag}”`);
  return `${subject} ${predicate}${tags.length > 0 ? ` and tagged it ${tags.join(', ')}` : ''}`;
}

/**
 * amount = MAX_TRUST_LOG_ODDS * sum(trust * normalizedRating) / (PRIOR_TRUST + sum(trust))
 * Per item, the total weight of the users nested in a contact's file is capped at that contact's trust, so a file with
 * fabricated users cannot dominate.
 */
function computeTrustAdjustment(
  { recommender }: UserContext,
  trustedHistories: readonly TrustedHistory[],
): ScoreAdjustment {
  const { items } = recommender.catalog;
  const itemCount = items.ids.length;
  const [weightedSums, weights, indirectTrustSums] = [0, 0, 0].map(() => new Float32Array(itemCount));
  for (const friend of trustedHistories.filter(({ via }) => via.length === 0)) {
    const indirectHistories = trustedHistories.filter(({ via }) => via[0] === friend.taste);
    for (const { history, trust } of indirectHistories)
      for (const item of history.items) indirectTrustSums[item] += trust;
    for (const trusted of [friend, ...indirectHistories]) {
      trusted.history.items.forEach((item, index) => {
        const weight = trusted.trust * (trusted === friend ? 1 : Math.min(friend.trust / indirectTrustSums[item], 1));
        weightedSums[item] += weight * trusted.history.normalizedRatings[index];
        weights[item] += weight;
      });
    }
    if (indirectHistories.length > 0) indirectTrustSums.fill(0);
  }
  return {
    kind: 'friend',
    amounts: weightedSums.map(
      (weightedSum, item) => (MAX_TRUST_LOG_ODDS * weightedSum) / (PRIOR_TRUST + weights[item]),
    ),
    formatReason(item) {
      const endorsers = trustedHistories
        .map((trusted) => ({ trusted, index: getHistoryIndexes(trusted.history, itemCount)[item] }))
        .filter(({ trusted, index }) => index >= 0 && isEndorsed(trusted.history, index))
        .sort(
          (a, b) =>
            b.trusted.trust * b.trusted.history.normalizedRatings[b.index] -
            a.trusted.trust * a.trusted.history.normalizedRatings[a.index],
        );
      const descriptions = endorsers
        .slice(0, MAX_NAMED_CONTACTS)
        .map(({ trusted, index }) =>
          formatContactFeedback(trusted, index, getItemVocabulary(recommender.catalog, item).seen),
        );
      return [
        ...descriptions,
        ...(endorsers.length > MAX_NAMED_CONTACTS ? [`${endorsers.length - MAX_NAMED_CONTACTS} more liked it`] : []),
      ].join('; ');
    },
  };
}

function isEndorsed({ normalizedRatings, feedback }: UserHistory, index: number): boolean {
  const { state, rating = 0 } = feedback[index];
  return state !== 'saved' && (normalizedRatings[index] >= MIN_ENDORSEMENT_RATING || rating >= 4.5);
}

/** Items endorsed by trusted contacts, ranked by the user's own scores plus the trust adjustment. */
export function recommendFromFriends(
  userContext: UserContext,
  trustNetwork: readonly TrustedHistory[],
  query: RecommendationQuery,
): Recommendations {
  const { ids } = userContext.recommender.catalog.items;
  const trustedHistories = trustNetwork.filter(({ trust }) => trust > 0);
  const adjustment = computeTrustAdjustment(userContext, trustedHistories);
  const candidateMask = buildCandidateMask(userContext, query);
  const candidateIds = new Set<string>();
  for (const { history } of trustedHistories) {
    history.items.forEach((item, index) => {
      if (candidateMask[item] && adjustment.amounts[item] > 0 && isEndorsed(history, index))
        candidateIds.add(ids[item]);
    });
  }
  const list = recommendItems(withAdjustments(userContext, [adjustment]), {
    ...query,
    candidateIds: [...candidateIds],
  });
  // The contact reason comes first, however small its contribution to the score.
  const items = list.items.map((recommendedItem) => {
    const text = adjustment.formatReason(userContext.recommender.findItemIndex(recommendedItem.id) ?? -1);
    const weight = recommendedItem.reasons.find(({ kind }) => kind === 'friend')?.weight ?? 0;
    const otherReasons = recommendedItem.reasons.filter(({ kind }) => kind !== 'friend');
    return { ...recommendedItem, reasons: [{ kind: 'friend' as const, text, weight }, ...otherReasons] };
  });
  return { ...list, items };
}
