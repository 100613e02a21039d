import { median } from 'd3-array';
import {
  convertQuantity,
  findUnitSymbol,
  parseQuantity,
  type DecimalMark,
  type Quantity,
} from '../../../util/quantity.ts';
import { isCurrency } from '../../../util/currencies.ts';
import { isBlank } from '../table-file.ts';
import { DURATION_NAME } from './column-patterns.ts';
import type { Column } from './columns.ts';

const SAMPLE_SIZE = 2000;
/** Amounts this many times apart are unlikely in one column. */
const MAX_MAGNITUDE_RATIO = 50;

export interface NumericColumn {
  /** One number per distinct value of the column. NaN if the value is blank or cannot be parsed. */
  values: number[];
  unit?: string;
  /** For each value, the words that follow its units: `SSD` and `HDD` for `128GB SSD + 1TB HDD`. */
  qualifiers: string[][];
  /** For each value, the amount that precedes each of its `qualifiers`. */
  qualifiedAmounts: number[][];
}

export function sampleValues({ values }: Column): string[] {
  const step = Math.ceil(values.length / SAMPLE_SIZE);
  return values.filter((value, index) => index % step === 0 && !isBlank(value));
}

/** Values such as `1.5` or `1.234,5` determine the decimal mark; `1,234` is ambiguous. */
export function inferDecimalMark(columns: Column[]): DecimalMark | undefined {
  let voteBalance = 0;
  for (const value of columns.flatMap(sampleValues)) {
    if (/[.,]/.test(value)) voteBalance += Number(!!parseQuantity(value, '.')) - Number(!!parseQuantity(value, ','));
  }
  return voteBalance === 0 ? undefined : voteBalance > 0 ? '.' : ',';
}

/** Returns a sampled value whose parse depends on the decimal mark. */
export function findAmbiguousValue(column: Column): string | undefined {
  return sampleValues(column).find((value) => parseQuantity(value, '.')?.value !== parseQuantity(value, ',')?.value);
}

/**
 * Selects the decimal mark of `column`. If its own values do not determine it, a value such as `1.299` has a thousands
 * separator if the other values are of that magnitude, and otherwise follows `tableMark`.
 */
export function selectDecimalMark(
  column: Column,
  tableMark: DecimalMark | undefined,
  separator: string,
): { decimalMark: DecimalMark; isCertain: boolean } {
  const columnMark = inferDecimalMark([column]);
  if (columnMark) return { decimalMark: columnMark, isCertain: true };
  // Spreadsheets use semicolons as separators in locales whose decimal mark is a comma.
  const defaultMark = tableMark ?? (separator === ';' ? ',' : '.');
  const ambiguousValue = findAmbiguousValue(column);
  if (!ambiguousValue?.includes(defaultMark)) return { decimalMark: defaultMark, isCertain: tableMark !== undefined };

  const { value: fractionalValue = NaN, unit = parseUnitFromName(column) } =
    parseQuantity(ambiguousValue, defaultMark) ?? {};
  const plainValues = sampleValues(column).filter((value) => !/[.,]/.test(value));
  const typicalValue = median(plainValues, (value) => parseQuantity(value)?.value);
  // Few prices have three decimals.
  const isGrouped =
    typicalValue === undefined
      ? isCurrency(unit) && separator === ';'
      : typicalValue > MAX_MAGNITUDE_RATIO * fractionalValue;
  return { decimalMark: isGrouped ? (defaultMark === '.' ? ',' : '.') : defaultMark, isCertain: false };
}

/** In a column of durations, `45m` means minutes and not metres. */
function isDurationColumn(column: Column): boolean {
  return (
    DURATION_NAME.test(column.normalizedName) ||
    sampleValues(column).some((value) => /^(PT)?\d+ ?h(rs?|ours?)?(?![a-z])/i.test(value))
  );
}

/** Rewrites `1h30`, `1 h 30 m`, `1:30:00` and `PT1H30M` as quantities separated by ` + `. */
function normalizeDuration(value: string): string {
  const [isMatch, hours = '0', minutes = '0', seconds] =
    /^(\d+):([0-5]\d):([0-5]\d)$/.exec(value) ??
    /^(?:PT)?(?=\d+ ?[hm])(?:(\d+) ?h(?:rs?|ours?)? ?)?(?:(\d+) ?(?:m(?:ins?|inutes?)?|$) ?)?(?:(\d+) ?s)?$/i.exec(
      value,
    ) ??
    [];
  if (!isMatch || /^\d+ ?h[a-z]*$/i.test(value)) return value;
  return `${hours}h + ${seconds ?? 0}s + ${minutes}min`;
}

/** Returns a parser that splits `128GB SSD + 1TB HDD` and `1h 30min` into quantities to be summed. */
function createCellParser(column: Column, decimalMark: DecimalMark): (value: string) => Quantity[] | undefined {
  const isDuration = isDurationColumn(column);
  return (value) => {
    const parts = (isDuration ? normalizeDuration(value) : value)
      .split(/ \+ |(?<=\d ?[a-z]{1,5}) (?=\d)/i)
      .map((part) => parseQuantity(part, decimalMark));
    return parts.every((part): part is Quantity => part !== undefined && (parts.length === 1 || !!part.unit))
      ? parts
      : undefined;
  };
}

/** Checks only a sample, so that a text column is not parsed in full. */
export function hasNumericSample(column: Column, decimalMark: DecimalMark): boolean {
  return sampleValues(column).some(createCellParser(column, decimalMark));
}

/** Parses the unit in a name such as `Weight (kg)`, `Price_euros` or `Inches`. */
function parseUnitFromName({ name, normalizedName, declaredUnit }: Column): string | undefined {
  if (declaredUnit) return declaredUnit;
  const bracketed = /[([]\s*([^()[\]]{1,12}?)\s*[)\]]$/.exec(name)?.[1];
  const lastWord = bracketed ?? normalizedName.slice(normalizedName.lastIndexOf(' ') + 1);
  // As the last word of a name, these are usually not units.
  return !bracketed && /^(min|in|s|g|m|h|l|w|day|mi|ha|rs)$/.test(lastWord) ? undefined : findUnitSymbol(lastWord);
}

function findMostCommonUnit(column: Column, parsed: (Quantity[] | undefined)[]): string | undefined {
  const rowCountByUnit = new Map<string | undefined, number>();
  parsed.forEach((parts, index) => {
    const unit = parts?.at(-1)?.unit;
    if (parts) rowCountByUnit.set(unit, (rowCountByUnit.get(unit) ?? 0) + column.counts[index]);
  });
  const [first, second] = [...rowCountByUnit]
    .sort(([a, countA], [b, countB]) => countB - countA || String(a).localeCompare(String(b)))
    .map(([unit]) => unit);
  // If most values have no unit, a recognized unit on the others applies to all; an unrecognized suffix does not.
  return first ?? (second && findUnitSymbol(second));
}

/** Parses `column` as numbers in one unit: the unit in its name, or else the most common unit in its cells. */
export function readNumbers(column: Column, decimalMark: DecimalMark): NumericColumn {
  const parseCell = createCellParser(column, decimalMark);
  const parsed = column.values.map((value) => (isBlank(value) ? undefined : parseCell(value)));
  const [nameUnit, mostCommonUnit] = [parseUnitFromName(column), findMostCommonUnit(column, parsed)];
  const isConvertibleToNameUnit =
    nameUnit && convertQuantity({ value: 1, unit: mostCommonUnit }, nameUnit) !== undefined;
  const unit = isConvertibleToNameUnit ? nameUnit : mostCommonUnit;
  const convertToColumnUnit = (part: Quantity): number =>
    // If the column has no unit, currency amounts are not comparable.
    unit === undefined && isCurrency(part.unit) ? NaN : (convertQuantity(part, unit) ?? NaN);
  return {
    unit,
    values: parsed.map((parts) => parts?.reduce((sum, part) => sum + convertToColumnUnit(part), 0) ?? NaN),
    qualifiers: parsed.map((parts) => parts?.flatMap(({ trailingText }) => trailingText ?? []) ?? []),
    qualifiedAmounts: parsed.map((parts = []) =>
      parts.filter(({ trailingText }) => trailingText).map(convertToColumnUnit),
    ),
  };
}
