import { capitalizeFirst, formatRating, getVocabularyByKind } from '../../services/format.ts';
import { isBuiltInKind } from '../../../domain/kinds.ts';
import type { FacetName } from './entry-facets.ts';

export function formatFacetValue(facet: FacetName, value: string): string {
  if (facet === 'kind') return capitalizeFirst(isBuiltInKind(value) ? getVocabularyByKind(value).items : value);
  if (facet === 'decade') return value.startsWith('-') ? `${value.slice(1)} BC` : `${value}s`;
  return facet === 'stars' ? formatRating(Number(value)) : value;
}
