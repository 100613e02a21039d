import { Random } from '../../src/math/random.ts';

export const GENRES = ['Horror', 'Cartoon', 'Western', 'Musical'];
const FILMS_PER_GENRE = 40;
const USER_COUNT = 500;
const FIRST_DAY = Date.UTC(2015, 0) / 86_400_000;
const DAY_COUNT = 4 * 365;

/** Film n has genre n % 4. No two titles share a distinctive word, except the three that start with "Sleigh". */
export const FILMS = Array.from({ length: GENRES.length * FILMS_PER_GENRE }, (_, filmIndex) => ({
  id: String(filmIndex + 1),
  title: `${[101, 105, 109].includes(filmIndex) ? 'Sleigh ' : ''}No. ${filmIndex}`,
  year: 1990,
  genre: GENRES[filmIndex % GENRES.length],
}));

export const TEMPORAL_PATTERNS = {
  /** Rated mostly in December, every year. */
  seasonal: [101, 105, 109, 62],
  /** Rated mostly in July 2016. */
  spike: 63,
  /** `rising` is rated only in the last year, and `fading` only in the first two years. */
  rising: 60,
  fading: 61,
};

function sampleRatingDay(filmIndex: number, random: Random) {
  const sampleDayInMonth = (year: number, month: number) =>
    Date.UTC(year, month - 1, 1 + random.nextInt(28)) / 86_400_000;
  if (TEMPORAL_PATTERNS.seasonal.includes(filmIndex) && random.next() < 0.6)
    return sampleDayInMonth(2015 + random.nextInt(4), 12);
  if (filmIndex === TEMPORAL_PATTERNS.spike && random.next() < 0.6) return sampleDayInMonth(2016, 7);
  if (filmIndex === TEMPORAL_PATTERNS.rising) return FIRST_DAY + DAY_COUNT - 1 - random.nextInt(300);
  return FIRST_DAY + random.nextInt(filmIndex === TEMPORAL_PATTERNS.fading ? DAY_COUNT / 2 : DAY_COUNT);
}

/**
 * Creates the CSV files of a synthetic dataset in which each user prefers one genre, and films with lower indices are
 * more popular. Users aged 20 prefer horror or cartoons, and users aged 60 the other two genres. The `hand` column is
 * independent of the ratings.
 */
export function createTemporalDatasetFiles(seed = 1): Record<string, string> {
  const random = new Random(seed);
  const ratings = ['userId,movieId,rating,timestamp'];
  const users = ['userId,age,hand'];
  for (let user = 0; user < USER_COUNT; user++) {
    const preferredGenre = random.nextInt(GENRES.length);
    users.push(`${user + 1},${preferredGenre < 2 ? 20 : 60},${random.next() < 0.5 ? 'Left' : 'Right'}`);
    FILMS.forEach(({ id }, filmIndex) => {
      const isPreferred = filmIndex % GENRES.length === preferredGenre;
      if (random.next() > (isPreferred ? 0.8 : 0.08) * (1 - (0.7 * filmIndex) / FILMS.length)) return;
      const rating = (isPreferred ? 4 : 2) + random.nextInt(2);
      ratings.push(`${user + 1},${id},${rating},${86_400 * sampleRatingDay(filmIndex, random)}`);
    });
  }
  const movies = [
    'movieId,title,genres',
    ...FILMS.map(({ id, title, year, genre }) => `${id},${title} (${year}),${genre}`),
  ];
  return { 'movies.csv': movies.join('\n'), 'ratings.csv': ratings.join('\n'), 'users.csv': users.join('\n') };
}

/** Returns the indices of the films in `genre`, in descending order of popularity. */
export const getFilmsByGenre = (genre: string) =>
  [...FILMS.keys()].filter((filmIndex) => FILMS[filmIndex].genre === genre);
