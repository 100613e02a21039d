import { deriveTable } from '../../domain/derived-tables.ts';
import { formatLabelPhrase } from '../../domain/label-phrases.ts';
import type { ContentFeatures } from '../../math/content-features.ts';
import { countColumnEntries, selectRows } from '../../math/csr-matrix.ts';
import { copyMatrixRow } from '../../math/linear-algebra.ts';
import { selectTopK } from '../../math/top-k.ts';
import { implicitMfDefinition } from '../models/implicit-mf/model.ts';
import type { Recommender } from '../ranking/recommender.ts';
import type { Interaction } from './interactions.ts';
import { fitPca, projectVector } from './pca.ts';
import type { MappedItem, MapPoint, TasteMap } from './taste-types.ts';

const SAMPLE_SIZE = 1500;
const CONTENT_DIMENSIONS = 64;
const MAX_CENTROIDS = 14;
/** Minimum fraction of the sample that must have a feature for its centroid to be displayed. */
const MIN_CENTROID_SUPPORT = 0.015;
/** More user items than this would overlap on the map. The most recent are retained. */
const MAX_USER_ITEMS = 600;

type ItemEmbedder = (item: number) => number[];

/** A factor vector's norm reflects only popularity, so the vectors are normalized to unit length. */
function createFactorEmbedder(recommender: Recommender): ItemEmbedder | undefined {
  const factors = recommender.getModel(implicitMfDefinition)?.factors;
  if (!factors) return undefined;
  return (item) => {
    const row = Array.from(copyMatrixRow(factors, item));
    const norm = Math.hypot(...row) || 1;
    return row.map((value) => value / norm);
  };
}

function createContentEmbedder({ indptr, indices, values }: ContentFeatures, featureCounts: Uint32Array): ItemEmbedder {
  const dimensionByFeature = new Map(
    Array.from(selectTopK(featureCounts, CONTENT_DIMENSIONS), (feature, dimension) => [feature, dimension]),
  );
  return (item) => {
    const vector = new Array<number>(dimensionByFeature.size).fill(0);
    for (let index = indptr[item]; index < indptr[item + 1]; index++) {
      const dimension = dimensionByFeature.get(indices[index]);
      if (dimension !== undefined) vector[dimension] = values[index];
    }
    return vector;
  };
}

function computeFeatureCentroids(
  features: ContentFeatures,
  sample: Uint32Array,
  points: MapPoint[],
  featureCounts: Uint32Array,
): TasteMap['featureCentroids'] {
  const centroids = new Map<number, MapPoint>();
  sample.forEach((item, index) => {
    for (const feature of features.indices.subarray(features.indptr[item], features.indptr[item + 1])) {
      if (featureCounts[feature] < Math.max(2, MIN_CENTROID_SUPPORT * sample.length)) continue;
      const { x, y } = centroids.get(feature) ?? { x: 0, y: 0 };
      centroids.set(feature, {
        x: x + points[index].x / featureCounts[feature],
        y: y + points[index].y / featureCounts[feature],
      });
    }
  });
  const computeDistinctiveness = ([feature, { x, y }]: [number, MapPoint]): number =>
    Math.hypot(x, y) * Math.log(featureCounts[feature]);
  return [...centroids]
    .sort((a, b) => computeDistinctiveness(b) - computeDistinctiveness(a))
    .slice(0, MAX_CENTROIDS)
    .map(([feature, centroid]) => {
      const { attribute, role, label } = features.describe(feature);
      const phrase = role === 'audience' ? formatLabelPhrase({ role }, [label]) : undefined;
      return { ...centroid, label: phrase ?? (role ? label : `${attribute}: ${label}`) };
    });
}

/** Returns the most popular items, or an evenly spaced sample if `popularity` is uniform. */
function sampleItems(popularity: Float32Array): Uint32Array {
  const isUniform = popularity.every((value) => value === popularity[0]);
  const count = Math.min(SAMPLE_SIZE, popularity.length);
  return isUniform
    ? new Uint32Array(count).map((_, index) => (index * popularity.length) / count)
    : selectTopK(popularity, count);
}

/** Computes the catalog projection once, and returns a function that projects a user's history and recommendations. */
export function createTasteMapper(
  recommender: Recommender,
): ((history: Interaction[], recommendedItems: number[]) => TasteMap) | undefined {
  const { catalog, itemStats, features } = recommender;
  const sample = sampleItems(itemStats.popularity);
  const featureCounts = countColumnEntries(selectRows(features, sample), features.featureCount);
  const factorEmbedder = createFactorEmbedder(recommender);
  const embedItem = factorEmbedder ?? createContentEmbedder(features, featureCounts);
  const layout = deriveTable(catalog.items, 'taste map', () => {
    const vectors = Array.from(sample, embedItem);
    const projection = fitPca(vectors);
    if (!projection) return null;
    const points = vectors.map((vector) => projectVector(projection, vector));
    return { projection, points, featureCentroids: computeFeatureCentroids(features, sample, points, featureCounts) };
  });
  if (!layout) return undefined;
  const { projection, points, featureCentroids } = layout;

  const toMappedItem = ({ item, rating }: Interaction): MappedItem => {
    const { x, y } = projectVector(projection, embedItem(item));
    const [nearestIndex] = selectTopK(
      featureCentroids.map((centroid) => -Math.hypot(centroid.x - x, centroid.y - y)),
      1,
    );
    return {
      x,
      y,
      id: catalog.items.ids[item],
      title: catalog.items.titles[item],
      rating,
      nearestLabel: featureCentroids[nearestIndex]?.label,
    };
  };
  return (history, recommendedItems) => ({
    basis: factorEmbedder ? 'raters' : 'content',
    catalog: points,
    featureCentroids,
    userItems: history.slice(-MAX_USER_ITEMS).map(toMappedItem),
    recommendedItems: recommendedItems.map((item) => toMappedItem({ item })),
  });
}
