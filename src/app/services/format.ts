import type { Vocabulary } from '../../domain/catalog.ts';
import { GENERIC_VOCABULARY, getCatalogVocabulary, getKindVocabulary, isBuiltInKind } from '../../domain/kinds.ts';
import type { RecommendedItem } from '../../domain/recommendation.ts';
import { capitalizeFirst } from '../../util/text.ts';
import { engine } from './engine.svelte.ts';

/** The strongest reason, phrased as a standalone caption. */
export function formatTopReason({ reasons: [topReason] }: RecommendedItem): string {
  return topReason?.text.replace(/^You/, 'Because you') ?? '';
}

export { capitalizeFirst };

/** "1 film", "9,066 films". `noun` is a catalog's vocabulary, or a noun whose plural adds an s. */
export function formatCount(count: number, noun: string | Pick<Vocabulary, 'item' | 'items'>): string {
  const [singular, plural] = typeof noun === 'string' ? [noun, `${noun}s`] : [noun.item, noun.items];
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}

export function formatRating(rating: number): string {
  return formatCount(Math.round(rating * 10) / 10, 'star');
}

/** The terms that cover all kinds of the open catalog, or `GENERIC_VOCABULARY` until it opens. Reactive. */
export function getVocabulary(): Vocabulary {
  return engine.info ? getCatalogVocabulary(engine.info) : GENERIC_VOCABULARY;
}

/** Reactive. */
export function getVocabularyByKind(kind: string): Vocabulary {
  return getKindVocabulary(engine.info, kind);
}

/** "Film", "Series" or "Book". Undefined if the open catalog has only that kind, or for a custom table's kind. */
export function formatKindLabel(kind: string): string | undefined {
  const isAmbiguous = engine.kinds.some((catalogKind) => catalogKind !== kind);
  return isAmbiguous && isBuiltInKind(kind) ? capitalizeFirst(getVocabularyByKind(kind).item) : undefined;
}

const listFormat = new Intl.ListFormat('en-GB');

/** "films, series and books" */
export function formatList(texts: string[]): string {
  return listFormat.format(texts);
}

const alternativesFormat = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** `firstVerb` and the past participles of `kinds`: "rated, seen or read". */
export function formatSeenAlternatives(firstVerb: string, kinds: string[]): string {
  return alternativesFormat.format(new Set([firstVerb, ...kinds.map((kind) => getVocabularyByKind(kind).seen)]));
}

export function formatPercent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

export function formatDateTime(time: number | string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
