import { createItemCard, type ItemCard } from '../../domain/items.ts';
import { TitleSearch } from '../../matching/title-search.ts';
import { memoizeOnce } from '../../util/memoize.ts';
import type { Session } from '../session.ts';

export interface TitleSearchResult {
  items: ItemCard[];
  /** False while only the more popular titles are indexed. */
  isComplete: boolean;
}

/** Queries for title search. */
export function createTitleSearchQueries({ catalog, recommender }: Session) {
  const getTitleSearch = memoizeOnce(() => new TitleSearch(catalog.items, recommender.itemStats.popularity));
  return {
    /** Indexes the next batch of titles. Returns true when all titles are indexed. */
    indexNextBatch: (): boolean => getTitleSearch().indexNextBatch(),
    search(text: string, topN: number): TitleSearchResult {
      return {
        isComplete: getTitleSearch().isComplete,
        items: getTitleSearch()
          .search(text, topN)
          .map((item) => createItemCard(catalog, item)),
      };
    },
  };
}
