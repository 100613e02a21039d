import { InputError } from '../../../util/errors.ts';
import { getTitleKey } from '../../../util/text.ts';
import { parseIsbn13 } from '../../exports/ids.ts';
import { forEachRow } from '../../files/row-stream.ts';
import { findColumn, normalizeId, parseDecimal, requireColumn } from '../../files/table.ts';
import { checkItemLimit } from '../limits.ts';
import { hasColumns, type TableFile } from '../table-file.ts';

export interface Book {
  id: string;
  goodreadsId: string;
  isbn: string;
  title: string;
  otherTitles: string[];
  authors: string[];
  series: string[];
  seriesNumber: number;
  year: number;
  rating: number;
  votes: number;
}

/**
 * For "Night Watch (Discworld, #29; City Watch, #6)", selects the last series, which is the narrowest and defines the
 * reading order.
 */
function splitSeries(rawTitle: string): Pick<Book, 'title' | 'series' | 'seriesNumber'> {
  const [, title, suffix] = /^(.+?) ?\(((?:[^()]|\([^()]*\))*)\)$/.exec(rawTitle) ?? [];
  const [, series, number] =
    suffix
      ?.split(';')
      .map((part) => /^(.+?),? ?# ?(\d+(?:\.\d+)?)/.exec(part.trim()))
      .findLast(Boolean) ?? [];
  if (series) return { title, series: [series], seriesNumber: Number(number) };
  // Comics often have no series suffix, and have the volume number in the title.
  const [, name, volume] = /^(.+?)[,:]? Vol(?:\.|ume) ?(\d+)/.exec(rawTitle) ?? [];
  return { title: rawTitle, series: name ? [name] : [], seriesNumber: Number(volume) };
}

/**
 * `9.78043902348e+12` has lost only its last digit, which is recovered if exactly one candidate has a valid check
 * digit.
 */
function recoverRoundedIsbn(cell: string): string | undefined {
  if (!/^9[.,]\d{11}e\+12$/i.test(cell)) return undefined;
  const rounded = parseDecimal(cell);
  const validIsbns = Array.from({ length: 11 }, (_, index) => parseIsbn13(String(rounded + index - 5))).filter(Boolean);
  return validIsbns.length === 1 ? validIsbns[0] : undefined;
}

export async function readBooks(tableFile: TableFile): Promise<Book[]> {
  // The data set's first release names its own ids "id", and the Goodreads ids "book_id".
  const idColumns = hasColumns(tableFile, 'goodreads_book_id') ? ['book_id', 'goodreads_book_id'] : ['id', 'book_id'];
  const requiredColumns = [...idColumns, 'title', 'authors'];
  const optionalColumns = [
    'original_title',
    'isbn',
    'isbn13',
    'original_publication_year',
    'average_rating',
    'ratings_count',
  ];
  const columns = [
    ...requiredColumns.map((name) => requireColumn(tableFile, name)),
    ...optionalColumns.map((name) => findColumn(tableFile, name)),
  ];
  const books = new Map<string, Book>();
  await forEachRow(tableFile.file, tableFile, ({ cells }) => {
    const [id, goodreadsId, rawTitle, authors, originalTitle, isbn10Cell, isbn13Cell, year, rating, votes] =
      columns.map((column) => (cells[column] ?? '').slice(0, 1000).normalize().replace(/\s+/g, ' '));
    if (!id || !(rawTitle || originalTitle) || books.has(normalizeId(id))) return;
    checkItemLimit(books.size, tableFile.path);
    const titleAndSeries = splitSeries(rawTitle || originalTitle);
    books.set(normalizeId(id), {
      ...titleAndSeries,
      id: normalizeId(id),
      goodreadsId: normalizeId(goodreadsId),
      isbn:
        parseIsbn13(isbn13Cell) ??
        (isbn10Cell ? parseIsbn13(normalizeId(isbn10Cell).padStart(10, '0')) : undefined) ??
        recoverRoundedIsbn(isbn13Cell) ??
        '',
      otherTitles:
        originalTitle && getTitleKey(originalTitle) !== getTitleKey(titleAndSeries.title) ? [originalTitle] : [],
      authors: authors.split(/, ?(?! ?(?:Jr|Sr|III)\b)/).filter(Boolean),
      year: parseDecimal(year),
      rating: parseDecimal(rating),
      votes: parseDecimal(normalizeId(votes)),
    });
  });
  if (books.size === 0) throw new InputError(`${tableFile.path} has no books in it.`);
  return [...books.values()];
}
