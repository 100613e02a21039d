import { getTags } from '../../domain/profile.ts';
import type { EligibilityRules, RecommendedItem } from '../../domain/recommendation.ts';
import { selectTopK } from '../../math/top-k.ts';
import { normalizeText } from '../../util/text.ts';
import { buildEligibilityMask } from '../ranking/eligibility.ts';
import { excludeSeenItems } from '../ranking/rank-items.ts';
import { describeItems } from '../ranking/recommend-items.ts';
import type { UserContext } from '../ranking/recommender.ts';
import { findSimilarItems } from '../ranking/similar-items.ts';

const MAX_SEED_ITEMS = 20;
const NEIGHBOR_COUNT = 200;
/** A neighbor at this rank has half the weight of the nearest. */
const RECIPROCAL_RANK_OFFSET = 10;

/** Ranks unseen items by reciprocal rank fusion over the neighbors of the highest-rated items with `tag`. */
export function recommendByTag(
  userContext: UserContext,
  tag: string,
  topN: number,
  rules?: EligibilityRules,
): RecommendedItem[] {
  const { userHistory: history, recommender } = userContext;
  const isTagged = (index: number): boolean =>
    getTags(history.feedback[index]).some((entryTag) => normalizeText(entryTag) === normalizeText(tag));
  const seedWeights = history.normalizedRatings.map((normalizedRating, index) =>
    isTagged(index) ? normalizedRating : -Infinity,
  );
  const fusedScores = new Float32Array(recommender.catalog.items.ids.length);
  const eligibilityMask = buildEligibilityMask(userContext, rules);
  for (const index of selectTopK(seedWeights, MAX_SEED_ITEMS)) {
    findSimilarItems(recommender, history.items[index], NEIGHBOR_COUNT, eligibilityMask).forEach(
      (item, neighborRank) => {
        fusedScores[item] += 1 / (neighborRank + RECIPROCAL_RANK_OFFSET);
      },
    );
  }
  const unseenMask = excludeSeenItems(
    userContext,
    Uint8Array.from(fusedScores, (score) => Number(score > 0)),
  );
  return describeItems(userContext, selectTopK(fusedScores, topN, unseenMask));
}
