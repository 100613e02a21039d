import { readSection, withSection, type Catalog } from '../../domain/catalog.ts';
import { decodeCatalog, encodeCatalog } from '../../formats/catalog/catalog-file.ts';
import { RATING_COUNTS_SECTION } from '../../recommender/models/item-stats.ts';
import { createServedCatalog, type ServedCatalog } from './catalog-listing.ts';

/** The sources whose individual ratings are already public. */
const PUBLIC_RATING_SOURCES = ['MovieLens', 'goodbooks-10k'];
/** An item's counts and sum are published only if at least this many users rated it. */
const MIN_RATER_COUNT = 5;
/** With fewer users, trained weights come close to individual ratings. */
const MIN_USER_COUNT_FOR_MODELS = 50;
/** An allowlist. `user-knn` holds users' rows, `demographic` small groups, and the ranker needs `user-knn`. */
const AGGREGATE_SECTIONS = ['baseline', 'implicit-mf', 'rating-mf', 'item-knn', 'item-regression'];

function removeIndividualRatings(catalog: Catalog): Catalog {
  const retainedNames = catalog.info.raterCount >= MIN_USER_COUNT_FOR_MODELS ? AGGREGATE_SECTIONS : [];
  const sections = Object.fromEntries(
    Object.entries(catalog.sections).filter(([name]) => retainedNames.includes(name)),
  );
  const ratingCounts = readSection(catalog, RATING_COUNTS_SECTION);
  if (!ratingCounts) return { ...catalog, sections };
  const { counts, likes, ratingSums } = ratingCounts;
  const suppressSmallCount = (value: number, item: number): number => (counts[item] >= MIN_RATER_COUNT ? value : 0);
  return withSection({ ...catalog, sections }, RATING_COUNTS_SECTION, {
    ...ratingCounts,
    counts: counts.map(suppressSmallCount),
    likes: likes.map(suppressSmallCount),
    ratingSums: ratingSums.map(suppressSmallCount),
  });
}

/** Returns `servedCatalog` itself if its ratings are public, and otherwise a copy that holds only aggregates. */
export async function toPublishableCatalog(servedCatalog: ServedCatalog): Promise<ServedCatalog> {
  const { credits, ratingCount } = servedCatalog.listingEntry.info;
  if (ratingCount === 0 || credits.some(({ source }) => PUBLIC_RATING_SOURCES.includes(source))) return servedCatalog;
  const file = await encodeCatalog(removeIndividualRatings(await decodeCatalog(new Blob([servedCatalog.content]))));
  return createServedCatalog(Buffer.from(await file.arrayBuffer()), false, servedCatalog.vectors);
}
