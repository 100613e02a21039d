import type { Entry } from '../../../domain/profile.ts';
import type { EntryAttributes } from '../../../engine/queries/library.ts';
import { normalizeText } from '../../../util/text.ts';
import { getCanonicalGenre, getGenreSearchText, getTextKeys } from './entry-search.ts';

export const FACET_NAMES = ['kind', 'genre', 'decade', 'stars', 'tag'] as const;

export type FacetName = (typeof FACET_NAMES)[number];

/** The selected value of each facet. An empty or undefined value matches every entry. */
export type FacetSelection = Partial<Record<FacetName, string>>;

const NO_ATTRIBUTES: EntryAttributes = { entryIds: [], genreSetIndices: [], genreSets: [], years: [] };

/** Filters entries by their own metadata and that of their catalog items: most exports have no genres. */
export class EntryFacets {
  readonly #attributes: EntryAttributes;
  readonly #indexByEntryId = new Map<string, number>();
  readonly #genreSets: { genres: string[]; searchText: string }[];

  constructor(attributes = NO_ATTRIBUTES) {
    this.#attributes = attributes;
    attributes.entryIds.forEach((id, index) => this.#indexByEntryId.set(id, index));
    this.#genreSets = attributes.genreSets.map((genres) => ({
      genres: genres.map(getCanonicalGenre),
      searchText: getGenreSearchText(genres),
    }));
  }

  /** Returns the distinct values of `facet` in `entries`, in no specific order. */
  listValues(entries: readonly Entry[], facet: FacetName): string[] {
    const values = new Set<string>();
    for (const entry of entries) for (const value of this.#getValues(entry, facet)) values.add(value);
    return [...new Map(Array.from(values, (value) => [normalizeText(value), value])).values()];
  }

  /** Returns the `entries` that have every value of `selection`, and contain every word of `search`. */
  filterEntries(entries: readonly Entry[], selection: FacetSelection, search: string): readonly Entry[] {
    let matches = entries;
    for (const facet of FACET_NAMES) {
      const selectedValue = normalizeText(selection[facet] ?? '');
      if (!selectedValue) continue;
      matches = matches.filter((entry) =>
        this.#getValues(entry, facet).some((value) => normalizeText(value) === selectedValue),
      );
    }
    for (const token of normalizeText(search).split(/\s+/).filter(Boolean)) {
      matches = matches.filter(
        (entry) =>
          getTextKeys(entry).searchText.includes(token) || this.#getGenreSet(entry)?.searchText.includes(token),
      );
    }
    return matches;
  }

  #getGenreSet({ id }: Entry): { genres: string[]; searchText: string } | undefined {
    const index = this.#indexByEntryId.get(id);
    return index === undefined ? undefined : this.#genreSets[this.#attributes.genreSetIndices[index]];
  }

  #getValues(entry: Entry, facet: FacetName): readonly string[] {
    const work = typeof entry.correction === 'object' ? entry.correction : entry.work;
    switch (facet) {
      case 'kind':
        return [work.kind];
      case 'genre': {
        const catalogGenres = this.#getGenreSet(entry)?.genres ?? [];
        return work.genres ? [...catalogGenres, ...work.genres.map(getCanonicalGenre)] : catalogGenres;
      }
      case 'decade': {
        const year = work.year ?? this.#attributes.years[this.#indexByEntryId.get(entry.id) ?? -1];
        return Number.isFinite(year) ? [String(10 * Math.floor(year / 10))] : [];
      }
      case 'stars':
        return entry.rating === undefined ? [] : [String(Math.round(2 * entry.rating) / 2)];
      case 'tag':
        return entry.tags ?? [];
    }
  }
}
