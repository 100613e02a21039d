import { isCurrency } from '../util/currencies.ts';
import type { AttributeInfo } from './catalog.ts';

const numberFormat = new Intl.NumberFormat('en', { maximumSignificantDigits: 12 });
const priceFormat = new Intl.NumberFormat('en', {
  minimumFractionDigits: 2,
  maximumFractionDigits: 8,
  trailingZeroDisplay: 'stripIfInteger',
});

export function isYear({ role, name }: AttributeInfo): boolean {
  return role === 'year' || /year(?!s|ly)/i.test(name);
}

export function isPrice({ name, unit }: AttributeInfo): boolean {
  return isCurrency(unit) || /price|cost/i.test(name);
}

export function formatNumber(value: number, attribute: AttributeInfo): string {
  const { unit } = attribute;
  const format = isPrice(attribute) ? priceFormat : numberFormat;
  const text = isYear(attribute) || attribute.type === 'category' ? String(value) : format.format(value);
  if (!unit) return text;
  return /\p{Sc}$/u.test(unit) ? unit + text : `${text} ${unit}`;
}

export function formatKm(km: number): string {
  return `${numberFormat.format(Number(km.toFixed(km < 100 ? 2 : 0)))} km`;
}
