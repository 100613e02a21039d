import type { Catalog } from '../../domain/catalog.ts';
import { findLabelAttributeByRole, findNumberAttributeByRole, getItemKind, getLabels } from '../../domain/items.ts';
import { isScreenKind } from '../../domain/kinds.ts';
import { memoizeWeak } from '../../util/memoize.ts';

const UNRESTRICTED_AUDIENCE_PATTERN = /^(?:all|family)$/i;
/** MovieLens 100K and 1M spell the genre "Children's". */
const CHILDREN_GENRE_PATTERN = /^children(?:'?s)?$/i;
const MATURE_GENRES = ['Crime', 'Film-Noir', 'Horror', 'Thriller', 'War', 'Western'];
const REALIST_GENRES = ['Biography', 'Documentary', 'Drama', 'History', 'Romance'];
const MATURE_MOODS = ['bittersweet', 'bleak', 'cerebral', 'dark', 'melancholy', 'sad', 'slow', 'violent'];
/** Of IMDb's live-action "family" titles, the little-known ones are often about a family and made for adults. */
const MIN_LIVE_ACTION_VOTE_COUNT = 50_000;

export interface SuitabilityEvidence {
  audiences: string[];
  genres: string[];
  moods: string[];
  /** Undefined for a book or an item without external votes, since its genres are not IMDb's. */
  voteCount?: number;
}

/**
 * Requires evidence that an item is both harmless to children and made for them. An unrestricted audience shows only the
 * former, since quiet adult dramas have it too. The genre Children alone shows neither, since it also stands for IMDb's
 * and Wikidata's "family", which includes dramas about a family.
 */
export function isSuitableForChildren({
  audiences,
  genres,
  moods,
  voteCount = Infinity,
}: SuitabilityEvidence): boolean {
  if (!audiences.every((audience) => UNRESTRICTED_AUDIENCE_PATTERN.test(audience))) return false;
  const hasGenre = (...names: string[]): boolean => names.some((name) => genres.includes(name));
  const hasChildrenGenre = genres.some((genre) => CHILDREN_GENRE_PATTERN.test(genre));
  if (audiences.length === 0) {
    if (!hasChildrenGenre || hasGenre('Horror', 'War')) return false;
    if (hasGenre('Animation')) return !hasGenre('Drama') || hasGenre('Adventure', 'Comedy', 'Musical');
    if (hasGenre(...MATURE_GENRES)) return false;
    if (!hasGenre('Adventure', 'Fantasy') && voteCount < MIN_LIVE_ACTION_VOTE_COUNT) return false;
    return !hasGenre(...REALIST_GENRES) || (hasGenre('Adventure') && hasGenre('Fantasy', 'Sci-Fi'));
  }
  if (hasChildrenGenre) return true;
  if (moods.some((mood) => MATURE_MOODS.includes(mood))) return false;
  if (hasGenre('Animation')) return true;
  return (
    hasGenre('Adventure', 'Fantasy') &&
    hasGenre('Fantasy', 'Sci-Fi') &&
    moods.includes('exciting') &&
    !hasGenre(...MATURE_GENRES, ...REALIST_GENRES)
  );
}

/** 1 for each item that satisfies `isSuitableForChildren`. */
export const getChildSuitabilityMask = memoizeWeak((catalog: Catalog): Uint8Array => {
  const { items } = catalog;
  const attributes = (['audience', 'genre', 'mood'] as const).map((role) => findLabelAttributeByRole(items, role));
  const votes = findNumberAttributeByRole(items, 'votes')?.values;
  return Uint8Array.from(items.ids, (_, item) => {
    const [audiences, genres, moods] = attributes.map((attribute) => (attribute ? getLabels(attribute, item) : []));
    const voteCount = (isScreenKind(getItemKind(catalog, item)) && votes?.[item]) || undefined;
    return Number(isSuitableForChildren({ audiences, genres, moods, voteCount }));
  });
});
