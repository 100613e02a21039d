import type { AttributeRole, NumberAttribute } from '../../../domain/items.ts';
import type { Column } from './columns.ts';

// Patterns that infer a column's semantics. They are matched against `normalizedName`.

const ROLE_PATTERNS: [AttributeRole, RegExp][] = [
  ['year', /^((release|publication|start) ?)?year$/],
  ['genre', /^genres?$/],
  ['creator', /^(director|author|artist|creator)s?$/],
  ['cast', /^(cast|actors)$/],
  ['tag', /^(tags|keywords)$/],
  ['series', /^series$/],
  ['seriesNumber', /^series ?(number|index|position)$/],
  ['votes', /^((num(ber)?( of)? ?)(votes|ratings|reviews)|votes|(vote|rating|review)s? ?count)$/],
];

const LESS_IS_BETTER = /\b(price|cost|rent|fees?|weight|distance|mileage|odometer|noise|latency|emissions)\b/;
const MORE_IS_BETTER =
  /\b(ram|memory|storage|capacity|battery|(bed|bath)?rooms?\d?|beds|baths|area|land ?size|parking|warranty|rating|stars|discount)\b/;

export const ID_NAME =
  /(^| )(id|sku|asin|uuid|isbn(13)?|tconst)$|^(code|key|ref|reference|(item|movie|book|product)id)$/;
/** Numeric identifiers, as opposed to quantities. */
export const CODE_NAME = /\b(post ?code|postal|zip( ?code)?|(tele)?phone|code|ean|upc|barcode)\b/;
export const DURATION_NAME = /\b(duration|runtime|playtime|time)\b/;
export const LATITUDE_NAME = /(^| )lat(t?itude)?$/;
export const LONGITUDE_NAME = /(^| )(lon|lng|long(t?itude)?)$/;
export const BRAND_NAME = /^(brand|company|make|maker|manufacturer)$/;
/** These patterns are matched against a column's `key`. */
export const EXTERNAL_ID_NAMES = [
  ['imdb', /^(imdb(title)?id|t?const)$/],
  ['isbn', /^isbn(1[03])?$/],
] as const;
/** In descending order of likelihood. */
export const TITLE_NAMES = [
  /^title$/,
  /^name$/,
  /(^| )title$/,
  /^(product|item|model|movie|film|book|game)( ?name)?$/,
  /^(street )?address$/,
];

export function inferRole({ normalizedName }: Column): AttributeRole | undefined {
  return ROLE_PATTERNS.find(([, pattern]) => pattern.test(normalizedName))?.[0];
}

export function inferPreferredDirection({ normalizedName }: Column): NumberAttribute['better'] {
  const [isLessBetter, isMoreBetter] = [LESS_IS_BETTER.test(normalizedName), MORE_IS_BETTER.test(normalizedName)];
  return isLessBetter === isMoreBetter ? undefined : isLessBetter ? 'less' : 'more';
}
