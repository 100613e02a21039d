import { InputError } from '../../../util/errors.ts';
import type { TableFile } from '../table-file.ts';
import { scanDump } from './dumps.ts';

export interface Votes {
  votes: number;
  rating: number;
}

export interface ImdbTitle extends Votes {
  id: number;
  /** Undefined for an episode, a game or an adult title. */
  kind: 'film' | 'series' | undefined;
  title: string;
  originalTitle: string;
  year: number;
  runtime: number;
  genres: string[];
}

const FILM_TYPES = new Set(['movie', 'tvMovie', 'short', 'video', 'tvSpecial']);
const SERIES_TYPES = new Set(['tvSeries', 'tvMiniSeries']);
const MAX_FILMS = 300_000;
const MAX_TITLES_WITH_VOTES = 5e6;

const parseNumberCell = (cell: string): number => Number(cell || NaN);

/** Returns the votes of the titles that are in `linkedIds` or have at least `minVotes` votes. */
export async function readVotes(
  tableFile: TableFile,
  linkedIds: ReadonlySet<number>,
  minVotes: number,
): Promise<Map<number, Votes>> {
  const votesById = new Map<number, Votes>();
  await scanDump(
    tableFile,
    ['numVotes', 'averageRating'],
    () => true,
    (id, [votes, rating]) => {
      if (Number(votes) >= minVotes || linkedIds.has(id))
        votesById.set(id, { votes: parseNumberCell(votes), rating: parseNumberCell(rating) });
      if (votesById.size > MAX_TITLES_WITH_VOTES)
        throw new InputError(`${tableFile.path} has too many titles. Ask for more votes a film.`);
    },
  );
  return votesById;
}

/**
 * Returns the titles in `linkedIds`, of any type, and the other films and series that pass `shouldInclude`.
 * @param limitHint Advice appended to the error message if the result exceeds `MAX_FILMS`.
 */
export async function readTitles(
  tableFile: TableFile,
  {
    linkedIds,
    shouldInclude,
    votes,
    limitHint,
  }: {
    linkedIds: ReadonlySet<number>;
    shouldInclude: (id: number) => boolean;
    votes?: Map<number, Votes>;
    limitHint: string;
  },
): Promise<Map<number, ImdbTitle>> {
  const titles = new Map<number, ImdbTitle>();
  const columns = ['titleType', 'primaryTitle', 'originalTitle', 'isAdult', 'startYear', 'runtimeMinutes', 'genres'];
  await scanDump(
    tableFile,
    columns,
    (id) => linkedIds.has(id) || shouldInclude(id),
    (id, [type, title, originalTitle, adult, year, runtime, genreList]) => {
      const genres = genreList.split(',').filter(Boolean);
      const isListed = adult !== '1' && !genres.includes('Adult') && title !== '';
      const kind =
        isListed && FILM_TYPES.has(type) ? 'film' : isListed && SERIES_TYPES.has(type) ? 'series' : undefined;
      if (!kind && !linkedIds.has(id)) return;
      const titleVotes = votes?.get(id) ?? { votes: NaN, rating: NaN };
      titles.set(id, {
        id,
        kind,
        title,
        originalTitle,
        year: parseNumberCell(year),
        runtime: parseNumberCell(runtime),
        genres,
        ...titleVotes,
      });
      if (titles.size > MAX_FILMS + linkedIds.size) {
        throw new InputError(`${tableFile.path} gives over ${MAX_FILMS.toLocaleString('en')} films. ${limitHint}`);
      }
    },
  );
  return titles;
}
