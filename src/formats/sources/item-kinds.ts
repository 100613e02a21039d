import type { CatalogDescription } from '../../domain/catalog.ts';
import { KIND_VOCABULARIES } from '../../domain/kinds.ts';

type ItemKindDescription = Pick<CatalogDescription, 'kind' | 'vocabulary' | 'aspects'>;

export const FILMS: ItemKindDescription = {
  kind: 'film',
  vocabulary: KIND_VOCABULARIES.film,
  aspects: ['story', 'acting', 'visuals'],
};

export const BOOKS: ItemKindDescription = {
  kind: 'book',
  vocabulary: KIND_VOCABULARIES.book,
  aspects: ['plot', 'characters', 'writing'],
};

export function formatImdbId(idNumber: number): string {
  return `tt${String(idNumber).padStart(7, '0')}`;
}
