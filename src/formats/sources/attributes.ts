import { encodeLabels, type LabelAttribute, type NumberAttribute } from '../../domain/items.ts';

type AttributeHeader<T> = Omit<T, 'type' | 'values' | 'labels' | 'indptr' | 'codes'>;

/** Returns an array of zero or one attribute: an attribute with no value for any item is omitted. */
export function createNumberAttribute(
  header: AttributeHeader<NumberAttribute>,
  values: ArrayLike<number>,
): NumberAttribute[] {
  const encoded = Float64Array.from(values);
  return encoded.every(Number.isNaN) ? [] : [{ ...header, type: 'number', values: encoded }];
}

export function createLabelAttribute(
  header: AttributeHeader<LabelAttribute>,
  labelsByItem: readonly (readonly string[])[],
  type: LabelAttribute['type'] = 'set',
): LabelAttribute[] {
  const encoded = encodeLabels(labelsByItem);
  return encoded.labels.length === 0 ? [] : [{ ...header, type, ...encoded }];
}

export const YEAR = { name: 'year', label: 'Year', role: 'year' } as const;
export const GENRES = { name: 'genres', label: 'Genres', role: 'genre' } as const;
export const KIND = { name: 'kind', label: 'Kind', role: 'kind' } as const;
export const TAGS = { name: 'tags', label: 'Tags', role: 'tag' } as const;

/** Formats a column name for display: `YearBuilt` and `year_built` give `Year built`. */
export function formatColumnLabel(name: string): string {
  const spacedName = name
    .replace(/(?<=\p{Ll}{2})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/[_\s]+/g, ' ')
    .trim();
  return spacedName.charAt(0).toUpperCase() + spacedName.slice(1);
}
