import type { Feedback } from '../../domain/profile.ts';
import { parseDecimal } from '../files/table.ts';
import { isEmptyValue } from './cells.ts';
import type { CellGetter, RatingColumn } from './export-schema.ts';

const MAX_RATING = 5;
const FRACTION = /^(.+?) ?(?:\/|(?:out )?of|von|sur|su|de|van|av) ?(\d+)(?: ?\p{L}+)?$/iu;
const STAR_SYMBOLS = /^([★⭐🌟*]*)(½|⯪|1\/2|[.,]5)?([☆✩]*)$/u;
const STAR_COUNT = /^(.+?) ?(?:[★⭐*]|stars?|sterne?n?|[ée]toiles?|estrel+as?|stell[ae]|ster(?:ren)?)$/iu;

export interface ParsedRating extends Pick<Feedback, 'rating' | 'original'> {
  /** The content of a rating cell that is not a rating on its scale. */
  invalidCell?: string;
}

interface RatingValue {
  value: number;
  /** Undefined for a bare number, which is on the scale of its column. */
  scale?: number | 'stars';
}

/** Also accepts "4½" and "4 1/2". */
function parseMixedNumber(text: string): number {
  const half = /^(\d*) ?½$|^(\d+) 1\/2$/.exec(text);
  return half ? Number(half[1] ?? half[2]) + 0.5 : parseDecimal(text);
}

/** Parses "4.5", "8/10", "90%", "4 stars" or "★★★★½". `value` is NaN for anything else. */
export function parseRatingCell(cell: string): RatingValue {
  const value = parseMixedNumber(cell);
  if (!Number.isNaN(value) || cell === '' || cell.length > 40) return { value };
  const text = cell.replaceAll('\uFE0F', '');
  const [, filled, half, empty] = STAR_SYMBOLS.exec(text.replaceAll(' ', '')) ?? [];
  if (filled) {
    const starCount = [...filled].length + (half ? 0.5 : 0);
    return { value: starCount, scale: Math.ceil(starCount) + empty.length === 10 ? 10 : 'stars' };
  }
  if (text.endsWith('%')) return { value: parseDecimal(text.slice(0, -1)), scale: 100 };
  const starCount = parseMixedNumber(STAR_COUNT.exec(text)?.[1] ?? '');
  if (!Number.isNaN(starCount)) return { value: starCount, scale: 'stars' };
  const [, numerator = '', denominator] = FRACTION.exec(text.replace(/ ?[★⭐]$/, '')) ?? [];
  return { value: parseMixedNumber(numerator), scale: Number(denominator) };
}

/** Returns the values of the cells that do not state their own scale. */
export function parseBareRatings(cells: readonly string[]): number[] {
  return cells.map(parseRatingCell).flatMap(({ value, scale }) => (scale === undefined && value > 0 ? value : []));
}

/** Returns the smallest of `maxima` that covers `values`, ignoring values above the largest. */
export function selectScaleMax(maxima: readonly number[], values: readonly number[]): number {
  const highest = values.reduce(
    (currentMax, value) => (value > currentMax && value <= maxima[maxima.length - 1] ? value : currentMax),
    0,
  );
  return maxima.find((scaleMax) => highest <= scaleMax) ?? maxima[0];
}

function createColumnParser(
  { column, unratedValues, ratingByValue, ...range }: RatingColumn,
  rows: readonly CellGetter[],
): (getCell: CellGetter) => ParsedRating | undefined {
  const cells = [...new Set(rows.map((getCell) => getCell(column)))];
  const columnMax = typeof range.max === 'number' ? range.max : selectScaleMax(range.max, parseBareRatings(cells));
  const starCounts = cells.map(parseRatingCell).flatMap(({ value, scale }) => (scale === 'stars' ? value : []));
  const starMax = selectScaleMax([Math.min(columnMax, MAX_RATING), 10], starCounts);
  return (getCell) => {
    const cell = getCell(column);
    const { value, scale } = parseRatingCell(cell);
    if (isEmptyValue(cell) || (typeof scale !== 'number' && unratedValues?.includes(value))) return undefined;
    const [min, max] = scale === undefined ? [range.min, columnMax] : [0, scale === 'stars' ? starMax : scale];
    if (!(value >= min && value <= max && max > 0)) return { invalidCell: cell };
    const rating = ratingByValue?.[value] ?? Math.round((value / max) * MAX_RATING * 1000) / 1000;
    return { rating, original: { value, min, max } };
  };
}

/** Returns a function that parses a row's rating from the first of `scales` for which the row has a value. */
export function createRatingParser(
  scales: readonly RatingColumn[],
  rows: readonly CellGetter[],
): (getCell: CellGetter) => ParsedRating {
  const parsers = scales.map((scale) => createColumnParser(scale, rows));
  return (getCell) => parsers.map((parseColumn) => parseColumn(getCell)).find(Boolean) ?? {};
}
