import { TITLE_ATTRIBUTE, type GeoPoint, type SearchCenter } from '../../domain/constraints.ts';
import { hasLabels, type ItemTable, type LocationAttribute } from '../../domain/items.ts';
import { InputError } from '../../util/errors.ts';
import { filterItems, getAllItemIndices } from './constraint-evaluation.ts';
import { findLabel, findSimilarNames, formatSuggestions } from './name-lookup.ts';

const COORDINATES_PATTERN = /^([-+]?\d+(?:\.\d+)?)°?\s*([NS])?(?:\s*[,;]\s*|\s+)([-+]?\d+(?:\.\d+)?)°?\s*([EW])?$/i;

function parseCoordinates(text: string): GeoPoint | undefined {
  const [, latitudeText, northOrSouth, longitudeText, eastOrWest] =
    COORDINATES_PATTERN.exec(text.replaceAll('−', '-')) ?? [];
  if (!latitudeText) return undefined;
  const latitude = Number(latitudeText) * (/s/i.test(northOrSouth ?? '') ? -1 : 1);
  const longitude = Number(longitudeText) * (/w/i.test(eastOrWest ?? '') ? -1 : 1);
  if (Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180) return { latitude, longitude };
  throw new InputError('Give the latitude first (-90 to 90), then the longitude (-180 to 180).');
}

/** Uses the median, which is robust to an item with wrong coordinates. */
function computeMedianPoint(
  { latitudes, longitudes }: LocationAttribute,
  itemIndices: Uint32Array,
): GeoPoint | undefined {
  const locatedItems = itemIndices.filter((item) => !Number.isNaN(latitudes[item] + longitudes[item]));
  const computeMedian = (values: Float64Array): number =>
    Float64Array.from(locatedItems, (item) => values[item]).sort()[locatedItems.length >> 1];
  return locatedItems.length > 0
    ? { latitude: computeMedian(latitudes), longitude: computeMedian(longitudes) }
    : undefined;
}

/** Returns the median location of the items whose label or title is `text`. No external geocoder is used. */
export function findLocation(items: ItemTable, text: string): SearchCenter | undefined {
  const location = items.attributes.find((attribute) => attribute.type === 'place');
  for (const attribute of [...items.attributes.filter(hasLabels), undefined]) {
    if (attribute && findLabel(attribute, text) === undefined) continue;
    const matchingItems = filterItems(
      items,
      { kind: 'text', attribute: attribute?.name ?? TITLE_ATTRIBUTE, text, whole: true },
      getAllItemIndices(items),
    );
    const medianPoint = location && computeMedianPoint(location, matchingItems);
    if (medianPoint)
      return { ...medianPoint, place: attribute ? findLabel(attribute, text) : items.titles[matchingItems[0]] };
  }
  return undefined;
}

/** Resolves `input` as coordinates, or as a label or title in `items`. */
export function resolveLocation(items: ItemTable, input: string): SearchCenter {
  const text = input.trim();
  const center = parseCoordinates(text) ?? findLocation(items, text);
  if (center) return center;
  const suggestions = items.attributes
    .filter(hasLabels)
    .flatMap(({ labels }) => findSimilarNames(text, labels))
    .slice(0, 3);
  throw new InputError(
    `Nothing here is called "${text}".${formatSuggestions([...new Set(suggestions)]) || ' Try coordinates, such as 48.85, 2.35.'}`,
  );
}
