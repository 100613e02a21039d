import type { MatchedEntry, MatchedExport, MatchedItem, ParsedExport, SkippedRow } from '../../domain/import.ts';
import { getItemMetadata, type ItemMetadata } from '../../domain/items.ts';
import { MAX_CANDIDATES } from '../../matching/matcher.ts';
import { parseJsonBlob, toJsonBlobs, type JsonBlob } from '../../util/transfer.ts';
import { matchExport } from '../match-export.ts';
import type { Session } from '../session.ts';

export interface MatchCandidate extends MatchedItem {
  /** Number of catalog users who rated it, which often distinguishes a feature film from a short of the same title. */
  ratingCount: number;
}

export interface AmbiguousEntry {
  entryId: string;
  /** Most likely first. */
  candidates: MatchCandidate[];
}

export interface SerializedMatchedExport extends Omit<MatchedExport, 'entries' | 'skipped'> {
  entries: JsonBlob<MatchedEntry[]>[];
  skipped: JsonBlob<SkippedRow[]>[];
}

/** Queries that match entries to catalog items. */
export function createMatchingQueries(session: Session) {
  const { catalog, matcher, recommender } = session;

  function toCandidates(items: readonly number[]): MatchCandidate[] {
    return items.slice(0, MAX_CANDIDATES).map((item) => ({
      id: catalog.items.ids[item],
      work: getItemMetadata(catalog, item),
      ratingCount: recommender.itemStats.counts[item],
    }));
  }

  return {
    /** The item kind of the catalog, available once it is open. */
    getItemKind: (): string => catalog.info.kind,
    async matchExport(jsonBlob: JsonBlob<ParsedExport>): Promise<SerializedMatchedExport> {
      const { entries, skipped, ...rest } = matchExport(await parseJsonBlob(jsonBlob), catalog, matcher);
      return { ...rest, entries: toJsonBlobs(entries), skipped: toJsonBlobs(skipped) };
    },
    /** Returns the `count` of entries that need manual matching, and the first `topN` of them. */
    getAmbiguousEntries(topN: number): { count: number; entries: AmbiguousEntry[] } {
      const unresolvedEntries = session.resolvedEntries.filter(({ candidates }) => candidates.length > 0);
      const entries = unresolvedEntries
        .slice(0, topN)
        .map(({ feedback, candidates }) => ({ entryId: feedback.id, candidates: toCandidates(candidates) }));
      return { count: unresolvedEntries.length, entries };
    },
    /** Finds the item that a saved search refers to. `id` may be a row number, so it counts only without `work`. */
    findSavedItem({ id, title, work }: { id: string; title: string; work?: ItemMetadata }): MatchedItem | undefined {
      let item = work ? undefined : recommender.findItemIndex(id);
      if (item === undefined || catalog.items.titles[item] !== title)
        item = matcher.findItem(work ?? { kind: catalog.info.kind, title, ids: {} });
      return item === undefined ? undefined : { id: catalog.items.ids[item], work: getItemMetadata(catalog, item) };
    },
    /** Returns the candidate items for `metadata`. `isCertain` is true for an unambiguous match. */
    findCandidates(metadata: ItemMetadata): { isCertain: boolean; candidates: MatchCandidate[] } {
      const match = matcher.match(metadata);
      if (match.status === 'matched') return { isCertain: true, candidates: toCandidates([match.item]) };
      return { isCertain: false, candidates: match.status === 'unsure' ? toCandidates(match.candidates) : [] };
    },
  };
}
