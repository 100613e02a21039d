// No public dataset has friendships, so other held-out users simulate friends: five at random, or the five most
// correlated of a hundred. The metrics measure the algorithm, not the value of real friends.
import { computeSpearman } from '../../../src/evaluation/metrics/correlation.ts';
import { computeMean } from '../../../src/evaluation/running-means.ts';
import { rankItems } from '../../../src/recommender/ranking/rank-items.ts';
import { computeAgreement } from '../../../src/recommender/social/agreement.ts';
import { recommendFromFriends } from '../../../src/recommender/social/trust-recommendations.ts';
import { hasRelevantItems, holdOutUsers } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { computeNdcgAt10, formatMeanWithMargin } from '../support/statistics.ts';

const [FRIEND_COUNT, CANDIDATE_COUNT, TRUST] = [5, 100, 0.5];
const [path, seed = '2'] = process.argv.slice(2);
const source = await readSource([path]);
const {
  recommender,
  users: allUsers,
  fitUser,
} = await holdOutUsers(source, Number(seed), { excludeTuningUsers: true });
const users = allUsers.filter(hasRelevantItems);
const { titles } = recommender.catalog.items;
const histories = users.map(({ ratings }) => fitUser(ratings).userHistory);
const scores: Record<string, number[]> = { baseline: [], random: [], agreeing: [] };
const [agreements, heldOutAgreements]: number[][] = [[], []];

users.forEach(({ inputRatings, testRatings, relevantItems }, user) => {
  const userContext = fitUser(inputRatings);
  const candidates = Array.from({ length: CANDIDATE_COUNT }, (_, offset) => {
    const history = histories[(user + offset + 1) % users.length];
    const taste = { id: `${offset}`, name: `${offset}`, mayPassOn: false, opinions: [], friends: [] };
    return {
      taste,
      via: [],
      trust: TRUST,
      history,
      agreement: computeAgreement(userContext.userHistory, history, titles),
    };
  });
  const heldOutAgreement = computeAgreement(fitUser(testRatings).userHistory, candidates[0].history, titles);
  if (heldOutAgreement.coRatedCount >= 10) {
    agreements.push(candidates[0].agreement.correlation);
    heldOutAgreements.push(heldOutAgreement.correlation);
  }
  const agreeing = candidates.toSorted((a, b) => b.agreement.correlation - a.agreement.correlation);
  for (const [name, friends] of Object.entries({ random: candidates, agreeing })) {
    const { items } = recommendFromFriends(userContext, friends.slice(0, FRIEND_COUNT), { topN: 10 });
    const list = items.map(({ id }) => recommender.findItemIndex(id)!);
    scores[name].push(computeNdcgAt10(list, relevantItems));
  }
  const baselineList = rankItems(userContext, { topN: 10 }).map(({ item }) => item);
  scores.baseline.push(computeNdcgAt10(baselineList, relevantItems));
});

console.log(`nDCG@10 of ${users.length} users' own lists: ${computeMean(scores.baseline).toFixed(4)}`);
for (const name of ['random', 'agreeing']) {
  const gain = formatMeanWithMargin(scores[name].map((value, index) => value - scores.baseline[index]));
  console.log(`from ${name} friends: ${computeMean(scores[name]).toFixed(4)} (${gain})`);
}
const correlation = computeSpearman(agreements, heldOutAgreements).toFixed(2);
console.log(`agreement on input and on held-out ratings, Spearman over ${agreements.length} pairs: ${correlation}`);
