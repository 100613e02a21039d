import { getCatalogKinds, type Catalog, type CatalogDescription, type Vocabulary } from './catalog.ts';
import { getItemKind } from './items.ts';

type CatalogKinds = Pick<CatalogDescription, 'kind' | 'kinds' | 'vocabulary'>;

export const KIND_VOCABULARIES = {
  film: { item: 'film', items: 'films', seen: 'seen' },
  series: { item: 'series', items: 'series', seen: 'seen' },
  book: { item: 'book', items: 'books', seen: 'read' },
} satisfies Record<string, Vocabulary>;

/** In display order. */
export const BUILT_IN_KINDS: readonly string[] = Object.keys(KIND_VOCABULARIES);

export const GENERIC_VOCABULARY: Vocabulary = { item: 'title', items: 'titles', seen: 'seen' };

/** Returns `kind` if the catalog has it, and otherwise the catalog's default kind. */
export function resolveKind(info: Pick<CatalogKinds, 'kind' | 'kinds'>, kind?: string): string {
  return getCatalogKinds(info).find((catalogKind) => catalogKind === kind) ?? info.kind;
}

export function isBuiltInKind(kind: string): kind is keyof typeof KIND_VOCABULARIES {
  return Object.hasOwn(KIND_VOCABULARIES, kind);
}

export function isScreenKind(kind: string): boolean {
  return kind === 'film' || kind === 'series';
}

/** `kind` need not be one of the catalog's kinds. */
export function getKindVocabulary(info: CatalogKinds | undefined, kind: string): Vocabulary {
  if (kind === info?.kind) return info.vocabulary;
  return isBuiltInKind(kind) ? KIND_VOCABULARIES[kind] : GENERIC_VOCABULARY;
}

export function getItemVocabulary(catalog: Pick<Catalog, 'info' | 'items'>, item: number): Vocabulary {
  return getKindVocabulary(catalog.info, getItemKind(catalog, item));
}

/** Returns the terms that cover all of the catalog's kinds. */
export function getCatalogVocabulary(info: CatalogKinds): Vocabulary {
  const kinds = getCatalogKinds(info);
  if (kinds.length === 1) return info.vocabulary;
  const participles = new Set(kinds.map((kind) => getKindVocabulary(info, kind).seen));
  return { ...GENERIC_VOCABULARY, seen: [...participles].join(' or ') };
}
