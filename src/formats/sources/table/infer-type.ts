import type { ColumnType } from '../../../domain/sources.ts';
import { isBlank } from '../table-file.ts';
import { detectMemberSeparator, parseCoordinates, parseDegrees, parseMembers } from './cells.ts';
import { CODE_NAME, ID_NAME, inferRole, LATITUDE_NAME, LONGITUDE_NAME } from './column-patterns.ts';
import { countNonBlank, type Column } from './columns.ts';
import type { NumericColumn } from './numbers.ts';

const DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b/;
const MAX_LABEL_LENGTH = 60;

function isSetColumn(column: Column, values: string[]): boolean {
  const separator = detectMemberSeparator(column);
  if (!separator) return false;
  const members = values.flatMap((value) => parseMembers(value, separator));
  const distinctMembers = new Set(members);
  if ([...distinctMembers].filter((member) => member.length > 40).length > distinctMembers.size / 10) return false;
  // Commas also occur in names, addresses and sentences, whose parts rarely repeat.
  return separator === '|' || distinctMembers.size <= (separator === ';' ? 0.8 : 0.5) * members.length;
}

/** @param numbers The column parsed as numbers, or undefined if no sampled cell is numeric. */
export function inferColumnType(column: Column, numbers: NumericColumn | undefined): ColumnType {
  const nonBlankCount = countNonBlank(column);
  if (nonBlankCount === 0) return 'ignore';
  // One non-matching cell is tolerated even in a short table.
  const matchesMostCells = (predicate: (value: string, index: number) => boolean): boolean =>
    nonBlankCount - countNonBlank(column, predicate) <= Math.max(nonBlankCount / 10, nonBlankCount >= 4 ? 1 : 0);

  if (LATITUDE_NAME.test(column.normalizedName) && matchesMostCells((value) => !Number.isNaN(parseDegrees(value, 90))))
    return 'latitude';
  if (
    LONGITUDE_NAME.test(column.normalizedName) &&
    matchesMostCells((value) => !Number.isNaN(parseDegrees(value, 180)))
  )
    return 'longitude';
  if (matchesMostCells((value) => !Number.isNaN(parseCoordinates(value)[0] + parseCoordinates(value)[1])))
    return 'place';
  if (matchesMostCells((value) => DATE.test(value) && !/^\d{1,3}(\.\d{3})+/.test(value))) return 'text';

  const isCode =
    CODE_NAME.test(column.normalizedName) ||
    ID_NAME.test(column.normalizedName) ||
    countNonBlank(column, (value) => /^0\d+$/.test(value)) > nonBlankCount / 20;
  const isNumber = (value: string, index: number): boolean =>
    !Number.isNaN(numbers?.values[index] ?? NaN) || /^(none|unknown|tb[acd]|poa)$/i.test(value);
  if (!isCode && numbers && matchesMostCells(isNumber)) return 'number';

  const values = column.values.filter((value) => !isBlank(value));
  const role = inferRole(column);
  if (role === 'genre' || role === 'tag' || role === 'cast' || isSetColumn(column, values)) return 'set';
  if (!matchesMostCells((value) => value.length <= MAX_LABEL_LENGTH && !/^https?:/.test(value))) return 'text';
  const isLabel =
    role === 'creator' || role === 'series' || values.length <= Math.max(nonBlankCount / 2, isCode ? 0 : 20);
  return isLabel ? 'category' : 'text';
}
