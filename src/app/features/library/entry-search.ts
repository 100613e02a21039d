import { isBuiltInKind, KIND_VOCABULARIES } from '../../../domain/kinds.ts';
import type { Entry } from '../../../domain/profile.ts';
import { normalizeText } from '../../../util/text.ts';

const SCIENCE_FICTION = /^sci(ence)?[ -]?fi(ction)?$/i;
const SCIENCE_FICTION_SPELLINGS = 'sci-fi scifi science-fiction';

/** Services and catalogs spell science fiction differently. Any other genre is returned unchanged. */
export function getCanonicalGenre(genre: string): string {
  return SCIENCE_FICTION.test(genre) ? 'Sci-Fi' : genre;
}

/** Returns the normalized text that a search matches `genres` by. */
export function getGenreSearchText(genres: readonly string[]): string {
  return normalizeText(
    genres.map((genre) => (SCIENCE_FICTION.test(genre) ? SCIENCE_FICTION_SPELLINGS : genre)).join(' '),
  );
}

export interface TextKeys {
  /** Precomputed keys sort several times as fast as a collator. */
  sortKey: string;
  searchText: string;
}

const textKeysCache = new WeakMap<Entry, TextKeys>();

/** Cached per entry. */
export function getTextKeys(entry: Entry): TextKeys {
  let keys = textKeysCache.get(entry);
  if (!keys) {
    const { tags = '', note = '', work } = entry;
    const { kind, title, otherTitles = '', year = '', creators = '', genres = [] } = work;
    const kindName = isBuiltInKind(kind) ? KIND_VOCABULARIES[kind].items : '';
    keys = {
      // Zero-padding sorts "9" before "10".
      sortKey: normalizeText(title)
        .replace(/^\p{P}*(?:(?:the|an?) )?/u, '')
        .replace(/\d+/g, (digits) => digits.padStart(6, '0')),
      searchText: normalizeText(
        `${title} ${otherTitles} ${year} ${creators} ${getGenreSearchText(genres)} ${tags} ${kindName} ${note}`,
      ),
    };
    textKeysCache.set(entry, keys);
  }
  return keys;
}
