import { dot, pointer, text, tip, type PlotOptions } from '@observablehq/plot';
import type { MappedItem, MapPoint, TasteMap } from '../../../recommender/taste/taste-types.ts';
import { formatRating } from '../../services/format.ts';

const MARGIN_PX = 16;
const LINE_HEIGHT_PX = 19;
const MAX_TITLE_LENGTH = 26;
const TITLE_OFFSET_PX = 12;
const DISLIKE_THRESHOLD = 3;

type Label = MapPoint & { label: string };
type Scale = (point: MapPoint) => MapPoint;

function createFittedScale(points: MapPoint[], width: number, height: number): Scale {
  const [toX, toY] = (['x', 'y'] as const).map((axis) => {
    const values = points.map((point) => point[axis]);
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const extent = (axis === 'x' ? width : height) - 2 * MARGIN_PX;
    return (value: number) => MARGIN_PX + (extent * (value - min)) / (max - min);
  });
  return ({ x, y }) => ({ x: toX(x), y: toY(y) });
}

/** Returns a predicate that accepts a label if it is within `width` and overlaps no label accepted earlier. */
function createLabelFilter(width: number): (label: Label, characterWidth: number) => boolean {
  const accepted: (MapPoint & { halfWidth: number })[] = [];
  return ({ x, y, label }, characterWidth) => {
    const halfWidth = (label.length * characterWidth) / 2 + 4;
    const overlaps = accepted.some(
      (other) => Math.abs(other.x - x) < other.halfWidth + halfWidth && Math.abs(other.y - y) < LINE_HEIGHT_PX,
    );
    if (overlaps || x - halfWidth < -MARGIN_PX || x + halfWidth > width + MARGIN_PX) return false;
    accepted.push({ x, y, halfWidth });
    return true;
  };
}

/** One path instead of 1,500 circles, which would dominate the render time. */
function createPointsPath(points: MapPoint[]): SVGElement {
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  path.setAttribute('d', points.map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join(''));
  Object.assign(path.style, { stroke: 'var(--chart-crowd)', strokeWidth: 4, strokeLinecap: 'round', opacity: 0.45 });
  return path;
}

export function buildEmbeddingPlot(map: TasteMap, width: number): PlotOptions {
  const height = Math.min(540, Math.max(380, width * 0.5));
  const scale = createFittedScale([...map.catalog, ...map.userItems, ...map.recommendedItems], width, height);
  const scalePoints = <Point extends MapPoint>(points: Point[]): Point[] =>
    points.map((point) => ({ ...point, ...scale(point) }));
  const [userPoints, recommendedPoints] = [scalePoints(map.userItems), scalePoints(map.recommendedItems)];
  const isDisliked = ({ rating = DISLIKE_THRESHOLD }: MappedItem): boolean => rating < DISLIKE_THRESHOLD;

  const acceptLabel = createLabelFilter(width);
  const featureLabels = scalePoints(map.featureCentroids).filter((featureLabel) => acceptLabel(featureLabel, 9));
  const topRated = userPoints.toSorted((a, b) => (b.rating ?? 0) - (a.rating ?? 0)).slice(0, width / 60);
  const titles = [...topRated, ...recommendedPoints.slice(0, width / 150)]
    .filter(({ title }) => title.length <= MAX_TITLE_LENGTH)
    .map(({ x, y, title }) => ({ x, y: y - TITLE_OFFSET_PX, label: title }))
    .filter((title) => acceptLabel(title, 6));

  const positionChannels = { x: 'x', y: 'y' };
  const outlineOptions = { text: 'label', stroke: 'var(--surface)', strokeWidth: 4 };
  const r = userPoints.length > 100 ? 3 : 5;
  return {
    height,
    margin: 0,
    x: { axis: null, type: 'identity' },
    y: { axis: null, type: 'identity' },
    marks: [
      () => createPointsPath(map.catalog.map(scale)),
      dot(userPoints.filter(isDisliked), { ...positionChannels, r: r - 0.5, stroke: 'var(--chart-4)' }),
      dot(
        userPoints.filter((item) => !isDisliked(item)),
        { ...positionChannels, r, fill: 'var(--chart-1)', stroke: 'var(--surface)', strokeWidth: 0.75 },
      ),
      dot(recommendedPoints, {
        ...positionChannels,
        r: 5,
        symbol: 'diamond2',
        fill: 'var(--chart-2)',
        stroke: 'var(--surface)',
        strokeWidth: 0.75,
      }),
      text(featureLabels, {
        ...positionChannels,
        ...outlineOptions,
        fill: 'var(--muted)',
        fontFamily: 'var(--serif)',
        fontStyle: 'italic',
        fontSize: 18,
      }),
      text(titles, { ...positionChannels, ...outlineOptions, fill: 'var(--ink)', fontSize: 11.5 }),
      tip(
        [...userPoints, ...recommendedPoints],
        pointer({
          ...positionChannels,
          title: ({ title, rating }: MappedItem) => (rating ? `${title}\n${formatRating(rating)}` : title),
        }),
      ),
    ],
  };
}
