import { DEFAULT_RADIUS_KM, type DistanceConstraint, type SearchCenter } from '../../../domain/constraints.ts';
import type { ItemTable } from '../../../domain/items.ts';
import { readQuantity } from '../../../util/quantity.ts';
import { findLocation } from '../geocoding.ts';

const DISTANCE_PATTERN = /^(?:within (\d.*?)(?: (?:of|from) (.+))?|(?:near|around|close to) (.+))$/;

/**
 * Parses "within 5 km of Richmond" or "near me". Returns only the radius in km if the center is the device's location.
 */
export function parseLocationPhrase(
  items: ItemTable,
  phrase: string,
  searchCenter?: SearchCenter,
): DistanceConstraint | number | undefined {
  const attribute = items.attributes.find(({ type }) => type === 'place')?.name;
  const match = DISTANCE_PATTERN.exec(phrase);
  if (!attribute || !match) return undefined;
  const km = match[1] ? readQuantity(match[1], 'km') : DEFAULT_RADIUS_KM;
  if (km === undefined) return undefined;
  const name = match[2] ?? match[3] ?? 'here';
  if (name === 'me' || (name === 'here' && !searchCenter)) return km;
  const center = name === 'here' ? searchCenter : findLocation(items, name);
  return (
    center && {
      kind: 'near',
      attribute,
      latitude: center.latitude,
      longitude: center.longitude,
      place: center.place,
      km,
    }
  );
}
