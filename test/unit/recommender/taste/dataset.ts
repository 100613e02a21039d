import { createCatalogFromItems } from '../../matching/catalogs.ts';
import { buildTestRecommender, createGenreAttribute, createRatingMatrix } from '../../../support/synthetic-source.ts';

export const FILMS = Array.from({ length: 40 }, (_, item) => ({
  title: `Film ${item}`,
  genre: item < 20 ? 'Horror' : 'Romance',
  year: 1970 + 10 * (item % 4),
  by: [item < 2 ? 'Director of two' : `Director ${item}`],
}));

/**
 * 120 users rate only horror, with 4 stars, and 60 rate only romance, with 3 stars. Within a genre, films with lower
 * indices are more popular.
 */
export const USERS = Array.from({ length: 180 }, (_, user) => {
  const firstItem = user < 120 ? 0 : 20;
  const items = Array.from({ length: 20 }, (_, index) => index).filter((index) => (user + 7 * index) % 20 >= index);
  return { items: items.map((index) => firstItem + index), rating: user < 120 ? 4 : 3 };
});

export async function buildTwoClusterRecommender(users = USERS) {
  const { info, items } = createCatalogFromItems(FILMS);
  items.attributes.push(createGenreAttribute(FILMS.map(({ genre }) => genre)));
  const ratings = createRatingMatrix(users.map(({ items, rating }) => items.map((item) => [item, rating])));
  return buildTestRecommender(
    { description: info, items, ratings, groupings: [] },
    { models: ['implicit-mf'], detectShilling: false },
  );
}
