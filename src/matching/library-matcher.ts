import type { ItemMetadata } from '../domain/items.ts';
import { MatchStrength, type Matcher, type MatchInput } from './matcher.ts';

export interface MatchResolution<Input> {
  feedback: Input;
  /** Defined if the match is certain. */
  item?: number;
  /** The items of an open match question, most likely first. */
  candidates: readonly number[];
  /** Items that the user may already know through this entry: `candidates`, and a book's editions and omnibuses. */
  overlappingItems: readonly number[];
}

interface Claim<Input> {
  feedback: Input;
  item: number;
  strength: number;
}

/** A service gives each work one id of these schemes. Other ids differ between editions or data sets. */
const WORK_ID_SCHEMES = ['imdb', 'tmdb', 'tmdbSeries', 'letterboxd', 'simkl', 'myanimelist'];
/** Prevents quadratic time if many entries match one item. */
const MAX_COMPARED_CLAIMS = 16;

/** Two rows of one service with different ids, or two rows without ids and with different years, are two works. */
function areDifferentWorks(first: ItemMetadata, second: ItemMetadata): boolean {
  if (first.kind === 'book') return false;
  if (Object.keys({ ...first.ids, ...second.ids }).length === 0)
    return Math.abs((first.year ?? NaN) - (second.year ?? NaN)) > 0;
  const scheme = WORK_ID_SCHEMES.find((name) => first.ids[name] && second.ids[name]);
  return scheme !== undefined && first.ids[scheme] !== second.ids[scheme];
}

/**
 * Matches a set of entries, so that two different works never match one item: the weaker match, or both if they are
 * equally strong, becomes a question. The result does not depend on the order of the updates.
 */
export class LibraryMatcher<Key, Input extends MatchInput> {
  readonly #matcher: Matcher;
  readonly #claimByKey = new Map<Key, Claim<Input>>();
  readonly #claimsByItem = new Map<number, Map<Key, Claim<Input>>>();
  readonly #resolutions = new Map<Key, MatchResolution<Input>>();

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  /** In order of first insertion. */
  get resolutions(): ReadonlyMap<Key, MatchResolution<Input>> {
    return this.#resolutions;
  }

  /** Sets each key's entry, or deletes it if undefined. Returns those keys, and any other whose match changed. */
  updateEntries(updates: Iterable<readonly [Key, Input | undefined]>): Set<Key> {
    const changedKeys = new Set<Key>();
    const changedItems = new Set<number>();
    for (const [key, feedback] of updates) {
      changedKeys.add(key);
      const previousClaim = this.#claimByKey.get(key);
      if (previousClaim) {
        this.#claimByKey.delete(key);
        this.#claimsByItem.get(previousClaim.item)?.delete(key);
        changedItems.add(previousClaim.item);
      }
      if (!feedback) {
        this.#resolutions.delete(key);
        continue;
      }
      const { item, strength = 0, candidates } = this.#matcher.matchEntry(feedback);
      this.#setResolution(key, feedback, item, candidates);
      if (item === undefined) continue;
      const claim = { feedback, item, strength };
      this.#claimByKey.set(key, claim);
      const claims = this.#claimsByItem.get(item) ?? new Map<Key, Claim<Input>>();
      this.#claimsByItem.set(item, claims.set(key, claim));
      if (claims.size > 1) changedItems.add(item);
    }
    for (const item of changedItems) for (const key of this.#resolveClaims(item)) changedKeys.add(key);
    return changedKeys;
  }

  /** Returns the keys whose resolution changed. */
  #resolveClaims(item: number): Key[] {
    const claims = [...(this.#claimsByItem.get(item) ?? [])].sort(([, a], [, b]) => b.strength - a.strength);
    const strongestClaims = claims.slice(0, MAX_COMPARED_CLAIMS);
    return claims.flatMap(([key, { feedback, strength }]) => {
      const isContested =
        strength < MatchStrength.id &&
        strongestClaims.some(
          ([, other]) => other.strength >= strength && areDifferentWorks(feedback.work, other.feedback.work),
        );
      if (isContested === (this.#resolutions.get(key)?.item === undefined)) return [];
      this.#setResolution(key, feedback, isContested ? undefined : item, isContested ? [item] : []);
      return [key];
    });
  }

  #setResolution(key: Key, feedback: Input, item: number | undefined, candidates: readonly number[]): void {
    const overlappingItems = [...candidates, ...this.#matcher.findOverlappingItems(feedback, item)];
    this.#resolutions.set(key, { feedback, item, candidates, overlappingItems });
  }
}

/** Returns one resolution for each element of `entries`. */
export function resolveMatches<Input extends MatchInput>(
  matcher: Matcher,
  entries: readonly Input[],
): MatchResolution<Input>[] {
  const libraryMatcher = new LibraryMatcher<number, Input>(matcher);
  libraryMatcher.updateEntries(entries.entries());
  return [...libraryMatcher.resolutions.values()];
}
