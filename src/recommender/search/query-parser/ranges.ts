import { getComparativeAdjectives, parseAmount } from '../../../domain/constraint-text.ts';
import { isYear } from '../../../domain/number-text.ts';
import type { RangeConstraint } from '../../../domain/constraints.ts';
import { getLatestYear, type ItemTable, type NumberAttribute } from '../../../domain/items.ts';
import { getNumberAttribute } from '../attributes.ts';
import { getHistogram, roundToTolerance } from '../histogram.ts';
import { findNumberAttribute, getNumberAttributes, inferAttribute } from './amounts.ts';
import { uniteRanges } from './disjunction.ts';

const DECADES = [
  'twenties',
  'thirties',
  'forties',
  'fifties',
  'sixties',
  'seventies',
  'eighties',
  'nineties',
  'noughties',
];

/** Maps each adjective to its comparative, which identifies the attribute. */
const COMPARATIVE_BY_ADJECTIVE = new Map(
  Object.entries({
    cheaper: 'cheap, affordable, budget',
    pricier: 'expensive',
    lighter: 'light, lightweight',
    heavier: 'heavy',
    shorter: 'short, quick',
    longer: 'long',
    older: 'old, classic',
    newer: 'new, recent, modern',
    'better known': 'popular, well known, well-known',
    'less known': 'obscure, little known, little-known, hidden gem, hidden gems',
    'more acclaimed': 'acclaimed, highly rated, top rated, well reviewed',
  }).flatMap(([comparative, words]) => words.split(', ').map((word) => [word, comparative] as const)),
);
/** "Cheap" means the lowest tercile of prices. */
const ADJECTIVE_QUANTILE = 1 / 3;
const MIN_YEAR = 1000;
const CENTURY_START = 2000;
const YEAR_COUNTS: Record<string, number> = { 'couple of years': 3, 'few years': 5, decade: 10 };

type Bound = 'below' | 'max' | 'above' | 'min';

const BOUND_PREFIXES: Record<Bound, string> = {
  max: 'up to|at most|no more than|not more than|until|max|maximum',
  min: 'at least|no less than|since|min|minimum',
  below: 'under|below|less than|fewer than|before|(?:cheaper|lighter|shorter|older) than',
  above: 'over|above|more than|after|(?:heavier|longer|newer) than',
};
const BOUND_SUFFIXES: Partial<Record<Bound, string>> = {
  max: ' or less| or fewer| or earlier| or under| max| at most',
  min: ' or more| or later| or newer| or over| onwards| plus| ?\\+',
};

/** A bound keyword must be adjacent to its amount, so that in "3 rooms under 600k" it does not apply to the rooms. */
const BOUND_PATTERNS = [
  ...Object.entries(BOUND_PREFIXES).map(([bound, words]) => ({ bound, words: RegExp(`\\b(?:${words}) (?=\\S*\\d)`) })),
  ...Object.entries(BOUND_SUFFIXES).map(([bound, words]) => ({
    bound,
    words: RegExp(`(?<=\\d.*)(?:${words})(?= \\D*$|$)`),
  })),
];
const INTERVAL_PATTERN = /^(\D*?)(?:between |from )?(\S*\d\S*)(?: to | and | ?[-–] ?)(\S*\d.*)$/;

function createRange({ name }: NumberAttribute, bounds: Partial<Record<string, number>>): RangeConstraint {
  return { kind: 'range', attribute: name, ...bounds };
}

function createExactRange(attribute: NumberAttribute, value: number): RangeConstraint {
  // An integer matches its fractional values: 15 inches includes 15.6.
  const isTruncated = Number.isInteger(value) && !getHistogram(attribute).isInteger;
  return createRange(attribute, isTruncated ? { min: value, below: value + 1 } : { min: value, max: value });
}

function parseDecade(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const [, prefix, name, suffix] =
    /^(?:(before|after|since|early|late) (?:the )?)?(.*?)(?: or (earlier|later))?$/.exec(phrase) ?? [];
  const modifier = prefix ?? suffix;
  const [, century, tens] = /^'?(1\d|20)?(\d)0'?s$/.exec(name) ?? [];
  const decadeIndex = DECADES.indexOf(name);
  const yearAttribute = getNumberAttributes(items).find(isYear);
  if (!yearAttribute || (!tens && decadeIndex < 0)) return undefined;
  const min = tens ? Number(`${century ?? (tens < '3' ? 20 : 19)}${tens}0`) : 1920 + 10 * decadeIndex;
  const max = min + 9;
  const boundsByModifier = {
    before: { below: min },
    after: { above: max },
    since: { min },
    later: { min },
    earlier: { max },
    early: { min, max: min + 4 },
    late: { min: min + 5, max },
  };
  return createRange(yearAttribute, boundsByModifier[modifier as keyof typeof boundsByModifier] ?? { min, max });
}

function parseDecadeInterval(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const [, ...names] = /^(?:between (?:the )?(\S+) and|(\S+) to) (?:the )?(\S+)$/.exec(phrase) ?? [];
  const [start, end] = names.filter(Boolean).map((name) => parseDecade(items, name));
  return start && end && { ...start, max: end.max };
}

/** Parses "last 25 years", "past decade" and "this century", counting back from the latest year of `items`. */
function parseRecentPeriod(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const match = /^(?:(?:last|past) ((?:[1-9]\d?|few|couple of) years|decade)|(?:this|21st) century)$/.exec(phrase);
  const yearAttribute = match && getNumberAttributes(items).find(({ role }) => role === 'year');
  if (!yearAttribute) return undefined;
  const yearCount = parseInt(match[1]) || YEAR_COUNTS[match[1]];
  return createRange(yearAttribute, { min: yearCount ? getLatestYear(items) - yearCount + 1 : CENTURY_START });
}

function createTercileRange(attribute: NumberAttribute, isLow: boolean): RangeConstraint {
  const { getQuantile } = getHistogram(attribute);
  const probability = isLow ? ADJECTIVE_QUANTILE : 1 - ADJECTIVE_QUANTILE;
  const value = roundToTolerance(
    getQuantile(probability),
    getQuantile(probability + 0.1) - getQuantile(probability - 0.1),
  );
  return createRange(attribute, { [isLow ? 'max' : 'min']: value });
}

function parseAdjective(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const [, low, name] =
    /^(?:(low|small|little|few|less|fewer)|high|big|large|many|more|lots of) (.+)$/.exec(phrase) ?? [];
  const namedAttribute = name && findNumberAttribute(items, name);
  if (namedAttribute) return createTercileRange(namedAttribute, low !== undefined);
  const comparative = COMPARATIVE_BY_ADJECTIVE.get(phrase) ?? phrase;
  const attribute = getNumberAttributes(items).find((candidate) =>
    getComparativeAdjectives(candidate)?.includes(comparative),
  );
  return attribute && createTercileRange(attribute, getComparativeAdjectives(attribute)?.[0] === comparative);
}

/** Parses the attribute and amount in "16gb ram", "3 rooms", "price 500k" or "2 hours". */
function parseAttributeAmount(items: ItemTable, text: string, isTime: boolean): [NumberAttribute, number] | undefined {
  const words = text.split(/ |(?<=\d)-(?=[a-z])/).filter((word) => word && word !== 'of');
  const interpretations = words.slice(1).flatMap((_, index) => {
    const halves = [words.slice(0, index + 1).join(' '), words.slice(index + 1).join(' ')];
    return [halves, halves.toReversed()].map(
      ([name, amount]) => [/(^| )\d/.test(name) ? undefined : findNumberAttribute(items, name), amount] as const,
    );
  });
  for (const [attribute, amount] of [
    ...interpretations,
    [inferAttribute(items, words.join(' '), isTime), words.join(' ')] as const,
  ]) {
    const value = attribute && parseAmount(amount, attribute);
    if (attribute && value !== undefined) return [attribute, value];
  }
  return undefined;
}

function parseInterval(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const [, name, startText, endText] = INTERVAL_PATTERN.exec(phrase) ?? [];
  const [attribute, end] = (endText && parseAttributeAmount(items, name + endText, true)) || [];
  if (!attribute || end === undefined) return undefined;
  // In "500 to 700k" and "1 to 2 hours", the unit applies to both bounds.
  const unit = /^[\d.,]+$/.test(startText) ? (/\d( ?[a-z]+)/.exec(endText)?.[1] ?? '') : '';
  const start = [parseAmount(startText + unit, attribute), parseAmount(startText, attribute)].find(
    (value = NaN) => value <= end,
  );
  return start === undefined ? undefined : createRange(attribute, { min: start, max: end });
}

function parseBound(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const { bound, words = '' } = BOUND_PATTERNS.find(({ words }) => words.test(phrase)) ?? {};
  const isTime = !bound || /before|after|since|until|later|earlier|onwards|older|newer/.test(phrase);
  // An amount before a word such as "under" belongs to another phrase.
  if (bound && words && /(^| )\d/.test(phrase.split(words)[0]) && /\d/.test(phrase.split(words)[1])) return undefined;
  const [attribute, value] = parseAttributeAmount(items, phrase.replace(words, ' '), isTime) ?? [];
  if (!attribute || value === undefined) return undefined;
  // "12 years" is a duration or an age.
  if (attribute.role === 'year' && value < MIN_YEAR) return undefined;
  if (bound) return createRange(attribute, { [bound]: value });
  // A bare number is more likely part of a name, unless it is a year.
  if (/^\d+$/.test(phrase) && !isYear(attribute)) return undefined;
  if (attribute.better) return createRange(attribute, attribute.better === 'more' ? { min: value } : { max: value });
  return createExactRange(attribute, value);
}

/** Parses the whole normalized `phrase` as a range: "nineties", "cheap", "under 2 hours", "3 to 4 rooms". */
export function parseRangePhrase(items: ItemTable, phrase: string): RangeConstraint | undefined {
  const keywordRange =
    parseDecade(items, phrase) ??
    parseDecadeInterval(items, phrase) ??
    parseRecentPeriod(items, phrase) ??
    parseAdjective(items, phrase);
  // "60s" is a decade, not an amount in seconds.
  const hasAmount = /\d/.test(phrase) && !phrase.split(' ').some((word) => parseDecade(items, word));
  return keywordRange ?? (hasAmount ? (parseInterval(items, phrase) ?? parseBound(items, phrase)) : undefined);
}

/** Parses two exact amounts that share an attribute name or unit: "2 or 3 bedrooms", "8gb or 16gb ram". */
export function parseAlternativeAmounts(items: ItemTable, phrase: string): RangeConstraint[] | undefined {
  const [, first, second] = /^(\S*\d\S*(?: [a-z]{1,2})?) or (\S*\d.*)$/.exec(phrase) ?? [];
  if (!first || parseDecade(items, first)) return undefined;
  const amounts = [first.replace(' ', ''), second];
  const [, secondAmount, suffix] = /^(\S+)(.*)$/.exec(second) ?? [];
  const interval =
    parseInterval(items, amounts.join(' to ')) ?? parseInterval(items, `${secondAmount} to ${amounts[0]}${suffix}`);
  if (!interval) return undefined;
  const attribute = getNumberAttribute(items, interval.attribute);
  return uniteRanges(
    items,
    [interval.min, interval.max].map((value = NaN) => createExactRange(attribute, value)),
  );
}
