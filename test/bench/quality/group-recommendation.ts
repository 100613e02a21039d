// Held-out users are partitioned into groups, once for each group size, and receive lists with the app's default
// settings.
import { AGGREGATION_STRATEGIES } from '../../../src/domain/social.ts';
import { computeMean } from '../../../src/evaluation/running-means.ts';
import { buildGroupCandidateMask } from '../../../src/recommender/social/group-candidates.ts';
import { rankForGroup } from '../../../src/recommender/social/group-ranking.ts';
import { hasRelevantItems, holdOutUsers, indexRatingsByItem } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { computeNdcgAt10, formatMeanWithMargin } from '../support/statistics.ts';

/** The second evaluation requires this many items rated by every member, and recommends four of them. */
const MIN_SHARED_ITEMS = 10;

const [path, ...seeds] = process.argv.slice(2);
const source = await readSource([path]);
const results = new Map<string, Record<string, number[]>>();

function recordMetrics(groupSize: number, strategy: string, metrics: Record<string, number>) {
  for (const [metric, value] of Object.entries(metrics)) {
    const key = `groups of ${groupSize}, ${metric}`;
    results.set(key, results.get(key) ?? {});
    (results.get(key)![strategy] ??= []).push(value);
  }
}

for (const seed of seeds.length > 0 ? seeds : ['2', '3', '4']) {
  const { users: allUsers, fitUser } = await holdOutUsers(source, Number(seed), { excludeTuningUsers: true });
  const users = allUsers.filter(hasRelevantItems);
  for (const groupSize of [2, 4]) {
    for (let startIndex = 0; startIndex + groupSize <= users.length; startIndex += groupSize) {
      const group = users.slice(startIndex, startIndex + groupSize);
      const members = group.map(({ inputRatings }) => fitUser(inputRatings));
      const candidateMask = buildGroupCandidateMask(members[0], members, { topN: 10 });
      for (const strategy of AGGREGATION_STRATEGIES) {
        const recommendedItems = rankForGroup(members, candidateMask, { topN: 10, strategy }).map(({ item }) => item);
        const scores = group.map(({ relevantItems }) => computeNdcgAt10(recommendedItems, relevantItems));
        recordMetrics(groupSize, strategy, {
          'minimum nDCG@10': Math.min(...scores),
          'mean nDCG@10': computeMean(scores),
          'a member has no hit': Number(scores.includes(0)),
          'a member rated a recommendation 2 or less': Number(
            group.some(({ testRatings }) =>
              testRatings.some(({ item, rating }) => rating <= 2 && recommendedItems.includes(item)),
            ),
          ),
        });
      }

      // Every member has a true rating for every recommendation: half of the commonly rated items are held out, and are
      // the only candidates.
      const memberRatings = group.map(({ ratings }) => indexRatingsByItem(ratings));
      const sharedItems = [...memberRatings[0].keys()].filter((item) =>
        memberRatings.every((userRatings) => userRatings.has(item)),
      );
      if (sharedItems.length < MIN_SHARED_ITEMS) continue;
      const testItemMask = new Uint8Array(candidateMask.length);
      for (const item of sharedItems.slice(0, Math.max(MIN_SHARED_ITEMS, sharedItems.length / 2)))
        testItemMask[item] = 1;
      const heldOutContexts = group.map(({ ratings }) => fitUser(ratings.filter(({ item }) => !testItemMask[item])));
      for (const strategy of AGGREGATION_STRATEGIES) {
        const recommendedItems = rankForGroup(heldOutContexts, testItemMask, { topN: 4, strategy });
        const means = memberRatings.map((userRatings) =>
          computeMean(recommendedItems.map(({ item }) => userRatings.get(item)!)),
        );
        recordMetrics(groupSize, strategy, {
          'minimum true rating': Math.min(...means),
          'mean true rating': computeMean(means),
        });
      }
    }
  }
}

for (const [key, { average, ...otherStrategies }] of results) {
  const comparisons = Object.entries(otherStrategies).map(([strategy, values]) => {
    const gain = formatMeanWithMargin(values.map((value, index) => value - average[index]));
    return `${strategy} ${computeMean(values).toFixed(4)} (${gain})`;
  });
  console.log(`${key} (n = ${average.length}): average ${computeMean(average).toFixed(4)}, ${comparisons.join(', ')}`);
}
