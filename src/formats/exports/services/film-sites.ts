import { EPISODE, type ExportSchema, type RowClassification } from '../export-schema.ts';
import { parseStatus } from '../statuses.ts';

function classifyTmdbType(type: string): RowClassification {
  if (/episode/i.test(type)) return EPISODE;
  return /tv/i.test(type) ? { kind: 'series' } : {};
}

const TMDB_BASE_SCHEMA = {
  service: 'TMDB',
  requiredColumns: ['TMDb ID', 'Your Rating'],
  kind: 'film',
  title: ['Name'],
  year: ['Release Date'],
  ids: { imdb: ['IMDb ID'], tmdb: ['TMDb ID'] },
  date: ['Date Rated'],
  // The "Rating" column is the site-wide mean, not the user's rating.
  scales: [{ column: 'Your Rating', min: 0.5, max: 10, unratedValues: [0] }],
  createClassifier: () => (getCell) => classifyTmdbType(getCell('Type')),
} satisfies ExportSchema;

export const TMDB: ExportSchema[] = [
  { ...TMDB_BASE_SCHEMA, path: /favou?rite[^/]*$/, unratedState: 'seen', liked: true },
  { ...TMDB_BASE_SCHEMA, unratedState: 'saved' },
];

export const MOVIELENS: ExportSchema = {
  service: 'MovieLens',
  requiredColumns: ['movie_id', 'imdb_id', 'tmdb_id', 'title|rating'],
  kind: 'film',
  title: ['title'],
  yearInTitle: true,
  ids: { imdb: ['imdb_id'], tmdb: ['tmdb_id'], movielens: ['movie_id'] },
  scales: [{ column: 'rating', min: 0.5, max: 5, unratedValues: [-1] }],
  // The wish list has no rating column, and a hidden film has the rating -1.
  unratedState: 'saved',
  createClassifier: () => (getCell) => (getCell('rating').startsWith('-1') ? { unratedState: 'dismissed' } : {}),
};

export const CRITICKER: ExportSchema = {
  service: 'Criticker',
  requiredColumns: ['Score', 'Film Name'],
  kind: 'film',
  title: ['Film Name'],
  year: ['Year'],
  ids: { imdb: ['IMDB ID'] },
  date: ['Date Rated'],
  reviews: ['Mini Review'],
  scales: [{ column: 'Score', min: 0, max: [10, 100] }],
  unratedState: 'seen',
  createClassifier: () => (getCell) => (getCell('URL').includes('criticker.com/tv/') ? { kind: 'series' } : {}),
};

export const SIMKL: ExportSchema = {
  service: 'Simkl',
  requiredColumns: ['SIMKL_ID', 'Title', 'Type'],
  title: ['Title'],
  year: ['Year'],
  ids: { imdb: ['IMDB', 'IMDB_ID'], tmdb: ['TMDB'], simkl: ['SIMKL_ID'] },
  date: ['WatchedDate'],
  viewingDates: ['WatchedDate'],
  scales: [{ column: 'Rating', min: 1, max: 10, unratedValues: [0] }],
  unratedState: 'seen',
  createClassifier: () => (getCell) => ({
    kind: /movie/i.test(getCell('Type')) ? 'film' : 'series',
    unratedState: parseStatus(getCell('Watchlist')),
  }),
};
