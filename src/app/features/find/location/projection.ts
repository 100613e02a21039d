import type { DistanceConstraint, GeoPoint } from '../../../../domain/constraints.ts';

/** Side length of the square plot, in SVG units. */
export const PLOT_SIZE = 300;

const KM_PER_DEGREE = 111.195;
/** Fraction of the points ignored at each end of an axis, so that a few wrong coordinates do not set the scale. */
const OUTLIER_FRACTION = 0.005;
/** Width of the plot, in radii, when it is zoomed to a circle. */
const VIEW_SPAN_IN_RADII = 3.2;

function computeExtent(points: Float32Array, axis: 0 | 1): [number, number] {
  const values = points.filter((_, index) => index % 2 === axis).sort();
  const outlierCount = Math.floor(values.length * OUTLIER_FRACTION);
  return [values[outlierCount] ?? 0, values.at(-1 - outlierCount) ?? 0];
}

/** An equirectangular projection, true to scale at its center. */
export class Projection {
  readonly #center: GeoPoint;
  readonly #unitsPerDegree: number;
  readonly #longitudeScale: number;

  /** Fits all `points`, or `circle` if that has the smaller span. */
  constructor(points: Float32Array, circle?: DistanceConstraint) {
    const [[south, north], [west, east]] = [computeExtent(points, 0), computeExtent(points, 1)];
    const midpoint = { latitude: (south + north) / 2, longitude: (west + east) / 2 };
    const getLongitudeScale = ({ latitude }: GeoPoint): number => Math.max(Math.cos((latitude * Math.PI) / 180), 0.05);
    const fullSpanDegrees = 1.1 * Math.max(north - south, (east - west) * getLongitudeScale(midpoint), 0.005);
    const circleSpanDegrees = circle ? (VIEW_SPAN_IN_RADII * Math.max(circle.km, 0.1)) / KM_PER_DEGREE : Infinity;
    this.#center = circle && circleSpanDegrees < fullSpanDegrees ? circle : midpoint;
    this.#unitsPerDegree = PLOT_SIZE / Math.min(fullSpanDegrees, circleSpanDegrees);
    this.#longitudeScale = getLongitudeScale(this.#center);
  }

  get unitsPerKm(): number {
    return this.#unitsPerDegree / KM_PER_DEGREE;
  }

  project({ latitude, longitude }: GeoPoint): { x: number; y: number } {
    return {
      x: PLOT_SIZE / 2 + (longitude - this.#center.longitude) * this.#longitudeScale * this.#unitsPerDegree,
      y: PLOT_SIZE / 2 - (latitude - this.#center.latitude) * this.#unitsPerDegree,
    };
  }

  unproject(x: number, y: number): GeoPoint {
    return {
      latitude: this.#center.latitude - (y - PLOT_SIZE / 2) / this.#unitsPerDegree,
      longitude: this.#center.longitude + (x - PLOT_SIZE / 2) / this.#longitudeScale / this.#unitsPerDegree,
    };
  }

  /** Returns `points` as one SVG path, to be stroked with round caps. */
  toSvgPath(points: Float32Array): string {
    let path = '';
    for (let index = 0; index < points.length; index += 2) {
      const { x, y } = this.project({ latitude: points[index], longitude: points[index + 1] });
      if (Math.min(x, y) >= 0 && Math.max(x, y) <= PLOT_SIZE) path += `M${x.toFixed(1)} ${y.toFixed(1)}h0`;
    }
    return path;
  }
}
