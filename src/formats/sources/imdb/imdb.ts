import type { Attribution } from '../../../domain/catalog.ts';
import { findLabelAttributeByRole, getLabels, type ItemTable } from '../../../domain/items.ts';
import { DEFAULT_MIN_VOTES } from '../../../domain/sources.ts';
import { InputError } from '../../../util/errors.ts';
import { createLabelAttribute, createNumberAttribute, GENRES, KIND, TAGS, YEAR } from '../attributes.ts';
import { FILMS, formatImdbId } from '../item-kinds.ts';
import { createEmptyRatings, extendDataUntil, type DetectedSource, type SourceReadResult } from '../source-result.ts';
import { formatCount } from '../table-file.ts';
import type { ImdbDumps } from './dumps.ts';
import { readFilmCredits, type FilmCredits } from './film-credits.ts';
import { createFilmFromImdb, linkByTitle, mergeImdbMetadata, toJoinedFilms, type JoinedFilm } from './join.ts';
import { readTitles, readVotes, type ImdbTitle, type Votes } from './titles.ts';

const CREDIT: Attribution = {
  source: 'IMDb',
  credit: 'Information courtesy of IMDb (https://www.imdb.com). Used with permission.',
  terms:
    'For personal, non-commercial use. This catalog is for the person who built it, and may not be passed on or put on a web site.',
  mayHost: false,
};

/** The fractions of `minVotes` that films of the latest year and of the previous year must reach. */
const RECENT_VOTE_FRACTIONS = [0.25, 0.5];

const EMPTY_ITEM_TABLE: ItemTable = { ids: [], titles: [], otherTitles: [], outsideIds: {}, attributes: [] };

function getLatestYear(titles: ImdbTitle[]): number {
  return titles.reduce((latestYear, { year, votes }) => (votes > 0 && year > latestYear ? year : latestYear), 0);
}

const hasSeries = (films: JoinedFilm[]): boolean => films.some(({ kind }) => kind === 'series');

function buildItemTable(
  films: JoinedFilm[],
  base: ItemTable,
  filmCredits: FilmCredits,
  votes: Map<number, Votes> | undefined,
): ItemTable {
  const tags = findLabelAttributeByRole(base, 'tag');
  const paddedIds = Object.entries(base.outsideIds).map(([scheme, ids]) => [
    scheme,
    films.map((_, item) => ids[item] ?? ''),
  ]);
  const getVoteColumn = (field: keyof Votes): number[] => films.map(({ imdbId }) => votes?.get(imdbId)?.[field] ?? NaN);
  return {
    ids: films.map(({ id }) => id),
    titles: films.map(({ title }) => title),
    otherTitles: films.map(({ otherTitles }) => otherTitles),
    outsideIds: {
      ...Object.fromEntries(paddedIds),
      imdb: films.map(({ imdbId }) => (imdbId ? formatImdbId(imdbId) : '')),
    },
    attributes: [
      ...createNumberAttribute(
        YEAR,
        films.map(({ year }) => year),
      ),
      ...createLabelAttribute(
        GENRES,
        films.map(({ genres }) => genres),
      ),
      ...(hasSeries(films)
        ? createLabelAttribute(
            KIND,
            films.map(({ kind }) => [kind]),
            'category',
          )
        : []),
      ...createLabelAttribute(
        TAGS,
        films.map((_, item) => (tags && item < base.ids.length ? getLabels(tags, item) : [])),
      ),
      ...createNumberAttribute(
        { name: 'runtime', label: 'Runtime', unit: 'min' },
        films.map(({ runtime }) => runtime),
      ),
      ...createLabelAttribute(
        { name: 'directors', label: 'Directors', role: 'creator' },
        // IMDb lists the director of every episode as a director of the series.
        filmCredits.directors.map((names, item) => (films[item].kind === 'film' ? names : [])),
      ),
      ...createLabelAttribute({ name: 'cast', label: 'Cast', role: 'cast' }, filmCredits.cast),
      ...createNumberAttribute(
        { name: 'imdbRating', label: 'IMDb rating', role: 'acclaim', better: 'more' },
        getVoteColumn('rating'),
      ),
      ...createNumberAttribute({ name: 'votes', label: 'IMDb votes', role: 'votes' }, getVoteColumn('votes')),
    ],
  };
}

function createNotes({ basics, ratings, crew, principals, names }: ImdbDumps, isMerged: boolean): string[] {
  return [
    ...(isMerged && !(basics && ratings)
      ? ['To add the films that MovieLens lacks, give both title.basics and title.ratings.']
      : []),
    ...(!names && (crew || principals) ? ['Left out directors and cast, whose names are in name.basics.'] : []),
    ...(names && !crew && !principals
      ? ['Left out name.basics, which is of use only with title.crew or title.principals.']
      : []),
  ];
}

async function readImdb(
  dumps: ImdbDumps,
  base: SourceReadResult | undefined,
  minVotes: number,
): Promise<SourceReadResult> {
  const baseFilms = toJoinedFilms(base?.items ?? EMPTY_ITEM_TABLE);
  const linkedIds = new Set(baseFilms.map(({ imdbId }) => imdbId).filter(Boolean));
  const votes = dumps.ratings && (await readVotes(dumps.ratings, linkedIds, minVotes * RECENT_VOTE_FRACTIONS[0]));
  const titles = dumps.basics
    ? await readTitles(dumps.basics, {
        linkedIds,
        votes,
        shouldInclude: (id) => votes?.has(id) ?? !base,
        limitHint: votes
          ? 'Ask for more votes a film.'
          : 'Give title.ratings too, so that the well-known ones can be chosen.',
      })
    : new Map<number, ImdbTitle>();

  const candidates = [...titles.values()].filter(({ kind }) => kind);
  linkByTitle(
    baseFilms,
    candidates.filter(({ kind }) => kind === 'film'),
  );
  const existingIds = new Set(baseFilms.map(({ imdbId }) => imdbId));
  if (base && !baseFilms.some(({ imdbId }) => imdbId)) {
    throw new InputError(
      'These films cannot be found at IMDb. Give links.csv, or both title.basics and title.ratings.',
    );
  }
  const latestYear = getLatestYear(candidates);
  const hasMinVotes = ({ votes: voteCount, year }: ImdbTitle): boolean =>
    !votes || voteCount >= minVotes * (RECENT_VOTE_FRACTIONS[latestYear - year] ?? 1);
  const addedFilms = candidates
    .filter((imdb) => !existingIds.has(imdb.id) && hasMinVotes(imdb))
    .map(createFilmFromImdb);
  const films = [...baseFilms.map((film) => mergeImdbMetadata(film, titles.get(film.imdbId))), ...addedFilms];
  if (films.length === 0)
    throw new InputError(`No film in these IMDb files has ${formatCount(minVotes, 'vote')} or more.`);

  const filmCredits = await readFilmCredits(
    dumps,
    films.map(({ imdbId }) => imdbId),
  );
  return {
    description: {
      ...FILMS,
      ...(hasSeries(films) && { kinds: ['film', 'series'] }),
      name: base ? `${base.description.name} with IMDb` : 'IMDb films',
      credits: [...(base?.description.credits ?? []), CREDIT],
      // The dumps have no date, so it is approximated by their latest release year.
      ...extendDataUntil(base?.description.dataUntil, latestYear),
    },
    items: buildItemTable(films, base?.items ?? EMPTY_ITEM_TABLE, filmCredits, votes),
    ratings: base?.ratings ?? createEmptyRatings(),
    groupings: base?.groupings ?? [],
    notes: [
      ...(base?.notes ?? []),
      ...createNotes(dumps, !!base),
      ...(base && addedFilms.length > 0 ? [`Added ${formatCount(addedFilms.length, 'title')} from IMDb.`] : []),
    ],
  };
}

/** Creates a source from the IMDb dumps, alone or merged into the films of `movieLens`. */
export function createImdbSource(
  dumps: ImdbDumps,
  movieLens: DetectedSource | undefined,
  minVotes = DEFAULT_MIN_VOTES,
): DetectedSource {
  if (!movieLens && !dumps.basics) throw new InputError("title.basics.tsv.gz is missing: it names IMDb's films.");
  const creditDumps =
    dumps.names && (dumps.crew || dumps.principals) ? [dumps.crew, dumps.principals, dumps.names] : [];
  return {
    files: [
      ...(movieLens?.files ?? []),
      ...[dumps.ratings, dumps.basics, ...creditDumps].map((tableFile) => tableFile?.file),
    ],
    read: async () => readImdb(dumps, await movieLens?.read(), minVotes),
  };
}
