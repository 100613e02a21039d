import type { CellGetter, ExportSchema, RowClassification } from '../export-schema.ts';
import { parseStatus } from '../statuses.ts';

/** Shelf names are user-defined. One that is not a known status, such as "owned", maps to `saved`. */
function classifyShelf(shelf: string): RowClassification {
  return { unratedState: parseStatus(shelf) ?? 'saved' };
}

export const GOODREADS: ExportSchema = {
  service: 'Goodreads',
  requiredColumns: ['Book Id', 'Exclusive Shelf|My Rating'],
  kind: 'book',
  title: ['Title'],
  year: ['Original Publication Year', 'Year Published'],
  ids: { goodreads: ['Book Id'], isbn: ['ISBN13', 'ISBN'] },
  creators: ['Author'],
  date: ['Date Read', 'Date Added'],
  viewingDates: ['Date Read'],
  reviews: ['My Review', 'Private Notes'],
  scales: [{ column: 'My Rating', min: 1, max: 5, unratedValues: [0] }],
  unratedState: 'saved',
  createClassifier: () => (getCell) => classifyShelf(getCell('Exclusive Shelf')),
};

export const STORYGRAPH: ExportSchema = {
  service: 'StoryGraph',
  requiredColumns: ['ISBN/UID', 'Read Status'],
  kind: 'book',
  title: ['Title'],
  ids: { isbn: ['ISBN/UID'] },
  creators: ['Authors'],
  date: ['Last Date Read', 'Date Added'],
  viewingDates: ['Dates Read', 'Last Date Read'],
  reviews: ['Review'],
  scales: [{ column: 'Star Rating', min: 0, max: 5 }],
  unratedState: 'saved',
  createClassifier: () => (getCell) => classifyShelf(getCell('Read Status')),
};

/** `Publish Date` is not read, because it is that of the edition. */
export const HARDCOVER: ExportSchema = {
  service: 'Hardcover',
  requiredColumns: ['Hardcover Book ID', 'Title'],
  kind: 'book',
  title: ['Title'],
  ids: { hardcover: ['Hardcover Book ID'], isbn: ['ISBN 13', 'ISBN 10'] },
  creators: ['Author'],
  date: ['Date Finished', 'Date Added'],
  viewingDates: ['Date Finished'],
  reviews: ['Review', 'Private Notes'],
  scales: [{ column: 'Rating', min: 0.5, max: 5, unratedValues: [0] }],
  unratedState: 'saved',
  createClassifier: () => (getCell) => classifyShelf(getCell('Status')),
};

/** A book may be on a user-defined shelf or on none, and older exports have no `shelf` column. */
function classifyBookWyrmRow(getCell: CellGetter): RowClassification {
  if (getCell('finish_date')) return { unratedState: 'seen' };
  return { unratedState: parseStatus(getCell('shelf')) ?? (getCell('stopped_date') ? 'dismissed' : undefined) };
}

export const BOOKWYRM: ExportSchema = {
  service: 'BookWyrm',
  requiredColumns: ['title', 'author_text', 'remote_id|review_cw|shelf'],
  kind: 'book',
  title: ['title'],
  ids: { goodreads: ['goodreads_key'], isbn: ['isbn_13', 'isbn_10'] },
  creators: ['author_text'],
  date: ['finish_date', 'stopped_date', 'review_published', 'shelf_date'],
  viewingDates: ['finish_date'],
  reviews: ['review_content'],
  scales: [{ column: 'rating', min: 0.5, max: 5, unratedValues: [0] }],
  unratedState: 'saved',
  createClassifier: () => classifyBookWyrmRow,
};

/** A book that is only in "Your library" has no state, so the `unrated` option applies. */
function classifyLibraryThingRow(getCell: CellGetter): RowClassification {
  if (getCell('Date Read')) return { unratedState: 'seen' };
  const states = getCell('Collections').split(/[,|]/).map(parseStatus);
  return { unratedState: (['dismissed', 'seen', 'saved'] as const).find((state) => states.includes(state)) };
}

/** `Date` is not read, because it is the year of the edition. */
export const LIBRARYTHING: ExportSchema = {
  service: 'LibraryThing',
  requiredColumns: ['Book Id', 'Title', 'Primary Author'],
  kind: 'book',
  title: ['Title'],
  ids: { librarything: ['Work id'], isbn: ['ISBN'] },
  creators: ['Primary Author'],
  creatorNameOrder: 'surname-first',
  date: ['Date Read', 'Entry Date'],
  viewingDates: ['Date Read'],
  reviews: ['Review', 'Comment', 'Private Comment'],
  scales: [{ column: 'Rating', min: 0.5, max: 5, unratedValues: [0] }],
  createClassifier: () => classifyLibraryThingRow,
};
