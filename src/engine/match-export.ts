import type { Catalog } from '../domain/catalog.ts';
import type { ExportEntry, MatchedEntry, MatchedExport, MatchedItem, ParsedExport } from '../domain/import.ts';
import { getItemMetadata } from '../domain/items.ts';
import { resolvePossibleEpisodes } from '../formats/exports/episodes.ts';
import { mergeEntries } from '../formats/exports/merge-entries.ts';
import { isTitleIncomplete } from '../formats/exports/read-item-metadata.ts';
import { resolveViewings } from '../formats/exports/viewings.ts';
import { resolveMatches } from '../matching/library-matcher.ts';
import { Matcher, MAX_CANDIDATES } from '../matching/matcher.ts';

/**
 * Matches the entries of `rawExport` to `catalog`. Entries of one work that match the same item, as from two
 * services, are merged.
 */
export function matchExport(
  rawExport: ParsedExport,
  catalog: Pick<Catalog, 'info' | 'items'>,
  matcher = new Matcher(catalog),
): MatchedExport {
  const parsedExport = resolvePossibleEpisodes(rawExport, (metadata) => matcher.findItem(metadata) !== undefined);
  const toMatchedItem = (item: number): MatchedItem => ({
    id: catalog.items.ids[item],
    work: getItemMetadata(catalog, item),
  });
  const skipped = [...parsedExport.skipped];
  const groups = new Map<number | ExportEntry, MatchedEntry[]>();
  function addToGroup(key: number | ExportEntry, entry: MatchedEntry): void {
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }

  for (const { feedback: entry, item, candidates } of resolveMatches(matcher, parsedExport.entries)) {
    const { work: metadata, skipUnlessMatched: reason } = entry;
    if (item !== undefined) {
      const matchedItem = toMatchedItem(item);
      const work = { ...metadata };
      if (isTitleIncomplete(metadata)) work.title = matchedItem.work.title;
      if (metadata.uncertainKind) work.kind = matchedItem.work.kind;
      addToGroup(item, { ...entry, work, match: { status: 'matched', item: matchedItem } });
    } else if (reason) {
      for (const { file, line } of [entry, ...entry.duplicateLocations])
        skipped.push({ file, line, title: metadata.title, reason });
    } else if (candidates.length > 0) {
      const candidateItems = candidates.slice(0, MAX_CANDIDATES).map(toMatchedItem);
      addToGroup(entry, { ...entry, match: { status: 'unsure', candidates: candidateItems } });
    } else addToGroup(entry, { ...entry, match: { status: 'unknown' } });
  }

  const entries = Array.from(groups.values(), (group) => resolveViewings(mergeEntries(group, skipped)));
  skipped.sort((a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line);
  return { ...parsedExport, entries, skipped };
}
