import type { AttributeInfo } from '../../../../domain/catalog.ts';
import { parseAmount } from '../../../../domain/constraint-text.ts';

/** Parses the texts of a lower and an upper bound. A blank text gives an undefined bound. */
export function parseBounds(
  texts: [lower: string, upper: string],
  attribute: AttributeInfo,
): { lower?: number; upper?: number; error?: string } {
  const [lower, upper] = texts.map((text) => parseAmount(text, attribute));
  const invalidText = texts.find((text) => text.trim() && parseAmount(text, attribute) === undefined);
  if (invalidText)
    return { error: `“${invalidText}” is not a number${attribute.unit ? ` in ${attribute.unit}` : ''}.` };
  if (lower !== undefined && upper !== undefined && lower > upper)
    return { error: `“${texts[0]}” is more than “${texts[1]}”.` };
  return { lower, upper };
}
