// Each held-out user supplies a few random ratings as input. Their other liked items are the relevant items.
import type { SourceData } from '../../../../src/domain/sources.ts';
import { Random } from '../../../../src/math/random.ts';
import { getUserGroups } from '../../../../src/recommender/models/demographic/user-groups.ts';
import {
  buildRecommenderExcluding,
  createDatedHistory,
  getUserRatings,
  selectUsers,
  shuffleValues,
  splitHistory,
} from '../../support/hold-out.ts';
import { printComparison } from '../../support/statistics.ts';
import { scoreInContext } from './score-in-context.ts';

export async function evaluateGroups(source: SourceData, isTuning: boolean) {
  const users = selectUsers(source.ratings, 5, (partition) => partition === (isTuning ? 0 : 1));
  const recommender = await buildRecommenderExcluding(source, users);
  const random = new Random(1);
  const testUsers = users.map((user) => ({
    ratings: shuffleValues(getUserRatings(source.ratings, user), random),
    groups: getUserGroups(source.groupings, user),
  }));
  const compareModels = (
    label: string,
    inputCount: number,
    [baselineModel, groupModel]: string[],
    selectGroups = (groups) => groups,
  ) => {
    const scores = testUsers.flatMap(({ ratings, groups }) => {
      const { inputRatings, relevantItems } = splitHistory(ratings, inputCount);
      if (relevantItems.size === 0) return [];
      const userContext = recommender.fit(createDatedHistory(inputRatings));
      return [
        [
          scoreInContext(userContext, relevantItems, undefined, baselineModel),
          scoreInContext(userContext, relevantItems, { groups: selectGroups(groups) }, groupModel),
        ],
      ];
    });
    printComparison(
      label,
      scores.map(([baseline]) => baseline),
      scores.map(([, treatment]) => treatment),
    );
  };
  const models = ['popularity', 'demographic'];
  compareModels('popularity to demographic', 0, models);
  for (const { name } of source.groupings)
    compareModels(`  ${name} alone`, 0, models, (groups) => ({ [name]: groups[name] }));
  for (const inputCount of [0, 1, 3, 10])
    compareModels(`hybrid, ${inputCount} ratings`, inputCount, ['hybrid', 'hybrid']);
}
