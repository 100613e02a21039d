import type { ItemMetadata } from '../../../domain/items.ts';
import { isScreenKind } from '../../../domain/kinds.ts';

export interface SiteLink {
  site: string;
  href: string;
}

const encode = encodeURIComponent;

/** Links to a search for the streaming services that offer a film or series. */
export function buildWatchLink({ kind, title }: ItemMetadata): SiteLink | undefined {
  return isScreenKind(kind)
    ? { site: 'JustWatch', href: `https://www.justwatch.com/us/search?q=${encode(title)}` }
    : undefined;
}

/** Links to the item's page on each site if its external id is known, and to the site's search otherwise. */
export function buildExternalLinks({ kind, title, year, ids, creators }: ItemMetadata): SiteLink[] {
  const encodeSearchQuery = (...extraTerms: unknown[]): string =>
    encode([title, ...extraTerms].filter(Boolean).join(' '));
  const buildWikipediaLink = (...extraTerms: unknown[]): SiteLink => ({
    site: 'Wikipedia',
    href: `https://en.wikipedia.org/w/index.php?search=${encodeSearchQuery(...extraTerms)}`,
  });
  const imdbLink = {
    site: 'IMDb',
    href: `https://www.imdb.com/${ids.imdb ? `title/${encode(ids.imdb)}/` : `find/?s=tt&q=${encodeSearchQuery(year)}`}`,
  };
  switch (kind) {
    case 'film': {
      const path = ids.imdb
        ? `imdb/${encode(ids.imdb)}`
        : ids.tmdb
          ? `tmdb/${encode(ids.tmdb)}`
          : `search/films/${encodeSearchQuery(year)}`;
      return [
        imdbLink,
        { site: 'Letterboxd', href: `https://letterboxd.com/${path}/` },
        buildWikipediaLink(year, 'film'),
      ];
    }
    case 'series':
      return [imdbLink, buildWikipediaLink('TV series')];
    case 'book': {
      const author = creators?.[0];
      const goodreadsPath = ids.goodreads
        ? `book/show/${encode(ids.goodreads)}`
        : `search?q=${encodeSearchQuery(author)}`;
      return [
        { site: 'Goodreads', href: `https://www.goodreads.com/${goodreadsPath}` },
        { site: 'Open Library', href: `https://openlibrary.org/search?q=${encodeSearchQuery(author)}` },
        buildWikipediaLink(author),
      ];
    }
    default:
      // Items of a custom table are private, so they get no external links.
      return [];
  }
}
