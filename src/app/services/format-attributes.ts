import type { AttributeInfo } from '../../domain/catalog.ts';
import { formatNumber } from '../../domain/number-text.ts';
import { MAX_ACCLAIM, type AttributeValue, type ItemCard } from '../../domain/items.ts';
import { isScreenKind } from '../../domain/kinds.ts';
import { engine } from './engine.svelte.ts';

function formatAttributeText(value: AttributeValue, attribute: AttributeInfo, maxLabelCount: number): string {
  if (typeof value === 'string') return value;
  if (attribute.role === 'acclaim') return `${value} of ${MAX_ACCLAIM}`;
  if (typeof value === 'number') return formatNumber(value, attribute);
  if (Array.isArray(value)) return value.slice(0, maxLabelCount).join(', ') + (value.length > maxLabelCount ? '…' : '');
  return `${value.latitude.toFixed(4)}, ${value.longitude.toFixed(4)}`;
}

/** An item's formatted attribute values in catalog order, without missing values. */
export function formatItemAttributes(
  { attributes }: ItemCard,
  maxLabelCount = 6,
): { attribute: AttributeInfo; text: string }[] {
  return engine.attributes
    .filter(({ name }) => Object.hasOwn(attributes, name))
    .map((attribute) => ({
      attribute,
      text: formatAttributeText(attributes[attribute.name], attribute, maxLabelCount),
    }));
}

export function getSynopsis({ attributes }: ItemCard): string | undefined {
  const attribute = engine.attributes.find(({ role }) => role === 'synopsis');
  const synopsis = attribute && attributes[attribute.name];
  return typeof synopsis === 'string' ? synopsis : undefined;
}

/** The runtime of a film or series is in minutes. In a custom table, an attribute with that name may be anything. */
export function formatRuntime({ work: { kind }, attributes: { runtime } }: ItemCard): string | undefined {
  if (typeof runtime !== 'number' || !isScreenKind(kind)) return undefined;
  return kind === 'series' ? `${runtime}\u00a0min an episode` : `${runtime}\u00a0min`;
}
