import { normalizeId } from '../files/table.ts';
import type { IdScheme } from './export-schema.ts';

/** Strips leading zeros, because spreadsheets drop them. */
function parseIntegerId(cell: string): string | undefined {
  return /^0*([1-9]\d{0,11})$/.exec(normalizeId(cell))?.[1];
}

function parseImdbId(cell: string): string | undefined {
  const digits = parseIntegerId(/(?:^|\/)tt(\d+)(?:$|[/?])/i.exec(cell)?.[1] ?? cell);
  return digits && `tt${digits.padStart(7, '0')}`;
}

function computeIsbn13CheckDigit(first12: string): number {
  const sum = [...first12].reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 3 : 1), 0);
  return (10 - (sum % 10)) % 10;
}

/** Returns undefined for an ASIN, an invalid check digit, or a number that a spreadsheet has rounded to `9.78E+12`. */
export function parseIsbn13(cell: string): string | undefined {
  const normalized = normalizeId(cell)
    .replace(/[="[\]\s-]/g, '')
    .toUpperCase();
  if (/^97[89]\d{10}$/.test(normalized)) {
    return computeIsbn13CheckDigit(normalized.slice(0, 12)) === Number(normalized[12]) ? normalized : undefined;
  }
  if (!/^\d{7,9}[\dX]$/.test(normalized)) return undefined;
  const isbn10 = normalized.padStart(10, '0');
  const sum = [...isbn10].reduce(
    (total, digit, index) => total + (digit === 'X' ? 10 : Number(digit)) * (10 - index),
    0,
  );
  const first12 = `978${isbn10.slice(0, 9)}`;
  return sum % 11 === 0 ? `${first12}${computeIsbn13CheckDigit(first12)}` : undefined;
}

/** Each parser returns undefined if `cell` is not a valid id of its scheme. */
export const ID_PARSERS: Record<IdScheme, (cell: string) => string | undefined> = {
  imdb: parseImdbId,
  tmdb: parseIntegerId,
  movielens: parseIntegerId,
  goodreads: parseIntegerId,
  simkl: parseIntegerId,
  myanimelist: parseIntegerId,
  myanimelistManga: parseIntegerId,
  hardcover: parseIntegerId,
  librarything: parseIntegerId,
  isbn: parseIsbn13,
  letterboxd: (cell) => /(?:boxd\.it|letterboxd\.com\/film)\/([\w-]{1,200})\/?$/i.exec(cell)?.[1],
};
