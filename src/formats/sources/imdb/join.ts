import {
  findLabelAttributeByRole,
  findNumberAttributeByRole,
  getLabels,
  type ItemTable,
} from '../../../domain/items.ts';
import { getTitleKey } from '../../../util/text.ts';
import { formatImdbId } from '../item-kinds.ts';
import { parseImdbIdNumber } from './dumps.ts';
import type { ImdbTitle } from './titles.ts';

/** One film or series, from MovieLens, IMDb or both. */
export interface JoinedFilm {
  id: string;
  kind: string;
  /** NaN if unknown. */
  imdbId: number;
  title: string;
  otherTitles: string[];
  year: number;
  runtime: number;
  genres: string[];
}

export function toJoinedFilms(items: ItemTable): JoinedFilm[] {
  const [years, genres] = [findNumberAttributeByRole(items, 'year'), findLabelAttributeByRole(items, 'genre')];
  return items.ids.map((id, item) => ({
    id,
    kind: 'film',
    imdbId: parseImdbIdNumber(items.outsideIds.imdb?.[item] ?? ''),
    title: items.titles[item],
    otherTitles: items.otherTitles[item],
    year: years?.values[item] ?? NaN,
    runtime: NaN,
    genres: genres ? getLabels(genres, item) : [],
  }));
}

/** Maps IMDb's genre names to MovieLens's, because synonyms would appear as separate filter values. */
function normalizeGenres({ genres }: ImdbTitle): string[] {
  return genres.map((genre) => (genre === 'Family' ? 'Children' : genre));
}

export function createFilmFromImdb(imdb: ImdbTitle): JoinedFilm {
  const { id, kind = 'film', title, originalTitle, year, runtime } = imdb;
  const otherTitles = originalTitle && originalTitle !== title ? [originalTitle] : [];
  return { id: formatImdbId(id), kind, imdbId: id, title, otherTitles, year, runtime, genres: normalizeGenres(imdb) };
}

/** Prefers the IMDb title, which other services use; MovieLens can retain a working title for years. */
export function mergeImdbMetadata(film: JoinedFilm, imdb: ImdbTitle | undefined): JoinedFilm {
  if (imdb?.kind !== 'film') return film;
  const matchesImdbTitle = (title: string): boolean => getTitleKey(title) === getTitleKey(imdb.title);
  const knownTitles = [film.title, ...film.otherTitles];
  const yearDifference = Math.abs(film.year - imdb.year);
  const isWrongLink =
    yearDifference > 3 && !knownTitles.some(matchesImdbTitle) && !knownTitles.includes(imdb.originalTitle);
  if (isWrongLink) return film;
  // If IMDb's primary title is the foreign title that MovieLens has in parentheses, the English title is retained.
  const title = imdb.title === imdb.originalTitle && film.otherTitles.some(matchesImdbTitle) ? film.title : imdb.title;
  const titlesByKey = new Map(
    [imdb.originalTitle, imdb.title, ...knownTitles]
      .filter(Boolean)
      .map((otherTitle) => [getTitleKey(otherTitle), otherTitle]),
  );
  titlesByKey.delete(getTitleKey(title));
  return {
    ...film,
    title,
    otherTitles: [...titlesByKey.values()],
    year: yearDifference <= 1 || Number.isNaN(imdb.year) ? film.year : imdb.year,
    runtime: imdb.runtime,
    genres: [...film.genres, ...normalizeGenres(imdb)],
  };
}

/** Assigns IMDb ids by title and year to films without links, so that no film is added twice. */
export function linkByTitle(films: JoinedFilm[], titles: Iterable<ImdbTitle>): void {
  const unlinked = films.filter(({ imdbId }) => Number.isNaN(imdbId));
  if (unlinked.length === 0) return;
  const usedIds = new Set(films.map(({ imdbId }) => imdbId));
  const titlesByKey = new Map<string, ImdbTitle[]>();
  for (const imdb of titles) {
    for (const key of new Set([imdb.title, imdb.originalTitle].map(getTitleKey))) {
      if (!titlesByKey.get(key)?.push(imdb)) titlesByKey.set(key, [imdb]);
    }
  }
  // Exact years are matched first, so that a film with the same title in an adjacent year cannot claim the id.
  for (const yearTolerance of [0, 1]) {
    for (const film of unlinked.filter(({ imdbId }) => Number.isNaN(imdbId))) {
      const [best] = [film.title, ...film.otherTitles]
        .flatMap((title) => titlesByKey.get(getTitleKey(title)) ?? [])
        .filter(({ id, year }) => !usedIds.has(id) && Math.abs(year - film.year) <= yearTolerance)
        .sort((a, b) => b.votes - a.votes || 0);
      if (best) usedIds.add((film.imdbId = best.id));
    }
  }
}
