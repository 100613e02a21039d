import type { SourceSettings, TableInspection } from '../../../domain/sources.ts';
import { InputError } from '../../../util/errors.ts';
import { findColumn, requireColumn } from '../../files/table.ts';
import { readUserGroupings } from '../groupings.ts';
import { ITEM_COLUMNS, RATING_COLUMNS, TIME_COLUMNS, USER_COLUMNS } from '../ratings/column-names.ts';
import { readRatings } from '../ratings/read-ratings.ts';
import type { DetectedSource, SourceReadResult } from '../source-result.ts';
import { hasColumns, indexIds, isBlank, selectShallowest, type TableFile } from '../table-file.ts';
import { countNonBlank } from './columns.ts';
import { planTable, type TablePlan } from './plan.ts';
import { describeTable, toItems } from './to-items.ts';

interface CustomTables {
  items: TableFile;
  ratings?: TableFile;
  users?: TableFile;
}

const hasUserColumn = (tableFile: TableFile): boolean => findColumn(tableFile, ...USER_COLUMNS) >= 0;
const hasRatingColumn = (tableFile: TableFile): boolean => findColumn(tableFile, ...RATING_COLUMNS) >= 0;

function classifyTables(tableFiles: TableFile[]): CustomTables {
  const isRatingLog = (tableFile: TableFile): boolean =>
    hasUserColumn(tableFile) && (hasRatingColumn(tableFile) || findColumn(tableFile, ...ITEM_COLUMNS) >= 0);
  if (tableFiles.length === 1 && !(isRatingLog(tableFiles[0]) && tableFiles[0].keys.length <= 4))
    return { items: tableFiles[0] };

  const isLinksTable = (tableFile: TableFile): boolean =>
    hasColumns(tableFile, 'movieId', 'imdbId') && !hasColumns(tableFile, 'title');
  const itemTables = tableFiles.filter((tableFile) => !hasUserColumn(tableFile) && !isLinksTable(tableFile));
  const ratingLogs = tableFiles.filter(isRatingLog);
  if (itemTables.length === 0) {
    throw new InputError(
      'The table of items is missing (for MovieLens, movies.csv). Ratings alone do not say what was rated.',
    );
  }
  if (itemTables.length > 1) {
    throw new InputError(
      `Both ${itemTables[0].path} and ${itemTables[1].path} look like tables of items. Give one, and name the columns of a ratings table user, item and rating.`,
    );
  }
  const ratings = selectShallowest(ratingLogs.some(hasRatingColumn) ? ratingLogs.filter(hasRatingColumn) : ratingLogs);
  const users = selectShallowest(tableFiles.filter((tableFile) => hasUserColumn(tableFile) && !isRatingLog(tableFile)));
  if (users && !ratings)
    throw new InputError(`${users.path} needs the columns user, item and rating to be a table of ratings.`);
  return { items: itemTables[0], ratings, users };
}

function findItemColumn(ratings: TableFile, plan: TablePlan): number {
  const userColumn = findColumn(ratings, ...USER_COLUMNS);
  // In a ratings table, a column named "id" more likely identifies the rating than the item.
  const names = [plan.id?.key === 'id' ? '' : plan.id?.name, ...ITEM_COLUMNS, plan.title?.name, 'title', 'name'].filter(
    (name): name is string => !!name,
  );
  const namedColumn = findColumn(ratings, ...names);
  const usedColumns = [userColumn, findColumn(ratings, ...RATING_COLUMNS), findColumn(ratings, ...TIME_COLUMNS)];
  const remainingColumns = [...ratings.keys.keys()].filter(
    (column) => ratings.keys[column] && !usedColumns.includes(column),
  );
  return namedColumn >= 0
    ? namedColumn
    : remainingColumns.length === 1
      ? remainingColumns[0]
      : requireColumn(ratings, 'item', 'id');
}

async function readCustomTables(tables: CustomTables, settings: SourceSettings): Promise<SourceReadResult> {
  const plan = await planTable(tables.items, settings.table, tables.ratings?.keys);
  const description = describeTable(plan);
  const items = toItems(plan, description.kind);
  const tableFile = tables.ratings;
  const columnIndexes = tableFile && {
    user: findColumn(tableFile, ...USER_COLUMNS),
    item: findItemColumn(tableFile, plan),
    rating: findColumn(tableFile, ...RATING_COLUMNS),
    time: findColumn(tableFile, ...TIME_COLUMNS),
  };
  // An unrecognized column may hold the ratings under another name, and a dislike must not be read as a like.
  if (
    tableFile &&
    columnIndexes &&
    tableFile.keys.some((key, column) => key && !Object.values(columnIndexes).includes(column))
  )
    requireColumn(tableFile, ...RATING_COLUMNS);
  const itemIndexById = tableFile
    ? new Map([...indexIds(items.titles), ...indexIds(items.ids)])
    : new Map<string, number>();
  const { ratings, userIds, latestDate, notes } = await readRatings(tableFile, itemIndexById, {
    columnIndexes,
    scale: settings.ratingScale,
  });
  return {
    description: { ...description, ...(latestDate && { dataUntil: latestDate }) },
    items,
    ratings,
    groupings: tables.users ? await readUserGroupings(tables.users, userIds) : [],
    notes: [...plan.notes, ...notes],
  };
}

async function inspectTables(tables: CustomTables, settings: SourceSettings): Promise<TableInspection> {
  const { path, rowCount, id, title, columns, notes } = await planTable(
    tables.items,
    settings.table,
    tables.ratings?.keys,
  );
  return {
    path,
    rowCount,
    idColumn: id?.name ?? null,
    titleColumn: title?.name ?? null,
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type,
      unit: column.type === 'number' ? column.numbers?.unit : undefined,
      examples: column.values
        .slice(0, 20)
        .filter((value) => !isBlank(value))
        .slice(0, 3)
        .map((value) => value.slice(0, 80)),
      missingCount: rowCount - countNonBlank(column),
      invalidCount: column.invalidCount,
    })),
    hasRatings: tables.ratings !== undefined,
    notes,
  };
}

/** Treats the files as custom tables: one of items, and optionally one of ratings and one of users. */
export function createCustomSource(tableFiles: TableFile[], settings: SourceSettings): DetectedSource {
  const tables = classifyTables(tableFiles);
  return {
    files: [tables.items.file, tables.ratings?.file, tables.users?.file],
    read: () => readCustomTables(tables, settings),
    inspect: () => inspectTables(tables, settings),
  };
}
