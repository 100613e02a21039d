import { InputError } from '../../../util/errors.ts';
import { normalizeText, splitYear } from '../../../util/text.ts';
import { getFileName, type InputFile } from '../../files/input-file.ts';
import { readHead } from '../../files/text.ts';
import type { ItemDescription, ItemReference } from '../descriptions.ts';
import { readRows, sortByFileName, splitList, type Row } from './rows.ts';

export const TITLE_FILE_HEADER =
  'id|title|other titles|year|creators|cast|length|countries|languages|genres|premise|moods|themes|audience|franchise|order|popularity|acclaim|similar';
const COLUMNS = TITLE_FILE_HEADER.split('|');
const KIND_BY_PREFIX: Record<string, string> = { films: 'film', series: 'series', books: 'book' };

/** Popularity level 9 is weighted like this many votes at IMDb, and each lower level by `LEVEL_RATIO` less. */
const TOP_LEVEL_WEIGHT = 1_500_000;
const LEVEL_RATIO = 2.15;
const MAX_LEVEL = 9;

/** States that `Intl.DisplayNames` maps to a successor, and names that it qualifies. */
const COUNTRY_NAMES: Record<string, string> = {
  SU: 'Soviet Union',
  CS: 'Czechoslovakia',
  YU: 'Yugoslavia',
  HK: 'Hong Kong',
  MO: 'Macao',
  PS: 'Palestine',
  TR: 'Turkey',
};
const LANGUAGE_NAMES: Record<string, string> = { zh: 'Mandarin', bn: 'Bengali' };
const countryNames = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

const getFileKind = (file: InputFile): string | undefined =>
  KIND_BY_PREFIX[/^(films|series|books)\b.*\.txt$/.exec(getFileName(file))?.[1] ?? ''];

export async function isTitleFile(file: InputFile): Promise<boolean> {
  return getFileKind(file) !== undefined && (await readHead(file)).startsWith(TITLE_FILE_HEADER);
}

const toSlug = (text: string): string =>
  normalizeText(text)
    .replaceAll("'", '')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-') ?? '';

function parseReference(text: string, defaultKind: string): ItemReference {
  const [, kind = defaultKind, titleAndYear] = /^(?:(film|series|book):)?(.*)$/.exec(text) ?? [];
  return { kind, ...splitYear(titleAndYear) };
}

function parseRow({ cells, location }: Row, kind: string): ItemDescription {
  const getText = (column: string): string => cells[COLUMNS.indexOf(column)];
  const getList = (column: string): string[] => splitList(getText(column));
  const rejectValue = (column: string, value: string): never => {
    throw new InputError(`${location} has "${value}" for ${column}, which cannot be read.`);
  };
  const getNumber = (column: string, pattern: RegExp): number => {
    const text = getText(column);
    return text === '' ? NaN : pattern.test(text) ? Number(text) : rejectValue(column, text);
  };
  const getNames = (column: string, overrides: Record<string, string>, names: Intl.DisplayNames): string[] =>
    getList(column).map(
      (code) =>
        overrides[code] ??
        ((names === countryNames ? /^[A-Z]{2}$/ : /^[a-z]{2,3}$/).test(code) ? names.of(code) : undefined) ??
        rejectValue(column, code),
    );

  const title = getText('title') || rejectValue('title', '');
  const year = getNumber('year', /^-?\d{1,4}$/);
  const movieLensId = getText('id');
  return {
    id: movieLensId || [kind, toSlug(title), ...(Number.isNaN(year) ? [] : [year])].join('-'),
    externalIds: movieLensId ? { movielens: movieLensId } : {},
    kind,
    title,
    otherTitles: getList('other titles'),
    attributes: {
      year,
      genres: getList('genres'),
      synopsis: getText('premise'),
      [kind === 'book' ? 'authors' : 'directors']: getList('creators'),
      cast: getList('cast'),
      runtime: getNumber('length', /^\d{1,4}$/),
      countries: getNames('countries', COUNTRY_NAMES, countryNames),
      languages: getNames('languages', LANGUAGE_NAMES, languageNames),
      moods: getList('moods'),
      themes: getList('themes'),
      audience: getList('audience'),
      series: getList('franchise'),
      seriesNumber: getNumber('order', /^\d+(\.\d+)?$/),
      popularity: Math.round(TOP_LEVEL_WEIGHT * LEVEL_RATIO ** (getNumber('popularity', /^[1-9]$/) - MAX_LEVEL)),
      acclaim: getNumber('acclaim', /^[1-9]$/),
    },
    similar: getList('similar').map((reference) => parseReference(reference, kind)),
  };
}

/** Reads title files. Namesakes of one year get their first creator in their ids, so that no id depends on line order. */
export async function readTitleFiles(files: readonly InputFile[]): Promise<ItemDescription[]> {
  const descriptions: ItemDescription[] = [];
  for (const file of sortByFileName(files)) {
    const kind = getFileKind(file) ?? 'film';
    for (const row of await readRows(file, TITLE_FILE_HEADER)) descriptions.push(parseRow(row, kind));
  }
  const ids = new Set<string>();
  for (const namesakes of Map.groupBy(descriptions, ({ id }) => id).values()) {
    for (const description of namesakes) {
      const { authors, directors } = description.attributes;
      if (namesakes.length > 1 && !description.externalIds.movielens)
        description.id += `-${toSlug((authors ?? directors)?.[0] ?? '')}`;
      if (ids.has(description.id)) throw new InputError(`The title files list "${description.title}" twice.`);
      ids.add(description.id);
    }
  }
  return descriptions;
}
