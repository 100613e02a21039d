import type { Catalog } from '../../domain/catalog.ts';
import { findLabelAttributeByRole, getItemMetadata, type ItemMetadata } from '../../domain/items.ts';
import { BUILT_IN_KINDS, getKindVocabulary } from '../../domain/kinds.ts';
import {
  getTags,
  MAX_TAG_LENGTH,
  MAX_TAGS,
  type Entry,
  type EntryAnnotations,
  type Feedback,
} from '../../domain/profile.ts';
import {
  getCoveringKeys,
  getExclusionKeys,
  PUBLIC_ID_SCHEMES,
  TASTE_LIMITS,
  type ForwardedTaste,
  type SharedFeedback,
  type SharedTaste,
  type SharingPreview,
  type SharingSettings,
} from '../../domain/social.ts';
import { normalizeText } from '../../util/text.ts';

/** Ratings below this are shared only if `include` contains `lowRatings`. */
const LOW_RATING_THRESHOLD = 3.5;

type ResolvedEntry = { feedback: Entry; item?: number };

/** Copies an allowlist of fields, so that dates and fields added later are never shared by accident. */
export function toSharedFeedback(
  metadata: ItemMetadata,
  feedback: Feedback & EntryAnnotations,
  includeTags: boolean,
): SharedFeedback {
  const { titleLength, namesPerItem } = TASTE_LIMITS;
  const truncateTexts = (
    texts: string[] = [],
    maxCount = namesPerItem,
    maxLength = titleLength,
  ): string[] | undefined => {
    const retained = texts.filter(Boolean).slice(0, maxCount);
    return retained.length > 0 ? retained.map((text) => text.slice(0, maxLength)) : undefined;
  };
  const ids = PUBLIC_ID_SCHEMES.filter((id) => metadata.ids[id]).map((id) => [
    id,
    metadata.ids[id].slice(0, titleLength),
  ]);
  return {
    work: {
      kind: metadata.kind.slice(0, titleLength) || '?',
      title: metadata.title.slice(0, titleLength) || '?',
      year: Math.abs(metadata.year ?? NaN) <= 9999 ? metadata.year : undefined,
      otherTitles: truncateTexts(metadata.otherTitles),
      creators: truncateTexts(metadata.creators),
      ids: Object.fromEntries(ids),
      doubtful: metadata.doubtful,
      uncertainKind: metadata.uncertainKind,
    },
    state: feedback.state,
    rating: feedback.rating,
    liked: feedback.liked || undefined,
    tags: includeTags ? truncateTexts(getTags(feedback), MAX_TAGS, MAX_TAG_LENGTH) : undefined,
  };
}

function isIncluded({ state, rating = 0, liked }: Feedback, { include }: SharingSettings): boolean {
  if (state === 'rated') return rating >= LOW_RATING_THRESHOLD || include.includes('lowRatings');
  return (state === 'seen' && liked === true) || include.includes(state);
}

function formatSharedFeedback({ state, rating, liked, tags = [] }: SharedFeedback, seenVerb: string): string {
  const stateLabels = {
    rated: `${rating} of 5 stars`,
    seen: seenVerb,
    saved: 'saved for later',
    dismissed: 'not interested',
  };
  return [stateLabels[state], ...(liked ? ['liked'] : []), ...tags.map((tag) => `“${tag}”`)].join(', ');
}

/**
 * Entries that resolve to one item are included or excluded together; otherwise a duplicate would leak an excluded
 * item.
 */
function groupEntriesByItem(resolvedEntries: readonly ResolvedEntry[]): ResolvedEntry[][] {
  const entriesByItem = Map.groupBy(resolvedEntries, ({ item, feedback }) => item ?? feedback.id);
  const isRated = ({ feedback }: ResolvedEntry): number => Number(feedback.state === 'rated');
  return Array.from(entriesByItem.values(), (duplicates) =>
    duplicates.sort((a, b) => isRated(b) - isRated(a) || b.feedback.editedAt - a.feedback.editedAt),
  );
}

/**
 * Returns the excluded labels that may be genres: all but kinds and the user's own tags. A label that version 1 stored
 * counts as a tag if it is one now, and no known genre.
 */
function selectExcludedGenres(
  catalogGenres: ReadonlySet<string>,
  entries: readonly Entry[],
  { withoutLabels, withoutTags = [] }: SharingSettings,
): string[] {
  const toKeys = (labels: readonly string[]): Set<string> => new Set(labels.map(normalizeText));
  const genres = toKeys(entries.flatMap(({ work }) => work.genres ?? [])).union(catalogGenres);
  const otherLabels = toKeys([
    ...BUILT_IN_KINDS,
    ...withoutTags,
    ...entries.flatMap((entry) => [entry.work.kind, ...getTags(entry)]),
  ]);
  return [...toKeys(withoutLabels)].filter((label) => genres.has(label) || !otherLabels.has(label));
}

/** The user's own feedback for the taste file, sorted by title so that the order reveals no dates. */
export function selectSharedFeedback(
  catalog: Pick<Catalog, 'info' | 'items'>,
  resolvedEntries: readonly ResolvedEntry[],
  sharing: SharingSettings,
): Pick<SharingPreview, 'rows' | 'labels' | 'unclassifiedCount'> & { opinions: SharedFeedback[] } {
  const excludedLabels = new Set(sharing.withoutLabels.map(normalizeText));
  const excludedKeys = new Set(sharing.withoutEntries);
  const catalogGenres = new Set(findLabelAttributeByRole(catalog.items, 'genre')?.labels.map(normalizeText));
  const excludedGenres = selectExcludedGenres(
    catalogGenres,
    resolvedEntries.map(({ feedback }) => feedback),
    sharing,
  );
  const knowsExcludedGenres = excludedGenres.every((genre) => catalogGenres.has(genre));
  const labelCounts = new Map<string, SharingPreview['labels'][number]>();
  let unclassifiedCount = 0;
  const sharedItems = groupEntriesByItem(resolvedEntries).flatMap((duplicates) => {
    const [{ feedback, item }] = duplicates;
    const entries = duplicates.map((duplicate) => duplicate.feedback);
    if (entries.some(({ setAside }) => setAside) || !isIncluded(feedback, sharing)) return [];
    const { correction } = feedback;
    const correctedMetadata =
      correction === 'none' ? { ...feedback.work, ids: {}, doubtful: true as const } : correction;
    const metadata = item === undefined ? (correctedMetadata ?? feedback.work) : getItemMetadata(catalog, item);
    const works = [metadata, ...entries.map(({ work }) => work)];
    const kindsAndGenres = works.flatMap(({ kind, genres = [] }) => [kind, ...genres]);
    const labels = new Map(
      [...entries.flatMap(getTags), ...kindsAndGenres].map((label) => [normalizeText(label), label]),
    );
    labels.forEach((label, key) => {
      const { count = 0, isTag = true } = labelCounts.get(key) ?? {};
      labelCounts.set(key, { label, count: count + 1, isTag: isTag && !kindsAndGenres.includes(label) });
    });
    if ([...labels.keys()].some((key) => excludedLabels.has(key))) return [];
    // Only the catalog's genres show that a title lacks one, since services name and assign genres differently.
    const isClassified = item !== undefined && Boolean(metadata.genres?.length) && knowsExcludedGenres;
    const hasUncertainKind = item === undefined && metadata.uncertainKind;
    if (
      (excludedGenres.length > 0 && !isClassified) ||
      (hasUncertainKind && BUILT_IN_KINDS.some((kind) => excludedLabels.has(kind)))
    ) {
      unclassifiedCount++;
      return [];
    }
    const entryIds = entries.flatMap(({ id, linkedIds = [] }) => [id, ...linkedIds]);
    const coveringKeys = excludedKeys.size === 0 ? [] : [...entryIds, ...works.flatMap(getCoveringKeys)];
    return {
      shared: toSharedFeedback(metadata, feedback, sharing.include.includes('tags')),
      keys: [...new Set([...entryIds, ...works.flatMap(getExclusionKeys)])],
      matchedKeys: coveringKeys.filter((key) => excludedKeys.has(key)),
      sortKey: `${normalizeText(metadata.title)} ${metadata.year}`,
    };
  });
  sharedItems.sort((a, b) => Number(a.sortKey > b.sortKey) - Number(a.sortKey < b.sortKey));
  return {
    rows: sharedItems.map(({ shared, keys, matchedKeys }) => ({
      title: shared.work.year === undefined ? shared.work.title : `${shared.work.title} (${shared.work.year})`,
      summary: formatSharedFeedback(shared, getKindVocabulary(catalog.info, shared.work.kind).seen),
      keys,
      matchedKeys,
    })),
    labels: [...labelCounts.values()].sort((a, b) => b.count - a.count),
    unclassifiedCount,
    opinions: sharedItems.filter(({ matchedKeys }) => matchedKeys.length === 0).map(({ shared }) => shared),
  };
}

/** The selected contacts who allow forwarding, with their nested contacts. A refusal overrides any older copy. */
export function selectForwardedContacts(
  friends: readonly ForwardedTaste[],
  { id: ownId, carry: forwardedIds }: SharingSettings,
): ForwardedTaste[] {
  const directIds = new Set(friends.map(({ id }) => id));
  const pruneContacts = <Taste extends SharedTaste>(taste: Taste, depth: number): Taste => ({
    ...taste,
    // Direct contacts are included only from their own file and only if the user selected them.
    friends: (depth < TASTE_LIMITS.nestingDepth ? taste.friends : [])
      .filter(({ id }) => id !== ownId && !directIds.has(id))
      .map((friend) => pruneContacts(friend, depth + 1)),
  });
  return friends
    .filter(({ id, mayPassOn }) => mayPassOn && forwardedIds.includes(id))
    .map((friend) => pruneContacts(friend, 1));
}
