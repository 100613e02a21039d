import type { Attribution } from '../../../domain/catalog.ts';
import { InputError } from '../../../util/errors.ts';
import { getFileName } from '../../files/input-file.ts';
import { createLabelAttribute, createNumberAttribute, GENRES, TAGS, YEAR } from '../attributes.ts';
import { BOOKS } from '../item-kinds.ts';
import { FIVE_STAR_SCALE, readRatings } from '../ratings/read-ratings.ts';
import type { DetectedSource, SourceReadResult } from '../source-result.ts';
import { hasColumns, indexIds, selectShallowest, type TableFile } from '../table-file.ts';
import { readBooks, type Book } from './book-list.ts';
import { readShelves } from './shelves.ts';

const CREDIT: Attribution = {
  source: 'goodbooks-10k',
  credit: 'Zygmunt Zając, "Goodbooks-10k: a new dataset for book recommendations", 2017.',
  terms: 'CC BY-SA 4.0: it may be passed on, changed or not, with this credit and under the same licence.',
  mayHost: true,
};

interface GoodbooksTables {
  bookList: TableFile;
  ratings?: TableFile;
  shelfNames?: TableFile;
  shelfCounts?: TableFile;
}

async function readGoodbooks({
  bookList,
  ratings: ratingsTable,
  shelfNames,
  shelfCounts,
}: GoodbooksTables): Promise<SourceReadResult> {
  const books = await readBooks(bookList);
  const getColumn = <Key extends keyof Book>(key: Key): Book[Key][] => books.map((book) => book[key]);
  const shelves =
    shelfNames &&
    shelfCounts &&
    (await readShelves(shelfNames, shelfCounts, indexIds(getColumn('goodreadsId')), books.length));
  const { ratings, notes } = await readRatings(ratingsTable, indexIds(getColumn('id')), { scale: FIVE_STAR_SCALE });
  if (!shelves) notes.push('These books have no genres, which take both tags.csv and book_tags.csv.');
  return {
    description: { name: 'Goodbooks 10k', ...BOOKS, credits: [CREDIT] },
    items: {
      ids: getColumn('id'),
      titles: getColumn('title'),
      otherTitles: getColumn('otherTitles'),
      outsideIds: { goodreads: getColumn('goodreadsId'), isbn: getColumn('isbn') },
      attributes: [
        ...createNumberAttribute(YEAR, getColumn('year')),
        ...createLabelAttribute({ name: 'authors', label: 'Authors', role: 'creator' }, getColumn('authors')),
        ...createLabelAttribute(GENRES, shelves?.genres ?? []),
        ...createLabelAttribute(TAGS, shelves?.tags ?? []),
        ...createLabelAttribute({ name: 'series', label: 'Series', role: 'series' }, getColumn('series'), 'category'),
        ...createNumberAttribute(
          { name: 'seriesNumber', label: 'Number in series', role: 'seriesNumber' },
          getColumn('seriesNumber'),
        ),
        ...createNumberAttribute(
          { name: 'goodreadsRating', label: 'Goodreads rating', better: 'more' },
          getColumn('rating'),
        ),
        ...createNumberAttribute({ name: 'votes', label: 'Goodreads ratings', role: 'votes' }, getColumn('votes')),
      ],
    },
    ratings,
    groupings: [],
    notes,
  };
}

export function findGoodbooks(tableFiles: TableFile[]): DetectedSource | undefined {
  const findTable = (...columns: string[]): TableFile | undefined =>
    selectShallowest(tableFiles.filter((tableFile) => hasColumns(tableFile, ...columns)));
  const [bookList, shelfCounts] = [
    findTable('book_id', 'best_book_id', 'work_id'),
    findTable('goodreads_book_id', 'tag_id'),
  ];
  if (!bookList && shelfCounts)
    throw new InputError(`books.csv is missing: it names the books in ${shelfCounts.path}.`);
  if (!bookList) return undefined;
  const ratings =
    findTable('user_id', 'book_id', 'rating') ??
    selectShallowest(tableFiles.filter((tableFile) => getFileName(tableFile) === 'ratings.csv'));
  if (!ratings && tableFiles.length > 1) {
    throw new InputError(
      `ratings.csv is missing. To build a catalog with no ratings, give ${bookList.path} on its own.`,
    );
  }
  const tables = { bookList, ratings, shelfNames: findTable('tag_id', 'tag_name'), shelfCounts };
  return { files: Object.values(tables).map((tableFile) => tableFile?.file), read: () => readGoodbooks(tables) };
}
