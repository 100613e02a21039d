import { InputError } from '../../../util/errors.ts';
import { getFileName, type InputFile } from '../../files/input-file.ts';
import { readHead } from '../../files/text.ts';
import {
  createHeaderlessTableFile,
  findFileByName,
  hasColumns,
  selectShallowest,
  type TableFile,
} from '../table-file.ts';

/** The MovieLens tables, with the columns of every format mapped to the current names. */
export interface MovieLensTables {
  movies: TableFile;
  ratings?: TableFile;
  tags?: TableFile;
  links?: TableFile;
  users?: TableFile;
  /** The beginning of the README in the same directory, which identifies the data set. */
  readme: string;
}

const RATINGS_FILE_COLUMNS = ['userId', 'movieId', 'rating', 'timestamp'];

/** The 100K format has a binary column for each of these genres. */
export const GENRE_FLAG_COLUMNS = (
  "unknown Action Adventure Animation Children's Comedy Crime Documentary Drama Fantasy Film-Noir Horror Musical " +
  'Mystery Romance Sci-Fi Thriller War Western'
).split(' ');

async function readSiblingReadme({ path }: { path: string }, files: readonly InputFile[]): Promise<string> {
  const getDirectory = (filePath: string): string => filePath.slice(0, filePath.lastIndexOf('/') + 1);
  const readme = files.find(
    (file) => /^readme(\.|$)/.test(getFileName(file)) && getDirectory(file.path) === getDirectory(path),
  );
  return readme ? readHead(readme) : '';
}

/** Finds the MovieLens tables in any of the three formats. */
export async function findMovieLensTables(
  files: readonly InputFile[],
  tableFiles: TableFile[],
): Promise<MovieLensTables | undefined> {
  const isFilmList = (tableFile: TableFile): boolean =>
    hasColumns(tableFile, 'movieId', 'title', 'genres') &&
    // With more than four columns it is a custom table, all of whose columns must be retained.
    tableFile.keys.filter(Boolean).length <= 4;
  const legacyFilmLists = files.filter((file) => ['movies.dat', 'u.item'].includes(getFileName(file)));
  const filmList = selectShallowest([...tableFiles.filter(isFilmList), ...legacyFilmLists]);
  if (!filmList) {
    const ratings = findFileByName(files, 'ratings.dat') ?? findFileByName(files, 'u.data');
    if (!ratings) return undefined;
    throw new InputError(
      `${getFileName(ratings) === 'u.data' ? 'u.item' : 'movies.dat'} is missing: it names the films in ${ratings.path}.`,
    );
  }
  const readme = await readSiblingReadme(filmList, files);

  if ('keys' in filmList) {
    const otherTables = tableFiles.filter((tableFile) => tableFile !== filmList);
    const findTable = (name: string, ...columns: string[]): TableFile | undefined =>
      selectShallowest(
        otherTables.filter((tableFile) => getFileName(tableFile) === name || hasColumns(tableFile, ...columns)),
      );
    return {
      readme,
      movies: filmList,
      ratings: findTable('ratings.csv', 'userId', 'movieId', 'rating'),
      tags: findTable('tags.csv', 'userId', 'movieId', 'tag'),
      links: findTable('links.csv', 'movieId', 'imdbId'),
      users: selectShallowest(
        otherTables.filter(
          (tableFile) =>
            hasColumns(tableFile, 'userId') &&
            !hasColumns(tableFile, 'movieId') &&
            getFileName(tableFile) !== 'ratings.csv',
        ),
      ),
    };
  }

  const is100kFormat = getFileName(filmList) === 'u.item';
  const openTable = (name: string, separator: string, columns: string[]): TableFile | undefined => {
    const file = findFileByName(files, name);
    return file && createHeaderlessTableFile(file, separator, columns);
  };
  if (is100kFormat) {
    return {
      readme,
      movies: createHeaderlessTableFile(filmList, '|', [
        'movieId',
        'title',
        'released',
        'onVideo',
        'url',
        ...GENRE_FLAG_COLUMNS,
      ]),
      ratings: openTable('u.data', '\t', RATINGS_FILE_COLUMNS),
      users: openTable('u.user', '|', ['userId', 'age', 'gender', 'occupation']),
    };
  }
  return {
    readme,
    movies: createHeaderlessTableFile(filmList, '::', ['movieId', 'title', 'genres']),
    ratings: openTable('ratings.dat', '::', RATINGS_FILE_COLUMNS),
    tags: openTable('tags.dat', '::', ['userId', 'movieId', 'tag']),
    users: openTable('users.dat', '::', ['userId', 'gender', 'age', 'occupation']),
  };
}
