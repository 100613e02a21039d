import * as v from 'valibot';
import { readSection, type Catalog, type SectionSpec } from '../../domain/catalog.ts';
import { MONTHS } from '../../domain/context.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import { createPositiveFloatsSchema } from '../../math/number-schemas.ts';
import { createTypedArraySchema, hasIndicesBelow, isValidIndptr } from '../../util/array-schemas.ts';
import type { ScoreAdjustment } from '../ranking/recommender.ts';

/** One row per month: the seasonal items in descending order of z-score, with their log lifts. */
export const SEASONS_SECTION: SectionSpec<CsrMatrix> = {
  name: 'seasons',
  version: 1,
  createSchema: (itemCount) =>
    v.pipe(
      v.object({
        indptr: createTypedArraySchema(Uint32Array, 13),
        indices: createTypedArraySchema(Uint32Array),
        values: createPositiveFloatsSchema(),
      }),
      v.check(
        ({ indptr, indices, values }) =>
          isValidIndptr(indptr, indices.length) &&
          values.length === indices.length &&
          hasIndicesBelow(indices, itemCount),
      ),
    ),
};

/** Most ratings are given long after viewing, so the observed lift underestimates the true lift. */
const LOG_LIFT_SCALE = 4;
const MAX_SEASON_LOG_ODDS = 2.5;

/** Log lift of each seasonal item for `month` (1 to 12), in descending order of z-score. */
export function getSeasonalLogLifts(catalog: Catalog, month: number): Map<number, number> {
  const seasons = readSection(catalog, SEASONS_SECTION);
  const logLifts = new Map<number, number>();
  if (!seasons) return logLifts;
  const { indptr, indices, values } = seasons;
  for (let index = indptr[month - 1]; index < indptr[month]; index++) logLifts.set(indices[index], values[index]);
  return logLifts;
}

export function computeSeasonAdjustment(catalog: Catalog, month: number): ScoreAdjustment | undefined {
  const logLifts = getSeasonalLogLifts(catalog, month);
  if (logLifts.size === 0) return undefined;
  const amounts = new Float32Array(catalog.items.ids.length);
  logLifts.forEach((logLift, item) => (amounts[item] = Math.min(LOG_LIFT_SCALE * logLift, MAX_SEASON_LOG_ODDS)));
  return {
    kind: 'season',
    amounts,
    formatReason: () => `In season: people rate it more often in ${MONTHS[month - 1]}`,
  };
}
