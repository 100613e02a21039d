import { decodeCatalog, encodeCatalog } from '../../../../src/formats/catalog/catalog-file.ts';
import { readSources } from '../../../../src/formats/sources/read-sources.ts';
import { buildUserHistory } from '../../../../src/recommender/models/user-history.ts';
import { recommendItems } from '../../../../src/recommender/ranking/recommend-items.ts';
import { Recommender } from '../../../../src/recommender/ranking/recommender.ts';
import { buildCatalog } from '../../../../src/training/build-catalog.ts';
import { StageTracker } from '../../../../src/training/stage-tracker.ts';
import { createTestPool, loadTestKernels } from '../../../support/kernels.ts';
import { createTemporalDatasetFiles, FILMS, getFilmsByGenre } from '../../../support/temporal-dataset.ts';
import { createTextFiles } from '../../formats/files/helpers.ts';

export const source = await readSources(createTextFiles(createTemporalDatasetFiles()));
const builtCatalog = await buildCatalog(source, {
  pool: await createTestPool(),
  seed: 1,
  stages: new StageTracker(() => 0),
});
export const catalog = await decodeCatalog(await encodeCatalog(builtCatalog));
export const recommender = new Recommender(catalog, loadTestKernels());

/**
 * Creates 5-star feedback for the films of `genre` from `startIndex` to `endIndex`, each merged with the result of
 * `getOverrides`.
 */
export const createGenreLikes = (
  genre: string,
  startIndex: number,
  endIndex: number,
  getOverrides = (_index: number) => ({}),
) =>
  getFilmsByGenre(genre)
    .slice(startIndex, endIndex)
    .map((filmIndex, index) => [filmIndex, { state: 'rated', rating: 5, ...getOverrides(index) }] as const);

export const fitUser = (...entries) => recommender.fit(buildUserHistory(new Map(entries.flat())));

export const recommendInContext = (userContext, context?, queryOverrides = {}) =>
  recommendItems(userContext, { topN: 10, novelty: 0, diversity: 0, context, ...queryOverrides }).items;

export const getFilmIndices = (recommendations) => recommendations.map(({ id }) => Number(id) - 1);

export const countGenreItems = (genre: string, recommendations) =>
  getFilmIndices(recommendations).filter((filmIndex) => FILMS[filmIndex].genre === genre).length;
