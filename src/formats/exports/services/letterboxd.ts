import { CUSTOM_TABLE_SERVICE, type ExportSchema } from '../export-schema.ts';

const BASE_SCHEMA = { service: 'Letterboxd', kind: 'film', title: ['Name'], year: ['Year'], date: ['Date'] };
const REQUIRED_COLUMNS = ['Name', 'Year', 'Letterboxd URI'];
const SCHEMA_WITH_ID = { ...BASE_SCHEMA, requiredColumns: REQUIRED_COLUMNS, ids: { letterboxd: ['Letterboxd URI'] } };
const RATING_COLUMN = { column: 'Rating', min: 0.5, max: 5 };

const IMPORT_FORMAT = {
  service: 'Letterboxd import format',
  title: ['Title', 'Name'],
  year: ['Year'],
  ids: { imdb: ['imdbID'], tmdb: ['tmdbID'], letterboxd: ['LetterboxdURI'] },
  creators: ['Directors'],
  date: ['WatchedDate'],
  viewingDates: ['WatchedDate'],
  reviews: ['Review'],
  scales: [
    { column: 'Rating10', min: 1, max: 10, unratedValues: [0] },
    { ...RATING_COLUMN, unratedValues: [0] },
  ],
} satisfies Partial<ExportSchema>;

export const LETTERBOXD: ExportSchema[] = [
  // A diary row's URI identifies the diary entry, not the film.
  {
    ...BASE_SCHEMA,
    requiredColumns: [...REQUIRED_COLUMNS, 'Watched Date|Rewatch'],
    date: ['Watched Date', 'Date'],
    viewingDates: ['Watched Date'],
    reviews: ['Review'],
    scales: [RATING_COLUMN],
    unratedState: 'seen',
    hasHistoricalRatings: true,
  },
  {
    ...SCHEMA_WITH_ID,
    requiredColumns: [...REQUIRED_COLUMNS, 'Rating'],
    scales: [RATING_COLUMN],
    unratedState: 'seen',
  },
  // These three files have the same columns.
  { ...SCHEMA_WITH_ID, path: /watchlist[^/]*$/, unratedState: 'saved' },
  { ...SCHEMA_WITH_ID, path: /watched[^/]*$/, unratedState: 'seen' },
  { ...SCHEMA_WITH_ID, path: /like[sd]|(^|\/)films( ?\(\d+\))?\.csv$/, unratedState: 'seen', liked: true },
  SCHEMA_WITH_ID,
  {
    ...BASE_SCHEMA,
    requiredColumns: ['Position', 'Name', 'Year', 'URL'],
    ids: { letterboxd: ['URL'] },
    unratedState: 'saved',
    isCustomList: true,
  },
];

const GENERIC_COLUMNS = ['Title', 'Year', 'Rating'];
const FILM_COLUMNS = ['imdbID', 'tmdbID', 'LetterboxdURI', 'Directors', 'WatchedDate', 'Rewatch', 'Tags', 'Review'];

/** Other services' files share some of these columns, so these schemas are tried last. */
export const LETTERBOXD_IMPORT_FORMAT: ExportSchema[] = [
  { kind: 'film', requiredColumns: ['imdbID|tmdbID|LetterboxdURI|Title', 'Rating10'] },
  { kind: 'film', requiredColumns: ['imdbID|tmdbID', 'Rating', 'Title', 'WatchedDate'] },
  { service: CUSTOM_TABLE_SERVICE, requiredColumns: ['Title', 'Year|Rating'], allowedColumns: GENERIC_COLUMNS },
  {
    kind: 'film',
    requiredColumns: ['imdbID|tmdbID|LetterboxdURI|Title', 'imdbID|tmdbID|Year|Rating|WatchedDate'],
    allowedColumns: [...GENERIC_COLUMNS, ...FILM_COLUMNS],
  },
].flatMap((variant): ExportSchema[] => [
  { ...IMPORT_FORMAT, ...variant, path: /watchlist[^/]*$/, unratedState: 'saved' },
  { ...IMPORT_FORMAT, ...variant },
]);
