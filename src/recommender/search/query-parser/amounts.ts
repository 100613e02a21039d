import { parseAmount } from '../../../domain/constraint-text.ts';
import { isPrice, isYear } from '../../../domain/number-text.ts';
import type { ItemTable, NumberAttribute } from '../../../domain/items.ts';
import { convertQuantity, parseQuantity } from '../../../util/quantity.ts';
import { normalizeText } from '../../../util/text.ts';
import { getHistogram } from '../histogram.ts';
import { normalizeIdentifier } from '../name-lookup.ts';

export function getNumberAttributes(items: ItemTable): NumberAttribute[] {
  return items.attributes.filter((attribute) => attribute.type === 'number');
}

/** Matches by name, or else by a word prefix: "bedrooms" and "beds" both find Bedroom2. */
export function findNumberAttribute(items: ItemTable, phrase: string): NumberAttribute | undefined {
  const searchKey = normalizeIdentifier(phrase)
    .replace(/s$/, '')
    .replace(/^rated$/, 'rating');
  const getStem = (name: string): string => normalizeIdentifier(name).replace(/s?\d*$/, '');
  const numberAttributes = getNumberAttributes(items);
  return (
    numberAttributes.find(({ name, label }) =>
      [normalizeIdentifier(name), getStem(name), getStem(label)].includes(searchKey),
    ) ??
    numberAttributes.find(
      ({ label, role }) =>
        searchKey.length > 2 &&
        // "Storage" does not name the component "Flash Storage".
        normalizeText(label)
          .split(' ', role === 'component' ? 1 : undefined)
          .some((word) => word.startsWith(searchKey)),
    ) ??
    numberAttributes.find(({ role }) => role === 'acclaim' && searchKey === 'rating') ??
    (searchKey === 'storage' ? findNumberAttribute(items, 'memory') : undefined)
  );
}

/** Infers the attribute of `amount` from its unit, or else as a price or year for which the value is plausible. */
export function inferAttribute(items: ItemTable, amount: string, isTime: boolean): NumberAttribute | undefined {
  const quantity = parseQuantity(amount) ?? parseQuantity(amount, ',');
  if (!quantity || quantity.trailingText) return undefined;
  const numberAttributes = getNumberAttributes(items);
  const isPlausible = (attribute: NumberAttribute): boolean => {
    const value = parseAmount(amount, attribute) ?? NaN;
    if (isYear(attribute)) return /^(1\d|20)\d\d$/.test(amount);
    return value >= getHistogram(attribute).min / (isPrice(attribute) ? 10 : 1);
  };
  const unitMatches = quantity.unit
    ? numberAttributes.filter(({ unit }) => unit && convertQuantity(quantity, unit) !== undefined)
    : [];
  const rangeMatch = unitMatches.find(
    (attribute) => isPlausible(attribute) && (parseAmount(amount, attribute) ?? NaN) <= getHistogram(attribute).max,
  );
  const [prices, years] = [numberAttributes.filter(isPrice), numberAttributes.filter(isYear)];
  return rangeMatch ?? unitMatches[0] ?? (isTime ? [...years, ...prices] : [...prices, ...years]).find(isPlausible);
}
