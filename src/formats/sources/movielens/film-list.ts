import { InputError } from '../../../util/errors.ts';
import { forEachRow } from '../../files/row-stream.ts';
import { findColumn, normalizeId, parseDecimal, requireColumn } from '../../files/table.ts';
import { formatImdbId } from '../item-kinds.ts';
import { checkItemLimit } from '../limits.ts';
import { isBlank, isTotalLabel, type TableFile } from '../table-file.ts';
import { GENRE_FLAG_COLUMNS } from './find-tables.ts';
import { parseFilmTitle, type FilmTitle } from './title.ts';

export interface Film extends FilmTitle {
  id: string;
  genres: string[];
}

function normalizeGenres(rawGenres: string[]): string[] {
  return rawGenres
    .map((genre) => genre.trim().replace(/^Children['’]s$/, 'Children'))
    .filter((genre) => !isBlank(genre) && genre !== 'unknown' && genre !== '(no genres listed)');
}

/** Returns the films in file order. For a duplicate id, the first row is used. */
export async function readFilms(tableFile: TableFile): Promise<Film[]> {
  const [idColumn, titleColumn] = [requireColumn(tableFile, 'movieId'), requireColumn(tableFile, 'title')];
  const [genresColumn, yearColumn, flagsColumn] = ['genres', 'year', GENRE_FLAG_COLUMNS[0]].map((name) =>
    findColumn(tableFile, name),
  );
  const films = new Map<string, Film>();
  await forEachRow(tableFile.file, tableFile, ({ line, cells }) => {
    const id = normalizeId(cells[idColumn]);
    if (!id || films.has(id) || (isTotalLabel(id) && !cells[titleColumn])) return;
    if (cells.length <= titleColumn) throw new InputError(`${tableFile.path}, line ${line}: this row has no title.`);
    if (cells.slice(tableFile.keys.length).some(Boolean)) {
      throw new InputError(
        `${tableFile.path}, line ${line}: this row has too many cells. A title with "${tableFile.separator}" in it needs quotes.`,
      );
    }
    checkItemLimit(films.size, tableFile.path);
    const { title, otherTitles, year } = parseFilmTitle(cells[titleColumn] || `Film ${id}`);
    const genres =
      genresColumn < 0
        ? GENRE_FLAG_COLUMNS.filter((_, index) => cells[flagsColumn + index] === '1')
        : (cells[genresColumn] ?? '').split('|');
    films.set(id, {
      id,
      title,
      otherTitles,
      year: year || parseDecimal(cells[yearColumn]),
      genres: normalizeGenres(genres),
    });
  });
  if (films.size === 0) throw new InputError(`${tableFile.path} has no films in it.`);
  return [...films.values()];
}

export async function readLinks(
  tableFile: TableFile,
  itemIndexById: ReadonlyMap<string, number>,
): Promise<Record<string, string[]>> {
  const [idColumn, imdbColumn, tmdbColumn] = [
    requireColumn(tableFile, 'movieId'),
    requireColumn(tableFile, 'imdbId'),
    findColumn(tableFile, 'tmdbId'),
  ];
  const [imdb, tmdb] = [Array<string>(itemIndexById.size).fill(''), Array<string>(itemIndexById.size).fill('')];
  const parseIdNumber = (cell?: string): number => Number(/^(?:tt)?(\d{1,10})$/.exec(normalizeId(cell))?.[1]);
  await forEachRow(tableFile.file, tableFile, ({ cells }) => {
    const item = itemIndexById.get(normalizeId(cells[idColumn]));
    if (item === undefined) return;
    const [imdbNumber, tmdbNumber] = [parseIdNumber(cells[imdbColumn]), parseIdNumber(cells[tmdbColumn])];
    if (imdbNumber) imdb[item] = formatImdbId(imdbNumber);
    if (tmdbNumber) tmdb[item] = String(tmdbNumber);
  });
  return { imdb, tmdb };
}
