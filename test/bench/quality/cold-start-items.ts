// Holds out every rating of 10% of the films, then ranks only those films for held-out users.
import { findNumberAttributeByRole } from '../../../src/domain/items.ts';
import { filterRatings } from '../../../src/evaluation/splits.ts';
import { countColumnEntries } from '../../../src/math/csr-matrix.ts';
import { Random } from '../../../src/math/random.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { rankItems } from '../../../src/recommender/ranking/rank-items.ts';
import { buildRecommender, createHistory, getLikedItems, splitUsers } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { computeNdcgAt10, formatMeanWithMargin } from '../support/statistics.ts';

const [movielens, imdb, seed = '1'] = process.argv.slice(2);
const source = await readSource([movielens, imdb]);
const random = new Random(Number(seed));
const { testUsers, trainingRatings } = splitUsers(source.ratings, random);
const counts = countColumnEntries(source.ratings, source.items.ids.length);
const heldOutMask = Uint8Array.from(counts, (count) => Number(count > 0 && random.next() < 0.1));

const ratings = filterRatings(trainingRatings, (index) => !heldOutMask[trainingRatings.indices[index]]);
const recommender = await buildRecommender({ ...source, ratings });
const votes = findNumberAttributeByRole(source.items, 'votes')!.values;
const byVotes = selectTopK(
  votes.map((count, item) => (heldOutMask[item] ? count : NaN)),
  10,
);

const results = testUsers.flatMap((userRatings) => {
  const inputRatings = userRatings.filter(({ item }) => !heldOutMask[item]);
  const relevantItems = getLikedItems(userRatings.filter(({ item }) => heldOutMask[item]));
  if (relevantItems.size === 0) return [];
  const list = rankItems(recommender.fit(createHistory(inputRatings)), {
    topN: 10,
    novelty: 0,
    diversity: 0,
    candidateMask: heldOutMask,
  });
  return {
    hybrid: computeNdcgAt10(
      list.map(({ item }) => item),
      relevantItems,
    ),
    votes: computeNdcgAt10(byVotes, relevantItems),
  };
});

console.log(`nDCG@10 among the held-out films, for ${results.length} users`);
console.log(`hybrid: ${formatMeanWithMargin(results.map(({ hybrid }) => hybrid))}`);
console.log(`IMDb votes: ${formatMeanWithMargin(results.map(({ votes }) => votes))}`);
console.log(`gain: ${formatMeanWithMargin(results.map(({ hybrid, votes }) => hybrid - votes))}`);
