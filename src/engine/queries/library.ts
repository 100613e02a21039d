import { findLabelAttributeByRole, findNumberAttributeByRole, getLabels } from '../../domain/items.ts';
import type { Session } from '../session.ts';

/** The catalog's genres and years for the matched entries. Columnar, because 20,000 objects are slow to deserialize. */
export interface EntryAttributes {
  entryIds: string[];
  /** Indices into `genreSets`, parallel to `entryIds`. */
  genreSetIndices: number[];
  genreSets: string[][];
  /** Parallel to `entryIds`. NaN if unknown. */
  years: number[];
}

/** Queries for the library screen. */
export function createLibraryQueries(session: Session) {
  return {
    getEntryAttributes(): EntryAttributes {
      const genreAttribute = findLabelAttributeByRole(session.catalog.items, 'genre');
      const yearAttribute = findNumberAttributeByRole(session.catalog.items, 'year');
      const result: EntryAttributes = { entryIds: [], genreSetIndices: [], genreSets: [], years: [] };
      const genreSetIndexByKey = new Map<string, number>();
      for (const { feedback, item } of session.resolvedEntries) {
        if (item === undefined) continue;
        const genres = genreAttribute ? getLabels(genreAttribute, item) : [];
        const key = genres.join('\n');
        const genreSetIndex = genreSetIndexByKey.get(key) ?? result.genreSets.push(genres) - 1;
        genreSetIndexByKey.set(key, genreSetIndex);
        result.entryIds.push(feedback.id);
        result.genreSetIndices.push(genreSetIndex);
        result.years.push(yearAttribute?.values[item] ?? NaN);
      }
      return result;
    },
  };
}
