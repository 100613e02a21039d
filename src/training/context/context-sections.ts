import { withSection, type Catalog, type SectionSpec } from '../../domain/catalog.ts';
import type { SourceData } from '../../domain/sources.ts';
import { SEASONS_SECTION } from '../../recommender/context/seasons.ts';
import { TRENDS_SECTION } from '../../recommender/context/trends.ts';
import { DEMOGRAPHIC_SECTION } from '../../recommender/models/demographic/model.ts';
import { trainDemographic } from '../../recommender/models/demographic/trainer.ts';
import { findSeasons } from './find-seasons.ts';
import { findTrends } from './find-trends.ts';
import { withSessionSizes } from './rating-sessions.ts';

function withOptionalSection<Data>(catalog: Catalog, spec: SectionSpec<Data>, data: Data | undefined): Catalog {
  return data ? withSection(catalog, spec, data) : catalog;
}

/** Adds the demographic, season and trend sections that the source's user groups and dates support. */
export function withContextSections(catalog: Catalog, { items, ratings, groupings }: SourceData): Catalog {
  const catalogWithDemographics = withOptionalSection(
    catalog,
    DEMOGRAPHIC_SECTION,
    trainDemographic(ratings, groupings, items.ids.length),
  );
  if (!ratings.days) return catalogWithDemographics;
  const datedRatings = withSessionSizes({ ...ratings, days: ratings.days }, items.ids.length);
  return withOptionalSection(
    withOptionalSection(catalogWithDemographics, SEASONS_SECTION, findSeasons(datedRatings, items)),
    TRENDS_SECTION,
    findTrends(datedRatings),
  );
}
