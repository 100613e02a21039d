import type { RatingScale } from '../../../domain/sources.ts';
import { InputError } from '../../../util/errors.ts';
import type { InputFile } from '../../files/input-file.ts';
import { createLabelAttribute, createNumberAttribute, GENRES, TAGS, YEAR } from '../attributes.ts';
import { FILMS } from '../item-kinds.ts';
import { FIVE_STAR_SCALE, readRatings } from '../ratings/read-ratings.ts';
import type { DetectedSource, SourceReadResult } from '../source-result.ts';
import { indexIds, type TableFile } from '../table-file.ts';
import { describeDataSet, hasCurrentIds } from './data-sets.ts';
import { readFilms, readLinks } from './film-list.ts';
import { findMovieLensTables, type MovieLensTables } from './find-tables.ts';
import { readTags } from './tags.ts';
import { readMovieLensGroupings } from './user-groupings.ts';

async function readMovieLens(tableFiles: MovieLensTables, scale?: RatingScale): Promise<SourceReadResult> {
  const dataSet = describeDataSet(tableFiles.readme);
  const films = await readFilms(tableFiles.movies);
  const ids = films.map(({ id }) => id);
  const itemIndexById = indexIds(ids);
  const externalIds = tableFiles.links ? await readLinks(tableFiles.links, itemIndexById) : {};
  if (tableFiles.links || hasCurrentIds((id) => films[itemIndexById.get(id) ?? -1]?.title)) externalIds.movielens = ids;

  const genres = createLabelAttribute(
    GENRES,
    films.map((film) => film.genres),
  );
  const tags = tableFiles.tags ? await readTags(tableFiles.tags, itemIndexById, genres.at(0)?.labels ?? []) : [];
  const { ratings, userIds, latestDate, notes } = await readRatings(tableFiles.ratings, itemIndexById, {
    scale: scale ?? (tableFiles.readme ? FIVE_STAR_SCALE : undefined),
  });
  return {
    description: { ...dataSet, ...FILMS, ...(latestDate && { dataUntil: latestDate }) },
    items: {
      ids,
      titles: films.map(({ title }) => title),
      otherTitles: films.map(({ otherTitles }) => otherTitles),
      outsideIds: externalIds,
      attributes: [
        ...createNumberAttribute(
          YEAR,
          films.map(({ year }) => year),
        ),
        ...genres,
        ...createLabelAttribute(TAGS, tags),
      ],
    },
    ratings,
    groupings: tableFiles.users ? await readMovieLensGroupings(tableFiles.users, userIds) : [],
    notes,
  };
}

interface MovieLensOptions {
  ratingScale?: RatingScale;
  /** Whether another source can rank the films. If not, a missing ratings file is an error. */
  ratingsOptional?: boolean;
}

export async function findMovieLens(
  files: readonly InputFile[],
  tableFiles: TableFile[],
  options: MovieLensOptions,
): Promise<DetectedSource | undefined> {
  const tables = await findMovieLensTables(files, tableFiles);
  if (!tables) return undefined;
  const { movies, ratings, tags, links, users } = tables;
  // A film list that is the only input file is intended for a catalog without ratings.
  if (!ratings && !options.ratingsOptional && files.length > 1) {
    const name = { ',': 'ratings.csv', '::': 'ratings.dat', '|': 'u.data' }[movies.unquoted ? movies.separator : ','];
    throw new InputError(`${name} is missing. To build a catalog with no ratings, give ${movies.path} on its own.`);
  }
  return {
    files: [movies, ratings, tags, links, users].map((tableFile) => tableFile?.file),
    read: () => readMovieLens(tables, options.ratingScale),
  };
}
