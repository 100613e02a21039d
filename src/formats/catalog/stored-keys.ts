import type { KeyPairs } from './typed-json.ts';

const INDPTR_KEYS = { indptr: 'starts' };
const ITEM_WEIGHT_KEYS = { ...INDPTR_KEYS, itemWeights: 'links' };
const RATING_DISTRIBUTION_KEYS = { minRating: 'lowest', intervalMultipliers: 'reaches' };

/** By section name, the properties whose key in the catalog format differs from their name. */
const STORED_KEYS = new Map<string, Record<string, string>>(
  Object.entries<Record<string, string>>({
    items: INDPTR_KEYS,
    crowd: { userCount: 'raters', ratingSums: 'starSums' },
    seasons: { ...INDPTR_KEYS, indices: 'columns' },
    baseline: RATING_DISTRIBUTION_KEYS,
    hybrid: { means: 'centres' },
    'user-knn': { ...INDPTR_KEYS, neighborCount: 'voters' },
    'item-knn': ITEM_WEIGHT_KEYS,
    'item-regression': { ...ITEM_WEIGHT_KEYS, regularization: 'penalty', diagonalRegularization: 'growth' },
    'implicit-mf': { regularization: 'penalty', shortHistoryRegularization: 'caution', ratedItemCount: 'ratedItems' },
    'rating-mf': {
      ...RATING_DISTRIBUTION_KEYS,
      noisePrecision: 'noise',
      relativePrecisions: 'steadiness',
      weightSums: 'evidence',
      userMoments: 'raterMoments',
      userPrecisions: 'raterPrecisions',
      implicitFactors: 'hints',
      priorIntercept: 'centre',
    },
  }),
);

export function getStoredKeys(sectionName: string): KeyPairs {
  return Object.entries(STORED_KEYS.get(sectionName) ?? {});
}
