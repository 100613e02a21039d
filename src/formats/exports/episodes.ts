import type { ExportEntry, ParsedExport } from '../../domain/import.ts';
import type { ItemMetadata } from '../../domain/items.ts';
import { EPISODE, type CellGetter, type RowClassification } from './export-schema.ts';
import { parseItemType } from './item-types.ts';
import { groupByItem, mergeEntries } from './merge-entries.ts';

const SEGMENT_SEPARATOR = ': ';
const MAX_SEGMENT_COUNT = 8;
const MIN_FRANCHISE_FRACTION = 0.2;
const NUMBERED_SEGMENT = /^(chapter|part|episode|season|book|vol(ume|\.)?) \S+$/i;

export function splitTitle(title: string): string[] {
  return title.split(SEGMENT_SEPARATOR, MAX_SEGMENT_COUNT);
}

/** Returns the first `segmentCount` segments of `title`. */
export function getTitlePrefix(title: string, segmentCount: number): string {
  return splitTitle(title).slice(0, segmentCount).join(SEGMENT_SEPARATOR);
}

/** Returns a function from "Series: Episode" to the series title. Either part may contain colons of its own. */
function createSeriesTitleGetter(
  episodeTitles: readonly string[],
  seriesTitles: readonly string[],
): (title: string) => string | undefined {
  const knownTitles = new Set(seriesTitles);
  const certainTitles = new Set(episodeTitles.map(splitTitle).flatMap((parts) => (parts.length === 2 ? parts[0] : [])));
  const titlesByPrefix = Map.groupBy(new Set(episodeTitles), (title) => getTitlePrefix(title, 2));
  return (title) => {
    const segments = splitTitle(title);
    if (segments.length < 2) return undefined;
    const prefix = getTitlePrefix(title, 2);
    if (segments.length === 2 || NUMBERED_SEGMENT.test(segments[1])) return segments[0];
    if (knownTitles.has(prefix) || (titlesByPrefix.get(prefix)?.length ?? 0) > 2) return prefix;
    return certainTitles.has(segments[0]) ? segments[0] : prefix;
  };
}

/** Classifies rows by `typeColumn`. An episode whose title starts with that of its series stands for the series. */
export function createTypeClassifier(
  rows: readonly CellGetter[],
  typeColumn: string,
  titleColumn: string,
): (getCell: CellGetter) => RowClassification {
  const rowsByTypeCell = Map.groupBy(rows, (getCell) => getCell(typeColumn));
  const typeByCell = new Map(Array.from(rowsByTypeCell.keys(), (cell) => [cell, parseItemType(cell)]));
  const getTitles = (type: string): string[] =>
    rows.filter((getCell) => typeByCell.get(getCell(typeColumn)) === type).map((getCell) => getCell(titleColumn));
  const getSeriesTitle = createSeriesTitleGetter(getTitles('episode'), getTitles('series'));
  return (getCell) => {
    const kind = typeByCell.get(getCell(typeColumn));
    if (kind !== 'episode') return { kind };
    const seriesTitle = getSeriesTitle(getCell(titleColumn));
    return seriesTitle ? { isEpisode: true, seriesTitle } : EPISODE;
  };
}

export function createSeriesMetadata(title: string): ItemMetadata {
  return { kind: 'series', title, ids: {} };
}

/**
 * Resolves each entry that has `possibleSeries`. The entries with one such title stay films if `isInCatalog` holds for at
 * least `MIN_FRANCHISE_FRACTION` of them. Otherwise those that are not in the catalog become one entry for the series.
 */
export function resolvePossibleEpisodes(
  parsedExport: ParsedExport,
  isInCatalog: (metadata: ItemMetadata) => boolean,
): ParsedExport {
  const candidates = parsedExport.entries.filter(({ possibleSeries }) => possibleSeries);
  if (candidates.length === 0) return parsedExport;
  const episodes = new Set(
    [...Map.groupBy(candidates, ({ possibleSeries }) => possibleSeries).values()].flatMap((group) => {
      const unmatchedEntries = group.filter(({ work }) => !isInCatalog(work));
      return 1 - unmatchedEntries.length / group.length >= MIN_FRANCHISE_FRACTION ? [] : unmatchedEntries;
    }),
  );
  const resolvedEntries = parsedExport.entries.map((candidate): ExportEntry => {
    const { possibleSeries, ...entry } = candidate;
    const isEpisode = possibleSeries && episodes.has(candidate) && entry.state === 'seen';
    return isEpisode ? { ...entry, work: createSeriesMetadata(possibleSeries) } : entry;
  });
  const isSeries = ({ work }: ExportEntry): boolean => work.kind === 'series';
  const skipped = [...parsedExport.skipped];
  const series = groupByItem(resolvedEntries.filter(isSeries)).map((group) => mergeEntries(group, skipped));
  return { ...parsedExport, entries: [...resolvedEntries.filter((entry) => !isSeries(entry)), ...series], skipped };
}
