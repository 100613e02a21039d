import { normalizeText } from '../../../util/text.ts';
import { getTitlePrefix, splitTitle } from '../episodes.ts';
import type { CellGetter, ExportSchema, RowClassification } from '../export-schema.ts';

const SEASON_WORDS =
  'season|series|temporada|saison|staffel|stagione|seizoen|sasong|sesong|saeson|kausi|sezon|sezonul|evad|rada|miniserie|mini-serie|сезон|シーズン|시즌';
/** Matches the second segment of "Dark: Season 1: Secrets" in any of Netflix's main languages. */
const SEASON = new RegExp(`^(?:.{0,12} )?(?:${SEASON_WORDS})(?![a-z]).{0,12}$`);
/** Used for seasons, and also for sequels, as in "Kill Bill: Vol. 1" and "John Wick: Chapter 2". */
const NUMBERED_PART = /^(part(?:e|ie)?|teil|deel|vol(?:ume|umen|\.)?|book|collection|chapter|episode) (\d+|[ivx]+)\b/;
/** In the full data export, an episode's title ends with "(Episode 7)". */
const NUMBERED_EPISODE = /\(\p{L}+ \d+\)$|: (Episode|Episodio|Episódio|Épisode|Folge|Aflevering) \d+$/u;
const MIN_TITLES_PER_SERIES = 3;
const MAX_SEQUEL_COUNT = 4;
const MIN_FILM_MINUTES = 40;
const MIN_EPISODE_MINUTES = 10;

/** Returns the segments of `title` before its first inner segment that matches `pattern`. */
function findPrefixBefore(pattern: RegExp, title: string): string | undefined {
  const index = splitTitle(title)
    .slice(1, -1)
    .findIndex((segment) => pattern.test(normalizeText(segment)));
  return index < 0 ? undefined : getTitlePrefix(title, index + 1);
}

const guessSeriesTitle = (title: string): string => findPrefixBefore(NUMBERED_PART, title) ?? getTitlePrefix(title, 1);

/** Returns undefined unless `title` has a season or an episode number. */
function findSeriesTitle(title: string): string | undefined {
  const hasEpisodeNumber = splitTitle(title).length > 1 && NUMBERED_EPISODE.test(title);
  return findPrefixBefore(SEASON, title) ?? (hasEpisodeNumber ? guessSeriesTitle(title) : undefined);
}

/**
 * Netflix does not mark episodes, and film titles also contain colons. Ambiguous rows are resolved by catalog matching.
 */
function createEpisodeClassifier(rows: readonly CellGetter[]): (getCell: CellGetter) => RowClassification {
  const titles = new Set(rows.map((getCell) => getCell('Title')));
  const seriesByTitle = new Map(Array.from(titles, (title) => [title, findSeriesTitle(title)]));
  const ambiguousTitles = [...titles].filter((title) => !seriesByTitle.get(title));
  const titlesByPrefix = Map.groupBy(ambiguousTitles, guessSeriesTitle);
  return (getCell) => {
    const title = getCell('Title');
    const seriesTitle = seriesByTitle.get(title);
    if (seriesTitle) return { isEpisode: true, seriesTitle };
    const possibleSeries = guessSeriesTitle(title);
    const [, subtitle, episodeTitle] = splitTitle(title).map(normalizeText);
    const titleCount = titlesByPrefix.get(possibleSeries)?.length ?? 0;
    if (subtitle === undefined) return {};
    const isSequel =
      (episodeTitle ? /^(chapter|episode) / : NUMBERED_PART).test(subtitle) && titleCount <= MAX_SEQUEL_COUNT;
    return !isSequel && (episodeTitle || titleCount >= MIN_TITLES_PER_SERIES) ? { possibleSeries } : {};
  };
}

function parseMinutes(duration: string): number {
  const [, hours, minutes] = /^(\d+):(\d\d)/.exec(duration) ?? [];
  return Number(hours) * 60 + Number(minutes) || 0;
}

function createPlaybackClassifier(rows: readonly CellGetter[]): (getCell: CellGetter) => RowClassification {
  const classifyEpisode = createEpisodeClassifier(rows);
  return (getCell) => {
    if (getCell('Supplemental Video Type')) return { skipReason: 'A trailer or preview' };
    const classification = classifyEpisode(getCell);
    const watchedMinutes = Math.max(parseMinutes(getCell('Duration')), parseMinutes(getCell('Bookmark')));
    const minMinutes = classification.isEpisode ? MIN_EPISODE_MINUTES : MIN_FILM_MINUTES;
    return watchedMinutes >= minMinutes ? classification : { skipReason: `Played for under ${minMinutes} minutes` };
  };
}

/** Ratings and lists name a series without a season suffix, so a title may be either a film or a series. */
const classifyBareTitle = (): RowClassification => ({ uncertainKind: true });

function classifyRatingRow(getCell: CellGetter): RowClassification {
  if (getCell('Star Value').startsWith('-1')) return { ...classifyBareTitle(), unratedState: 'dismissed' };
  return /[1-9]/.test(getCell('Thumbs Value') + getCell('Star Value'))
    ? classifyBareTitle()
    : { skipReason: 'The rating was taken back' };
}

/** The file has a row for each change of a rating, and only the latest row of a profile and title is current. */
function createRatingClassifier(
  rows: readonly CellGetter[],
  getTimestamp: (getCell: CellGetter) => string,
): (getCell: CellGetter) => RowClassification {
  const getKey = (getCell: CellGetter): string => `${getCell('Profile Name')}|${getCell('Title Name')}`;
  const latestTimestamps = new Map<string, string>();
  for (const getCell of rows) {
    const timestamp = getTimestamp(getCell);
    if (timestamp > (latestTimestamps.get(getKey(getCell)) ?? '')) latestTimestamps.set(getKey(getCell), timestamp);
  }
  return (getCell) =>
    getTimestamp(getCell) === latestTimestamps.get(getKey(getCell))
      ? classifyRatingRow(getCell)
      : { skipReason: 'The rating was changed later' };
}

const FULL_EXPORT_SCHEMA = {
  service: 'Netflix',
  kind: 'film',
  profileColumn: 'Profile Name',
  unratedState: 'seen',
} as const;

export const NETFLIX: ExportSchema[] = [
  {
    ...FULL_EXPORT_SCHEMA,
    requiredColumns: ['Profile Name', 'Title', 'Duration'],
    title: ['Title'],
    date: ['Start Time'],
    viewingDates: ['Start Time'],
    viewingMode: 'playback',
    hasUtcTimestamps: true,
    createClassifier: createPlaybackClassifier,
  },
  {
    ...FULL_EXPORT_SCHEMA,
    requiredColumns: ['Profile Name', 'Title Name', 'Thumbs Value|Star Value'],
    title: ['Title Name'],
    date: ['Event Utc Ts'],
    scales: [
      { column: 'Thumbs Value', min: 1, max: 3, unratedValues: [0], ratingByValue: { 1: 1.5, 2: 4, 3: 5 } },
      { column: 'Star Value', min: 1, max: 5, unratedValues: [0, -1] },
    ],
    createClassifier: createRatingClassifier,
  },
  {
    ...FULL_EXPORT_SCHEMA,
    requiredColumns: ['Profile Name', 'Title Name', 'Utc Title Add Date'],
    title: ['Title Name'],
    date: ['Utc Title Add Date'],
    unratedState: 'saved',
    createClassifier: () => classifyBareTitle,
  },
  {
    service: 'Netflix',
    requiredColumns: ['Title', 'Date'],
    allowedColumns: ['Title', 'Date'],
    kind: 'film',
    title: ['Title'],
    date: ['Date'],
    viewingDates: ['Date'],
    viewingMode: 'playback',
    unratedState: 'seen',
    createClassifier: createEpisodeClassifier,
  },
];
