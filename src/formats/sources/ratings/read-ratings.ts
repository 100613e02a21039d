import type { RatingMatrix, RatingScale } from '../../../domain/sources.ts';
import { InputError } from '../../../util/errors.ts';
import { findColumn, requireColumn } from '../../files/table.ts';
import { createEmptyRatings } from '../source-result.ts';
import { formatCount, type TableFile } from '../table-file.ts';
import { ITEM_COLUMNS, RATING_COLUMNS, TIME_COLUMNS, USER_COLUMNS } from './column-names.ts';
import { buildRatingMatrix } from './rating-matrix.ts';
import { readLog, type LogColumnIndexes } from './read-log.ts';
import { inferScale, rescaleRatings, validateRatingRange } from './scale.ts';

export interface ReadRatingsResult {
  ratings: RatingMatrix;
  /** The user id of each row of `ratings`. */
  userIds: string[];
  /** The ISO date of the latest rating. */
  latestDate?: string;
  notes: string[];
}

interface RatingsOptions {
  /** Inferred when absent. */
  scale?: RatingScale;
  columnIndexes?: LogColumnIndexes;
}

export const FIVE_STAR_SCALE: RatingScale = { min: 0, max: 5 };

function findDefaultColumns(tableFile: TableFile): LogColumnIndexes {
  return {
    user: requireColumn(tableFile, ...USER_COLUMNS),
    item: requireColumn(tableFile, ...ITEM_COLUMNS),
    rating: requireColumn(tableFile, ...RATING_COLUMNS),
    time: findColumn(tableFile, ...TIME_COLUMNS),
  };
}

function getLatestDate(days: Uint16Array): string {
  let latestDay = 0;
  for (let index = 0; index < days.length; index++) if (days[index] > latestDay) latestDay = days[index];
  return new Date(latestDay * 86_400_000).toISOString().slice(0, 10);
}

/** Reads the ratings of the items in `itemIndexById`, rescaled to the five-star scale. */
export async function readRatings(
  tableFile: TableFile | undefined,
  itemIndexById: ReadonlyMap<string, number>,
  options: RatingsOptions = {},
): Promise<ReadRatingsResult> {
  if (!tableFile) return { ratings: createEmptyRatings(), userIds: [], notes: [] };
  const columnIndexes = options.columnIndexes ?? findDefaultColumns(tableFile);
  const log = await readLog(tableFile, columnIndexes);
  const ratingCount = log.ratingValues.length;
  if (ratingCount === 0) throw new InputError(`${tableFile.path} has no ratings in it.`);
  const notes: string[] = [];

  const scale = options.scale ?? inferScale(log.ratingValues);
  if (columnIndexes.rating < 0) {
    log.ratingValues.fill(5);
    notes.push(`${tableFile.path} has no column of ratings, so each row counts as a like.`);
  } else {
    validateRatingRange(log.ratingValues, scale, tableFile.path);
    rescaleRatings(log.ratingValues, scale);
    if (scale.max !== 5 || scale.min < 0) notes.push(`Read the ratings as running from ${scale.min} to ${scale.max}.`);
  }

  const itemIndexMap = Int32Array.from(log.itemIds, (id) => itemIndexById.get(id) ?? -1);
  const unknownIds = log.itemIds.filter((_, index) => itemIndexMap[index] < 0);
  if (unknownIds.length === log.itemIds.length) {
    throw new InputError(
      `${tableFile.path} rates none of these items: no item has the id "${unknownIds[0].slice(0, 40)}".`,
    );
  }
  const ratings = buildRatingMatrix(log, itemIndexMap);
  const droppedCount = ratingCount - ratings.indices.length;
  if (droppedCount > 0) {
    const cause =
      unknownIds.length > 0
        ? `repeated, or of items that are not listed (such as "${unknownIds[0].slice(0, 40)}")`
        : 'repeated';
    notes.push(`Left out ${formatCount(droppedCount, 'rating')}: ${cause}.`);
  }
  if (log.blankRowCount > 0)
    notes.push(`Left out ${formatCount(log.blankRowCount, 'row')} of ${tableFile.path} with a blank id or rating.`);
  if (columnIndexes.time >= 0 && !log.days && !tableFile.unquoted) {
    notes.push(
      `Left out the dates in ${tableFile.path}. To keep them, write them as 2024-01-31 or in seconds since 1970.`,
    );
  }
  return { ratings, userIds: log.userIds, latestDate: ratings.days && getLatestDate(ratings.days), notes };
}
