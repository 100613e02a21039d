import { parseDecimal } from '../../files/table.ts';
import { isBlank } from '../table-file.ts';
import { countNonBlank, type Column } from './columns.ts';

/** Parses decimal degrees with a sign or a compass letter. Returns NaN if the magnitude exceeds `limit`. */
export function parseDegrees(cell: string, limit: 90 | 180): number {
  const [, number, compass = ''] = /^([^°NSEW]*)°? ?([NSEW])?$/i.exec(cell) ?? [];
  const degrees = parseDecimal(number) * (/[SW]/i.test(compass) ? -1 : 1);
  return Math.abs(degrees) <= limit ? degrees : NaN;
}

/** Parses a pair such as `-37.8, 144.9`. */
export function parseCoordinates(cell: string): [latitude: number, longitude: number] {
  const [, latitude = '', longitude = ''] = /^[([]?(-?\d{1,2}\.\d+)[,; ] ?(-?\d{1,3}\.\d+)[)\]]?$/.exec(cell) ?? [];
  return [parseDegrees(latitude, 90), parseDegrees(longitude, 180)];
}

/** Returns the separator between set members in `column`, or undefined if there is none. */
export function detectMemberSeparator(column: Column): string | undefined {
  return ['|', ';', ','].find(
    (separator) => countNonBlank(column, (value) => value.includes(separator)) > countNonBlank(column) / 20,
  );
}

/** Also parses a list literal such as `['a', 'b']`. */
export function parseMembers(cell: string, separator: string | undefined): string[] {
  const listContents = /^[[{](.*)[\]}]$/s.exec(cell)?.[1];
  return (listContents ?? cell)
    .split(separator ?? /[|;]/)
    .map((member) => (listContents ? member.trim().replace(/^["']|["']$/g, '') : member.trim()))
    .filter((member) => !isBlank(member));
}
