// Held-out users answer from 70% of their ratings. Their liked items in the other 30% are the relevant set. The first
// score excludes the whole 70% from every list, so that both policies are evaluated on the same candidates. The second
// counts as a miss each item of the 70% that is listed because it was never asked about.
import { selectTopK } from '../../../src/math/top-k.ts';
import { buildHistoryFromRatings } from '../../../src/recommender/models/user-history.ts';
import { selectElicitationItems } from '../../../src/recommender/ranking/elicitation.ts';
import { buildUnseenMask, rankItems } from '../../../src/recommender/ranking/rank-items.ts';
import { hasRelevantItems, holdOutUsers, indexRatingsByItem } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { computeNdcgAt10, formatMeanWithMargin } from '../support/statistics.ts';

const QUESTION_COUNT = 15;
const [path, seed = '1'] = process.argv.slice(2);
const source = await readSource([path]);
const { recommender, users } = await holdOutUsers(source, Number(seed));
const mostPopular = selectTopK(recommender.itemStats.counts, QUESTION_COUNT);

type Policy = (
  userContext: ReturnType<typeof recommender.fit>,
  skippedItems: number[],
  questionCount: number,
) => number;

function simulateElicitation(policy: Policy, knownRatings: Map<number, number>, relevantItems: Set<number>) {
  const answers = new Map<number, number>();
  const skippedItems: number[] = [];
  const scores: number[] = [];
  const withUnasked: number[] = [];
  for (let questionCount = 0; ; questionCount++) {
    const userContext = recommender.fit(buildHistoryFromRatings([...answers.keys()], [...answers.values()]));
    if (questionCount % 5 === 0) {
      const candidateMask = buildUnseenMask(userContext);
      const computeNdcg = () =>
        computeNdcgAt10(
          rankItems(userContext, { topN: 10, novelty: 0, diversity: 0, candidateMask }).map(({ item }) => item),
          relevantItems,
        );
      withUnasked.push(computeNdcg());
      for (const item of knownRatings.keys()) candidateMask[item] = 0;
      scores.push(computeNdcg());
    }
    if (questionCount === QUESTION_COUNT) return { scores, withUnasked, answered: answers.size };
    const item = policy(userContext, skippedItems, questionCount);
    if (knownRatings.has(item)) answers.set(item, knownRatings.get(item)!);
    else skippedItems.push(item);
  }
}

const results = users.filter(hasRelevantItems).map(({ inputRatings, relevantItems }) => {
  const knownRatings = indexRatingsByItem(inputRatings);
  return {
    adaptive: simulateElicitation(
      (userContext, skippedItems) => selectElicitationItems(userContext, 1, skippedItems)[0],
      knownRatings,
      relevantItems,
    ),
    popular: simulateElicitation(
      (_userContext, _skippedItems, questionCount) => mostPopular[questionCount],
      knownRatings,
      relevantItems,
    ),
  };
});

for (const policy of ['adaptive', 'popular'] as const) {
  const metrics = [0, 1, 2, 3].map((step) =>
    formatMeanWithMargin(results.map((result) => result[policy].scores[step])),
  );
  const answeredCount = formatMeanWithMargin(results.map((result) => result[policy].answered));
  console.log(`${policy}: nDCG@10 after 0, 5, 10 and 15 questions ${metrics.join(', ')}; known ${answeredCount}`);
  console.log(
    `  with unasked known items as misses, after 15: ${formatMeanWithMargin(results.map((result) => result[policy].withUnasked[3]))}`,
  );
}
console.log(
  `gain at 15: ${formatMeanWithMargin(results.map(({ adaptive, popular }) => adaptive.scores[3] - popular.scores[3]))}`,
);
