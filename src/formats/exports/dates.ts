import { DATE_ORDERS, type DateOrder } from '../../domain/import.ts';
import { normalizeId } from '../files/table.ts';
import { findMonth } from './month-names.ts';

const YEAR_FIRST = /^(\d{4})[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)(?!\d)|^(\d{4})(\d\d)(\d\d)(?:T|$)/;
const NUMERIC_DATE = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
/** A spreadsheet's serial date number, from 1982 to 2064. */
const SERIAL_DATE = /^([345]\d{4})(?:[.,]\d+)?$/;
const TIME = /(\d\d?):(\d\d)(?::(\d\d))?(?:\s?([ap])\.?m)?/i;
/** The values that services write for an unknown date. */
const NULL_DATE = /^(0000-00-00|1970-01-01|0$)/;

function toIsoDate(yearText: string, month: string | number, day: string): string | undefined {
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 70 ? 2000 : 1900);
  const date = new Date(Date.UTC(year, Number(month) - 1, Number(day)));
  const isValid = date.getUTCFullYear() === year && date.getUTCMonth() === Number(month) - 1 && day.length <= 2;
  // Several times faster than `toISOString`, which an import would call for every row.
  const padNumber = (value: number | string, length = 2): string => String(Number(value)).padStart(length, '0');
  return isValid ? `${padNumber(year, 4)}-${padNumber(month)}-${padNumber(day)}` : undefined;
}

/** Parses forms such as "Jun 28 2014, 20:11", "4. Mär 2020" and "Wed Feb 15 14:24:43 2012". */
function parseDateWithMonthName(cell: string): string | undefined {
  const [first, second] = cell.replace(TIME, '').match(/\d+/g) ?? [];
  const month = first && second ? findMonth(cell) : undefined;
  if (!month || !first) return undefined;
  return first.length === 4 ? toIsoDate(first, month, second) : toIsoDate(second, month, first);
}

/** Maps each date order that gives a valid date to that date. Returns undefined unless `cell` matches `NUMERIC_DATE`. */
function parseInEachOrder(cell: string): Map<DateOrder, string> | undefined {
  const [, first, separator, second, third] = NUMERIC_DATE.exec(cell) ?? [];
  if (!first) return undefined;
  const dayFirst = toIsoDate(third, second, first);
  const monthFirst = toIsoDate(third, first, second);
  // With dots the day is first in every locale, and only hyphens are common after a two-digit year.
  const dates: Record<DateOrder, string | undefined> = {
    'day-first': dayFirst,
    'month-first': separator === '.' && dayFirst ? undefined : monthFirst,
    'year-first':
      (separator === '-' || !(dayFirst ?? monthFirst)) && first.length === 2
        ? toIsoDate(first, second, third)
        : undefined,
  };
  return new Map(DATE_ORDERS.flatMap((order) => (dates[order] ? [[order, dates[order]]] : [])));
}

/** Returns the date orders that are valid for all of `cells`, narrowed to `preferredOrder` if that is one of them. */
export function inferDateOrders(cells: readonly string[], preferredOrder?: DateOrder): DateOrder[] {
  let orders = [...DATE_ORDERS];
  for (const cell of cells) {
    const dates = parseInEachOrder(cell);
    if (dates?.size) orders = orders.filter((order) => dates.has(order));
  }
  return preferredOrder && (orders.length === 0 || orders.includes(preferredOrder)) ? [preferredOrder] : orders;
}

export interface ParsedDate {
  /** Undefined if the cell is a null date, is ambiguous or is invalid. */
  date?: string;
  /** The date orders that give different dates. */
  ambiguousOrders?: DateOrder[];
  isInvalid?: boolean;
}

/** `orders` is the result of `inferDateOrders` for the file. It is ignored if no element of it is valid for `rawCell`. */
export function parseDate(rawCell: string, orders: readonly DateOrder[] = []): ParsedDate {
  const cell = rawCell.replace(/^\[|\]$/g, '').slice(0, 80);
  if (NULL_DATE.test(cell)) return {};
  const candidates = [...(parseInEachOrder(cell) ?? [])];
  const allowedCandidates = candidates.filter(([order]) => orders.includes(order));
  const dates = new Map(allowedCandidates.length > 0 ? allowedCandidates : candidates);
  if (new Set(dates.values()).size > 1) return { ambiguousOrders: [...dates.keys()] };
  const date = [...dates.values()].at(0) ?? parseUnambiguousDate(cell);
  return date ? { date } : { isInvalid: true };
}

function parseUnambiguousDate(cell: string): string | undefined {
  const [year, month, day] = YEAR_FIRST.exec(cell)?.slice(1).filter(Boolean) ?? [];
  if (year) return toIsoDate(year, month, day);
  const serialDate = SERIAL_DATE.exec(cell)?.[1];
  if (serialDate) return new Date(Date.UTC(1899, 11, 30 + Number(serialDate))).toISOString().slice(0, 10);
  return parseDateWithMonthName(cell);
}

/** Returns the time of day in `cell` as `HH:MM:SS`, or the empty string. */
export function parseTime(cell: string): string {
  const [, hours, minutes, seconds = '00', period] = TIME.exec(cell) ?? [];
  if (!hours) return '';
  const hourOfDay = period ? (Number(hours) % 12) + (/p/i.test(period) ? 12 : 0) : hours;
  return `${String(hourOfDay).padStart(2, '0')}:${minutes}:${seconds}`;
}

/**
 * Parses a year, which may be negative or have a spreadsheet's decimal suffix, or the first four-digit year in text such
 * as a date, "c1987" or "2011–2019".
 */
export function parseYear(cell: string): number | undefined {
  const year = (/^(-?\d{1,4})(?:[.,]0+)?$/.exec(normalizeId(cell.normalize('NFKC'))) ??
    /(?:^|\D)([12]\d{3})(?![\ds])/.exec(cell))?.[1];
  return Number(year) || undefined;
}
