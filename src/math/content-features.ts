import { sum } from 'd3-array';
import { deriveTable } from '../domain/derived-tables.ts';
import {
  hasLabels,
  type Attribute,
  type AttributeRole,
  type ItemTable,
  type LabelAttribute,
  type NumberAttribute,
} from '../domain/items.ts';
import type { CsrMatrix } from '../domain/sources.ts';
import { memoizeWeak } from '../util/memoize.ts';
import { countColumnEntries } from './csr-matrix.ts';

export interface ContentFeature {
  /** The label of the attribute that this feature is derived from. */
  attribute: string;
  role?: AttributeRole;
  label: string;
}

/** Each item's L2-normalized TF-IDF vector over its labels, decade and other discretized numbers. */
export interface ContentFeatures extends CsrMatrix {
  featureCount: number;
  /** Each feature's value before row normalization. */
  weights: Float32Array;
  describe(feature: number): ContentFeature;
  getRole(feature: number): AttributeRole | undefined;
  /** Returns the feature index for a genre, a creator or (as a number) a year. The match is case-insensitive. */
  find(role: AttributeRole, label: string | number): number | undefined;
}

type LabelColumn = Pick<LabelAttribute, 'labels' | 'indptr' | 'codes'>;

interface FeatureGroup extends Omit<ContentFeature, 'label'> {
  labels: string[];
  firstFeature: number;
}

interface FeatureTable extends CsrMatrix {
  weights: Float32Array;
  /** For each attribute with features: the labels of its bins if it is a number attribute, or else an empty array. */
  binLabels: string[][];
}

/** IDF already weights rare labels most, so roles with many labels per item are down-weighted. */
const ROLE_WEIGHTS: Partial<Record<AttributeRole, number>> = {
  genre: 1.3,
  creator: 0.6,
  cast: 0.3,
  tag: 0.45,
  mood: 0.8,
  country: 0.6,
  language: 0.6,
};
const EXCLUDED_ROLES: (AttributeRole | undefined)[] = ['component', 'kind', 'votes', 'acclaim', 'seriesNumber'];
export const QUANTILE_LABELS = ['very low', 'low', 'middling', 'high', 'very high'];

const formatDecade = (year: number): string => `${Math.floor(year / 10) * 10}s`;

function discretizeNumbers({ values, role }: NumberAttribute): LabelColumn {
  const sorted = role === 'year' ? [] : values.filter((value) => !Number.isNaN(value)).sort();
  const thresholds = QUANTILE_LABELS.slice(1).map(
    (_, bin) => sorted[Math.floor(((bin + 1) * sorted.length) / QUANTILE_LABELS.length)],
  );
  const getLabel = (value: number): string =>
    role === 'year'
      ? formatDecade(value)
      : QUANTILE_LABELS[thresholds.reduce((bin, threshold) => bin + Number(value > threshold), 0)];
  const codeByLabel = new Map<string, number>();
  const [indptr, codes] = [new Uint32Array(values.length + 1), new Uint32Array(values.length)];
  let end = 0;
  for (let item = 0; item < values.length; item++) {
    if (!Number.isNaN(values[item])) {
      const label = getLabel(values[item]);
      if (!codeByLabel.has(label)) codeByLabel.set(label, codeByLabel.size);
      codes[end++] = codeByLabel.get(label) ?? 0;
    }
    indptr[item + 1] = end;
  }
  return { labels: [...codeByLabel.keys()], indptr, codes: codes.subarray(0, end) };
}

type FeatureAttribute = NumberAttribute | LabelAttribute;

function hasFeatures(attribute: Attribute): attribute is FeatureAttribute {
  return !EXCLUDED_ROLES.includes(attribute.role) && (attribute.type === 'number' || hasLabels(attribute));
}

/** `columns[i]` has the labels of `attributes[i]`. */
function buildFeatureGroups<Column extends { labels: string[] }>(
  attributes: FeatureAttribute[],
  columns: Column[],
): (FeatureGroup & Column)[] {
  let nextFeature = 0;
  return columns.map((column, index) => {
    const firstFeature = nextFeature;
    nextFeature += column.labels.length;
    return { ...column, attribute: attributes[index].label, role: attributes[index].role, firstFeature };
  });
}

function computeFeatureTable(attributes: FeatureAttribute[], itemCount: number): FeatureTable {
  const columns = attributes.map((attribute): LabelColumn =>
    attribute.type === 'number' ? discretizeNumbers(attribute) : attribute,
  );
  const groups = buildFeatureGroups(attributes, columns);
  const featureCount = sum(groups, ({ labels }) => labels.length);
  const weights = new Float32Array(featureCount);
  for (const { role, codes, labels, firstFeature } of groups) {
    countColumnEntries({ indices: codes }, labels.length).forEach((itemFrequency, code) => {
      weights[firstFeature + code] =
        ((role && ROLE_WEIGHTS[role]) ?? 1) * Math.log(1 + itemCount / (itemFrequency + 1));
    });
  }

  const indptr = new Uint32Array(itemCount + 1);
  const indices = new Uint32Array(sum(groups, ({ codes }) => codes.length));
  const values = new Float32Array(indices.length);
  for (let item = 0, end = 0; item < itemCount; item++) {
    let sumOfSquares = 0;
    for (const group of groups) {
      for (let index = group.indptr[item]; index < group.indptr[item + 1]; index++) {
        indices[end] = group.firstFeature + group.codes[index];
        sumOfSquares += weights[indices[end++]] ** 2;
      }
    }
    for (let index = indptr[item]; index < end; index++)
      values[index] = weights[indices[index]] / Math.sqrt(sumOfSquares);
    indptr[item + 1] = end;
  }
  const binLabels = columns.map(({ labels }, index) => (attributes[index].type === 'number' ? labels : []));
  return { indptr, indices, values, weights, binLabels };
}

function createFeatures(items: ItemTable): ContentFeatures {
  const attributes = items.attributes.filter(hasFeatures);
  const { indptr, indices, values, weights, binLabels } = deriveTable(items, 'content features', () =>
    computeFeatureTable(attributes, items.ids.length),
  );
  const groups = buildFeatureGroups(
    attributes,
    attributes.map((attribute, index) => ({
      labels: attribute.type === 'number' ? binLabels[index] : attribute.labels,
    })),
  );
  const findGroup = (feature: number): FeatureGroup =>
    groups.findLast((group) => group.firstFeature <= feature) ?? groups[0];
  const lookups = new Map<AttributeRole, Map<string, number>>();
  return {
    indptr,
    indices,
    values,
    featureCount: weights.length,
    weights,
    describe(feature) {
      const { attribute, role, labels, firstFeature } = findGroup(feature);
      return { attribute, role, label: labels[feature - firstFeature] };
    },
    getRole: (feature) => findGroup(feature).role,
    find(role, label) {
      if (!lookups.has(role)) {
        const group = groups.find((candidate) => candidate.role === role);
        lookups.set(role, new Map(group?.labels.map((text, code) => [text.toLowerCase(), group.firstFeature + code])));
      }
      return lookups.get(role)?.get(typeof label === 'number' ? formatDecade(label) : label.toLowerCase());
    },
  };
}

/** Memoized, because several models and the list statistics read the same vectors. */
export const getContentFeatures = memoizeWeak(createFeatures);

/** Cosine similarity of two items' vectors. Rows are short, so a nested loop is faster than the alternatives. */
export function computeContentSimilarity(
  { indptr, indices, values }: CsrMatrix,
  firstItem: number,
  secondItem: number,
): number {
  let sum = 0;
  for (let a = indptr[firstItem]; a < indptr[firstItem + 1]; a++) {
    for (let b = indptr[secondItem]; b < indptr[secondItem + 1]; b++) {
      if (indices[a] === indices[b]) sum += values[a] * values[b];
    }
  }
  return sum;
}
