import type { CatalogInfo } from '../../../domain/catalog.ts';
import { getCatalogVocabulary } from '../../../domain/kinds.ts';
import { formatCount } from '../../services/format.ts';

const PERSON_NOUNS = { item: 'person', items: 'people' };

export function formatFileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)}\u00a0kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)}\u00a0MB`;
}

/** Rounds up coarsely, because `seconds` is an estimate. */
export function formatRemainingTime(seconds: number): string {
  if (seconds <= 5) return 'A few seconds left';
  if (seconds <= 50) return `About ${Math.ceil(seconds / 10) * 10} seconds left`;
  return `About ${formatCount(Math.ceil(seconds / 60), 'minute')} left`;
}

/** January 1 stands for a release year, whose month is unknown. */
function formatDataUntil(dataUntil: string): string {
  const month = dataUntil.endsWith('-01-01') ? undefined : 'long';
  return new Date(dataUntil).toLocaleDateString('en', { month, year: 'numeric', timeZone: 'UTC' });
}

export function formatCatalogContents(info: CatalogInfo): string {
  const { itemCount, ratingCount, raterCount: userCount, dataUntil } = info;
  const ratings =
    ratingCount > 0 ? `${formatCount(ratingCount, 'rating')} by ${formatCount(userCount, PERSON_NOUNS)}` : 'no ratings';
  const period = dataUntil ? [`up to ${formatDataUntil(dataUntil)}`] : [];
  return [formatCount(itemCount, getCatalogVocabulary(info)), ratings, ...period].join(' · ');
}
