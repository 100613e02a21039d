// A simulation, because no public dataset has aspect ratings. For each real user, 20% of the genres are strong in one
// aspect: their items get the overall rating + 1 for it, and other items - 0.5, with noise of standard deviation 0.5 on
// every aspect. The metric is the fraction of the top 10 that is in a strong genre.
import type { SourceData } from '../../../../src/domain/sources.ts';
import { findLabelAttributeByRole, getLabelCodes } from '../../../../src/domain/items.ts';
import { Random } from '../../../../src/math/random.ts';
import {
  buildRecommenderExcluding,
  createDatedHistory,
  getUserRatings,
  selectUsers,
  shuffleValues,
} from '../../support/hold-out.ts';
import { printComparison } from '../../support/statistics.ts';
import { recommendInContext } from './score-in-context.ts';

export async function evaluateAspects(source: SourceData, isTuning: boolean) {
  const users = selectUsers(source.ratings, 20, (partition) => partition === (isTuning ? 0 : 1));
  const description = { ...source.description, aspects: ['story', 'acting', 'visuals'] };
  const recommender = await buildRecommenderExcluding({ ...source, description }, users);
  const genres = findLabelAttributeByRole(source.items, 'genre')!;
  for (const count of [1, 3, 10, 20]) {
    const random = new Random(1);
    const hitRates = users.map((user) => {
      const strongGenres = random.createPermutation(genres.labels.length).slice(0, genres.labels.length / 5);
      const isStrong = (item: number) => getLabelCodes(genres, item).some((genre) => strongGenres.includes(genre));
      const addNoise = (rating: number) => Math.min(Math.max(Math.round(2 * rating + random.nextNormal()) / 2, 0.5), 5);
      const history = shuffleValues(getUserRatings(source.ratings, user), random).map(
        ({ item, rating, day }, index) => {
          const aspects = {
            story: addNoise(rating),
            acting: addNoise(rating),
            visuals: addNoise(rating + (isStrong(item) ? 1 : -0.5)),
          };
          return { item, rating, day, annotations: index < count ? { aspects } : {} };
        },
      );
      const userContext = recommender.fit(createDatedHistory(history));
      return [undefined, 'visuals'].map(
        (aspect) => recommendInContext(userContext, { aspect }).filter(isStrong).length / 10,
      );
    });
    printComparison(
      `${count} rated`,
      hitRates.map(([baseline]) => baseline),
      hitRates.map(([, treatment]) => treatment),
    );
  }
}
