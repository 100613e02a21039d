import { InputError } from '../../util/errors.ts';
import { expandFiles } from '../files/expand-files.ts';
import { getFileName, type InputFile } from '../files/input-file.ts';
import { findColumn, requireColumn } from '../files/table.ts';
import { SOURCE_LIMITS } from './limits.ts';
import { ITEM_COLUMNS, RATING_COLUMNS, USER_COLUMNS } from './ratings/column-names.ts';
import { readLog, type RatingLog } from './ratings/read-log.ts';
import { validateRatingRange } from './ratings/scale.ts';
import { openTableFile } from './table-file.ts';

export { buildRatingMatrix } from './ratings/rating-matrix.ts';
export type { RatingLog };

/**
 * Reads a `userId,movieId,rating` file with ratings from 0 to 5, or only its pairs if `ratings` is false. The file may
 * be zipped.
 */
export async function readRatingLog(inputFile: InputFile, { ratings }: { ratings: boolean }): Promise<RatingLog> {
  const files = await expandFiles([inputFile], SOURCE_LIMITS);
  const file = files.length === 1 ? files[0] : files.find((member) => getFileName(member) === 'ratings.csv');
  if (!file) throw new InputError(`${inputFile.path} must hold one table, or a ratings.csv.`);
  const tableFile = await openTableFile(file, (keys) => findColumn({ keys }, ...USER_COLUMNS) >= 0);
  const log = await readLog(tableFile, {
    user: requireColumn(tableFile, ...USER_COLUMNS),
    item: requireColumn(tableFile, ...ITEM_COLUMNS),
    rating: ratings ? requireColumn(tableFile, ...RATING_COLUMNS) : -1,
    time: -1,
  });
  validateRatingRange(log.ratingValues, { min: 0, max: 5 }, file.path);
  return log;
}
