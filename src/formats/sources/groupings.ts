import type { UserGrouping } from '../../domain/sources.ts';
import { forEachRow } from '../files/row-stream.ts';
import { normalizeId, parseDecimal, requireColumn } from '../files/table.ts';
import { formatColumnLabel } from './attributes.ts';
import { USER_COLUMNS } from './ratings/column-names.ts';
import { indexIds, isBlank, type TableFile } from './table-file.ts';

/** A column with more distinct values than this, such as names or postcodes, is not used as a grouping. */
const MAX_GROUPS = 60;
const MAX_COLUMNS = 50;

const AGE_BANDS: [from: number, group: string][] = [
  [0, 'Under 18'],
  [18, '18 to 24'],
  [25, '25 to 34'],
  [35, '35 to 44'],
  [45, '45 to 49'],
  [50, '50 to 55'],
  [56, '56 or over'],
];

function getAgeBand(cell: string): string {
  const age = parseDecimal(cell);
  return AGE_BANDS.findLast(([minAge]) => age >= minAge)?.[1] ?? cell;
}

function createGrouping(name: string, groupByUser: string[]): UserGrouping[] {
  const groups = [...new Set(groupByUser)].filter(Boolean);
  if (groups.length < 2 || groups.length > MAX_GROUPS || groups.length === groupByUser.length) return [];
  const getBandIndex = (group: string): number => AGE_BANDS.findIndex(([, bandName]) => bandName === group);
  groups.sort((a, b) => getBandIndex(a) - getBandIndex(b) || a.localeCompare(b, 'en', { numeric: true }));
  return [
    {
      name,
      label: formatColumnLabel(name),
      groups,
      groupIndices: Int16Array.from(groupByUser, (group) => groups.indexOf(group)),
    },
  ];
}

/**
 * Creates a grouping from each eligible column of a user table. Ages are binned by `AGE_BANDS`.
 * @param getGroupName Maps a column key and a cell to a group name. An empty name means no group.
 */
export async function readUserGroupings(
  tableFile: TableFile,
  userIds: string[],
  getGroupName = (_key: string, cell: string): string => cell,
): Promise<UserGrouping[]> {
  const idColumn = requireColumn(tableFile, ...USER_COLUMNS);
  const userIndexById = indexIds(userIds);
  const columns = tableFile.keys.slice(0, MAX_COLUMNS).map(() => userIds.map(() => ''));
  await forEachRow(tableFile.file, tableFile, ({ cells }) => {
    const user = userIndexById.get(normalizeId(cells[idColumn]));
    if (user === undefined) return;
    columns.forEach((groups, column) => {
      const [key, cell] = [tableFile.keys[column], cells[column]];
      if (!isBlank(cell)) groups[user] = key === 'age' ? getAgeBand(cell) : getGroupName(key, cell);
    });
  });
  return columns.flatMap((groups, column) =>
    column === idColumn || !tableFile.keys[column] ? [] : createGrouping(tableFile.names[column], groups),
  );
}
