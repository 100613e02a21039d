import { LRUCache } from 'lru-cache';
import type { GeoPoint } from '../../domain/constraints.ts';
import type { LocationAttribute } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';

const EARTH_RADIUS_KM = 6371.0088;
const RADIANS_PER_DEGREE = Math.PI / 180;

function toUnitVector(latitude: number, longitude: number): number[] {
  const cosLatitude = Math.cos(latitude * RADIANS_PER_DEGREE);
  return [
    cosLatitude * Math.cos(longitude * RADIANS_PER_DEGREE),
    cosLatitude * Math.sin(longitude * RADIANS_PER_DEGREE),
    Math.sin(latitude * RADIANS_PER_DEGREE),
  ];
}

/** Each location as a point on the unit sphere, and the diagonal of their bounding box. */
export const getUnitVectors = memoizeWeak(({ latitudes, longitudes }: LocationAttribute) => {
  const points = new Float64Array(3 * latitudes.length);
  const [minima, maxima] = [new Float64Array(3).fill(Infinity), new Float64Array(3).fill(-Infinity)];
  for (let item = 0; item < latitudes.length; item++) {
    const point = toUnitVector(latitudes[item], longitudes[item]);
    for (let axis = 0; axis < 3; axis++) {
      points[3 * item + axis] = point[axis];
      if (point[axis] < minima[axis]) minima[axis] = point[axis];
      if (point[axis] > maxima[axis]) maxima[axis] = point[axis];
    }
  }
  return { points, diagonal: Math.hypot(...maxima.map((maximum, axis) => maximum - minima[axis])) || 1 };
});

/**
 * Derives the great-circle distance from the chord length, with one arcsine instead of the haversine formula's four
 * function calls.
 */
function computeGreatCircleDistances(points: Float64Array, [x, y, z]: number[]): Float64Array {
  const distances = new Float64Array(points.length / 3);
  for (let item = 0; item < distances.length; item++) {
    const squaredChord =
      (points[3 * item] - x) ** 2 + (points[3 * item + 1] - y) ** 2 + (points[3 * item + 2] - z) ** 2;
    distances[item] = 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, Math.sqrt(squaredChord) / 2));
  }
  return distances;
}

const getDistanceCache = memoizeWeak(
  (location: LocationAttribute) =>
    new LRUCache<string, Float64Array, GeoPoint>({
      max: 4,
      memoMethod: (_key, _stale, { context: { latitude, longitude } }) =>
        computeGreatCircleDistances(getUnitVectors(location).points, toUnitVector(latitude, longitude)),
    }),
);

/** Returns each item's distance from the point in km, or NaN for a missing location. */
export function getDistances(location: LocationAttribute, { latitude, longitude }: GeoPoint): Float64Array {
  return getDistanceCache(location).memo(`${latitude},${longitude}`, { context: { latitude, longitude } });
}
