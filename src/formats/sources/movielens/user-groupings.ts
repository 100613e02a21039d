import type { UserGrouping } from '../../../domain/sources.ts';
import { readUserGroupings } from '../groupings.ts';
import type { TableFile } from '../table-file.ts';

/** Indexed by the occupation codes of the 1M format. Code 0, "other or not specified", maps to no group. */
const OCCUPATIONS = (
  ',Academic or educator,Artist,Clerical or admin,University student,Customer service,Doctor or health care,' +
  'Executive or manager,Farmer,Homemaker,School student,Lawyer,Programmer,Retired,Sales or marketing,Scientist,' +
  'Self-employed,Technician or engineer,Trades or crafts,Unemployed,Writer'
).split(',');

function getGroupName(key: string, cell: string): string {
  if (key === 'gender') return cell.replace(/^F$/, 'Female').replace(/^M$/, 'Male');
  if (key !== 'occupation') return cell;
  if (/^\d+$/.test(cell)) return OCCUPATIONS[Number(cell)] ?? cell;
  return cell === 'other' || cell === 'none' ? '' : cell[0].toUpperCase() + cell.slice(1);
}

export function readMovieLensGroupings(tableFile: TableFile, userIds: string[]): Promise<UserGrouping[]> {
  return readUserGroupings(tableFile, userIds, getGroupName);
}
