import { Session } from '../../src/engine/session.ts';
import { writeTaste } from '../../src/formats/taste/taste-file.ts';
import { createSocialQueries } from '../../src/engine/queries/social.ts';
import { Random } from '../../src/math/random.ts';
import { loadTestKernels } from './kernels.ts';
import { buildTestCatalog, createFilmTable, createRange, createSourceData } from './synthetic-source.ts';

export const GENRES = ['Horror', 'Romance', 'Comedy', 'Western'];
const ITEM_COUNT = 200;

export const getItemGenre = ({ id }) => GENRES[Number(id) % 4];
export const getGenreItem = (genre, index) => 4 * index + GENRES.indexOf(genre);
export const createItemMetadata = (item) => ({ kind: 'film', title: `Tale${item}x`, ids: { movielens: String(item) } });

/**
 * `[probability, rating]` by cluster and genre. The horror and romance clusters rate each other's genre 1 and both rate
 * comedies 4. The western cluster rates little except westerns.
 */
const CLUSTER_PREFERENCES = {
  Horror: { Horror: [0.5, 5], Romance: [0.12, 1], Comedy: [0.25, 4] },
  Romance: { Romance: [0.5, 5], Horror: [0.12, 1], Comedy: [0.25, 4] },
  Western: { Western: [0.5, 5], Comedy: [0.1, 3] },
};

export function sampleClusterRatings(cluster, seed) {
  const random = new Random(seed);
  return createRange(ITEM_COUNT).flatMap((item) => {
    const [probability, rating] = CLUSTER_PREFERENCES[cluster][GENRES[item % 4]] ?? [0];
    return random.next() < probability ? [[item, rating - 0.5 * random.nextInt(2)]] : [];
  });
}

export const toFeedback = (ratings) =>
  ratings.map(([item, rating, annotations]) => ({
    work: createItemMetadata(item),
    state: 'rated',
    rating,
    ...annotations,
  }));

export const createTaste = (name, ratings, overrides = {}) => ({
  id: name,
  name,
  mayPassOn: true,
  opinions: toFeedback(ratings),
  friends: [],
  ...overrides,
});

export const createContactFile = (taste, trust = 1) => ({ name: taste.name, trust, text: writeTaste(taste) });

export async function buildClusteredCatalog(userCount = 240) {
  const rows = createRange(userCount).map((user) =>
    sampleClusterRatings(Object.keys(CLUSTER_PREFERENCES)[user % 3], 1000 + user),
  );
  const items = createFilmTable(createRange(ITEM_COUNT).map((item) => GENRES[item % 4]));
  return buildTestCatalog(createSourceData(items, rows, 'Clusters'), { detectShilling: false });
}

/** Creates a session and its social queries for a user with `feedback`. */
export function createTestEngine(catalog, feedback) {
  const session = new Session(catalog, loadTestKernels());
  session.setEntries(
    feedback.map((itemFeedback, index) => ({
      id: `entry ${index}`,
      profileId: 'first',
      editedAt: index,
      ...itemFeedback,
    })),
  );
  return { session, ...createSocialQueries(session) };
}
