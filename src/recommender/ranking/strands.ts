// Finds the distinct parts of a taste, such as "Korean thrillers" or one director, for shelves and for shares of the list.
import { sum } from 'd3-array';
import { deriveTable } from '../../domain/derived-tables.ts';
import type { AttributeRole } from '../../domain/items.ts';
import type { ContentFeatures } from '../../math/content-features.ts';
import { countColumnEntries, selectRows, transposeMatrix } from '../../math/csr-matrix.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { capitalizeFirst } from '../../util/text.ts';
import type { KindSubset } from '../kind-subset.ts';
import type { Recommender, UserContext } from './recommender.ts';

export interface Strand {
  name: string;
  /** An item belongs to the strand if it has all of these content features. */
  features: number[];
  /** The fraction of the user's likes that belong to it. */
  share: number;
}

/** The normalized rating from which an entry counts as liked: about 3.75 stars for a typical user. */
const MIN_LIKE = 0.25;
const MIN_LIKED_COUNT = 3;
const MIN_CREATOR_LIKED_COUNT = 2;
/** A strand's share of the likes must be at least this multiple of its share of the catalog's popularity. */
const MIN_LIFT = 2;
/** A strand is dropped if more than this fraction of its liked items is in the strands above it. */
const MAX_OVERLAP = 0.5;
const MAX_TESTED_COUNT = 60;
/** Bounds the work for a large library. */
const MAX_LIKED_COUNT = 1000;

const GENRE_PLURALS: Record<string, string> = {
  Children: 'for children',
  Comedy: 'comedies',
  Documentary: 'documentaries',
  Drama: 'dramas',
  Musical: 'musicals',
  Mystery: 'mysteries',
  Romance: 'romances',
  Thriller: 'thrillers',
  Western: 'westerns',
};
const formatGenre = (genre: string): string => GENRE_PLURALS[genre] ?? genre.toLowerCase();

type NameFormatter = (first: string, second: string) => string;

/** Each pattern is the roles of a strand's features, with the function that names it from their labels. */
const PATTERNS: [AttributeRole[], NameFormatter][] = [
  [['creator'], (name) => `More from ${name}`],
  [['language'], (language) => `More in ${language}`],
  [['country'], (country) => `More from ${country}`],
  [['language', 'genre'], (language, genre) => `${language} ${formatGenre(genre)}`],
  [['mood', 'genre'], (mood, genre) => `${capitalizeFirst(mood)} ${formatGenre(genre)}`],
  [['genre'], (genre) => `More ${formatGenre(genre)}`],
  [['tag'], (theme) => `More on the theme “${theme}”`],
];

export function hasStrand({ indptr, indices }: ContentFeatures, item: number, { features }: Strand): boolean {
  for (const feature of features) {
    let index = indptr[item];
    while (index < indptr[item + 1] && indices[index] !== feature) index++;
    if (index === indptr[item + 1]) return false;
  }
  return true;
}

/** Returns the items that have the strand's first feature, which include all of its members. */
export function getStrandSuperset(features: ContentFeatures, { features: [feature] }: Strand): Uint32Array {
  const { indptr, indices } = getItemsByFeature(features);
  return indices.subarray(indptr[feature], indptr[feature + 1]);
}

const getItemsByFeature = memoizeWeak((features: ContentFeatures) => transposeMatrix(features, features.featureCount));

const getFeatureRoles = memoizeWeak((features: ContentFeatures) =>
  Array.from({ length: features.featureCount }, (_, feature) => features.getRole(feature)),
);

/** For a kind, the fraction of its items' popularity that goes to each feature. */
const getFeatureShares = memoizeWeak(({ catalog, features, itemStats }: Recommender) =>
  memoizeWeak(({ kind, mask }: KindSubset): Float32Array =>
    deriveTable(catalog.items, `feature shares of ${kind}`, () => {
      const shares = new Float32Array(features.featureCount);
      const totalPopularity = sum(itemStats.popularity, (popularity, item) => mask[item] * popularity);
      itemStats.popularity.forEach((popularity, item) => {
        for (let index = features.indptr[item]; mask[item] && index < features.indptr[item + 1]; index++)
          shares[features.indices[index]] += popularity / totalPopularity;
      });
      return shares;
    }),
  ),
);

interface LikedGroup {
  features: number[];
  likedItems: number[];
  formatName: NameFormatter;
}

/**
 * Groups the liked items by each combination of features that fits one of `PATTERNS`. Only a combination whose first
 * feature passes `isFrequent` can be a strand.
 */
function groupLikedItems(
  features: ContentFeatures,
  likedItems: number[],
  isFrequent: (feature: number) => boolean,
): Iterable<LikedGroup> {
  const { indptr, indices, featureCount } = features;
  const roles = getFeatureRoles(features);
  const groups = new Map<number, LikedGroup>();
  function addItem(item: number, formatName: NameFormatter, first: number, second = first): void {
    const key = first * featureCount + second;
    if (!groups.get(key)?.likedItems.push(item))
      groups.set(key, { features: [...new Set([first, second])], likedItems: [item], formatName });
  }
  for (const item of likedItems) {
    for (let index = indptr[item]; index < indptr[item + 1]; index++) {
      const feature = indices[index];
      if (!isFrequent(feature)) continue;
      for (const [[firstRole, secondRole], formatName] of PATTERNS) {
        if (roles[feature] !== firstRole) continue;
        if (!secondRole) addItem(item, formatName, feature);
        for (let otherIndex = indptr[item]; secondRole && otherIndex < indptr[item + 1]; otherIndex++)
          if (roles[indices[otherIndex]] === secondRole) addItem(item, formatName, feature, indices[otherIndex]);
      }
    }
  }
  return groups.values();
}

/**
 * Yields strands of the user's likes among the items of `subset`, strongest first, with little overlap. Each holds at
 * least `minShare` of the likes.
 */
export function* findStrands(
  { recommender, userHistory }: Pick<UserContext, 'recommender' | 'userHistory'>,
  subset: KindSubset,
  minShare = 0,
): Generator<Strand> {
  const { features } = recommender;
  const { items, normalizedRatings } = userHistory;
  const likedItems: number[] = [];
  for (let index = items.length - 1; index >= 0 && likedItems.length < MAX_LIKED_COUNT; index--)
    if (subset.mask[items[index]] && normalizedRatings[index] >= MIN_LIKE) likedItems.push(items[index]);
  const [featureShares, roles] = [getFeatureShares(recommender)(subset), getFeatureRoles(features)];
  const likedCounts = countColumnEntries(selectRows(features, likedItems), features.featureCount);
  const computeLift = (likedCount: number, feature: number): number =>
    (likedCount + 1) / (featureShares[feature] * likedItems.length + 1);
  const isStrand = (likedCount: number, feature: number): boolean =>
    likedCount >= (roles[feature] === 'creator' ? MIN_CREATOR_LIKED_COUNT : MIN_LIKED_COUNT) &&
    likedCount >= minShare * likedItems.length &&
    computeLift(likedCount, feature) >= MIN_LIFT;

  // The first feature's share bounds a combination's from above, so the lift is never overstated.
  const groups = [...groupLikedItems(features, likedItems, (feature) => isStrand(likedCounts[feature], feature))]
    .filter((group) => isStrand(group.likedItems.length, group.features[0]))
    .map((group) => {
      const likedCount = group.likedItems.length;
      return { ...group, strength: Math.sqrt(likedCount) * Math.log(computeLift(likedCount, group.features[0])) };
    });
  const coveredItems = new Set<number>();
  for (const group of groups.sort((a, b) => b.strength - a.strength).slice(0, MAX_TESTED_COUNT)) {
    const overlapCount = group.likedItems.filter((item) => coveredItems.has(item)).length;
    if (overlapCount > MAX_OVERLAP * group.likedItems.length) continue;
    for (const item of group.likedItems) coveredItems.add(item);
    const [first, second = ''] = group.features.map((feature) => features.describe(feature).label);
    yield {
      name: group.formatName(first, second),
      features: group.features,
      share: group.likedItems.length / likedItems.length,
    };
  }
}
