import { CURRENCIES, isCurrency } from './currencies.ts';

export type DecimalMark = '.' | ',';

/** A number with an optional unit, parsed from text such as `8GB`, `$1.2m` or `256GB SSD`. */
export interface Quantity {
  value: number;
  /** The canonical symbol of a known unit or currency, or else the unit text verbatim. */
  unit?: string;
  /** Text after a known unit. */
  trailingText?: string;
}

interface Unit {
  symbol: string;
  /** Units of the same dimension are convertible. */
  dimension: string;
  scale: number;
}

/** For each dimension, each unit's scale and its spellings, with the canonical symbol first. */
const UNITS_BY_DIMENSION: Record<string, [size: number, spellings: string][]> = {
  data: [
    [1e-6, 'kB'],
    [1e-3, 'MB'],
    [1, 'GB'],
    [1e3, 'TB'],
  ],
  weight: [
    [1e-3, 'mg'],
    [1, 'g gram grams'],
    [1e3, 'kg kgs kilo kilos'],
    [28.349523125, 'oz'],
    [453.59237, 'lb lbs'],
  ],
  length: [
    [1e-3, 'mm'],
    [1e-2, 'cm'],
    [1, 'm metre metres meter meters'],
    [1e3, 'km kms'],
    [0.0254, 'in inch inches " ″'],
    [0.3048, 'ft foot feet'],
    [1609.344, 'mi mile miles'],
  ],
  area: [
    [1, 'm² m2 sqm'],
    [0.09290304, 'ft² ft2 sqft'],
    [1e4, 'ha hectares'],
    [4046.8564224, 'acres acre'],
  ],
  volume: [
    [1, 'ml'],
    [10, 'cl'],
    [1e3, 'L litre litres liter liters'],
  ],
  time: [
    [1, 's sec secs seconds'],
    [60, 'min mins minute minutes'],
    [3600, 'h hr hrs hour hours'],
    [86_400, 'days day'],
  ],
  frequency: [
    [1, 'Hz'],
    [1e3, 'kHz'],
    [1e6, 'MHz'],
    [1e9, 'GHz'],
  ],
  power: [
    [1, 'W watts'],
    [1e3, 'kW'],
  ],
  energy: [
    [1, 'Wh'],
    [1e3, 'kWh'],
  ],
  share: [[1, '% percent']],
};

function createUnitEntries(dimension: string, scale: number, spellings: string): [string, Unit][] {
  const [symbol] = spellings.split(' ');
  return spellings.split(' ').map((spelling) => [spelling.toLowerCase(), { symbol, dimension, scale }]);
}

const UNITS = new Map([
  ...Object.entries(UNITS_BY_DIMENSION).flatMap(([dimension, units]) =>
    units.flatMap((unit) => createUnitEntries(dimension, ...unit)),
  ),
  // No exchange rates are available, so each currency is its own dimension.
  ...CURRENCIES.flatMap((spellings) => createUnitEntries(`money ${spellings}`, 1, spellings)),
]);

const MULTIPLIERS = new Map(
  Object.entries({ k: 1e3, thousand: 1e3, m: 1e6, mn: 1e6, million: 1e6, bn: 1e9, billion: 1e9 }),
);

/** Small enough that no multiplier or unit conversion overflows. */
const MAX_MAGNITUDE = 1e100;

const QUANTITY_PATTERN =
  /^([+-]?) ?([a-z]{0,3}\p{Sc}|[a-z]{2,3})?\.??\s?([+-]?)(\d(?:[\d.,']|\s(?=\d{3}(?!\d)))*|[.,]\d+)(e[+-]?\d{1,3})?\s?(.*)$/iu;
const DIGIT_PATTERNS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?$/,
  ',': /^(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?$/,
};

/** Returns the canonical symbol of the unit or currency that `word` names. */
export function findUnitSymbol(word: string): string | undefined {
  return UNITS.get(word.toLowerCase())?.symbol;
}

function createQuantity(value: number, currency: string | undefined, suffix: string): Quantity | undefined {
  const words = suffix
    .replace(/^sq\.? /i, 'sq')
    .split(' ')
    .filter(Boolean);
  // Without a currency, "m" means metres.
  const multiplier =
    words[0] === 'm' && !currency && !isCurrency(words[1]) ? undefined : MULTIPLIERS.get(words[0]?.toLowerCase());
  const [word, ...rest] = [...(currency ? [currency] : []), ...words.slice(multiplier ? 1 : 0)];
  const quantity = { value: multiplier ? Number((value * multiplier).toPrecision(15)) : value };
  if (!word) return quantity;
  const unit = findUnitSymbol(word.replace(/\.$/, ''));
  if (unit) return { ...quantity, unit, ...(rest.length > 0 && { trailingText: rest.join(' ') }) };
  return rest.length === 0 && /^[\p{L}°\p{Sc}][\p{L}/]{0,11}$/u.test(word) ? { ...quantity, unit: word } : undefined;
}

export function parseQuantity(input: string, decimalMark: DecimalMark = '.'): Quantity | undefined {
  if (input.length > 80) return undefined;
  const text = input
    .normalize('NFKC')
    .replace(/′′/, '"')
    .replace(/[−–]/, '-')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^\((.*)\)$|^([\d.,]+)-$/, '-$1$2');
  const [, sign, currency, innerSign, digits, exponent = '', suffix] = QUANTITY_PATTERN.exec(text) ?? [];
  if (!digits || !DIGIT_PATTERNS[decimalMark].test(digits)) return undefined;
  if (currency && !isCurrency(currency) && !/^\p{Sc}$/u.test(currency)) return undefined;
  const normalizedDigits = digits.replace(decimalMark === '.' ? /[, ']/g : /[. ']/g, '').replace(',', '.');
  const value = Number(`${sign || innerSign}${normalizedDigits}${exponent}`);
  return Math.abs(value) <= MAX_MAGNITUDE ? createQuantity(value, currency, suffix) : undefined;
}

/** Converts the quantity to `unit`, if possible. A unitless quantity is assumed to be in `unit`. */
export function convertQuantity({ value, unit: sourceUnit }: Quantity, unit: string | undefined): number | undefined {
  if (sourceUnit === undefined || sourceUnit === unit) return value;
  if (unit === undefined) return isCurrency(sourceUnit) ? value : undefined;
  const [source, target] = [UNITS.get(sourceUnit.toLowerCase()), UNITS.get(unit.toLowerCase())];
  if (source && source.dimension === target?.dimension)
    return Number(((value * source.scale) / target.scale).toPrecision(12));
  if (sourceUnit === 'm' && isCurrency(unit)) return Number((value * 1e6).toPrecision(15));
  const toSingular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  return toSingular(sourceUnit) === toSingular(unit) ? value : undefined;
}

/** Parses `text` as a value in `unit`: `1TB` gives 1000 if `unit` is GB. */
export function readQuantity(text: string, unit?: string): number | undefined {
  const quantity = parseQuantity(text) ?? parseQuantity(text, ',');
  return quantity && !quantity.trailingText ? convertQuantity(quantity, unit) : undefined;
}
