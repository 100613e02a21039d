import type { ForwardedTaste, SharedTaste } from '../../domain/social.ts';

/** A direct contact, or a user reachable through contacts' taste files. */
export interface TrustPath {
  taste: SharedTaste;
  /** The intermediate users, starting with the direct contact. */
  via: SharedTaste[];
  /** Product of the trust values along the path. */
  trust: number;
}

function collectTrustPaths(
  friends: readonly ForwardedTaste[],
  via: SharedTaste[],
  trust: number,
  ownId?: string,
): TrustPath[] {
  return friends
    .filter(({ id }) => id !== ownId)
    .flatMap((taste) => [
      { taste, via, trust: trust * taste.trust },
      ...collectTrustPaths(taste.friends, [...via, taste], trust * taste.trust, ownId),
    ]);
}

/**
 * Returns one path per user, excluding `ownId`. A direct trust value takes precedence, even if it is zero; otherwise
 * the path with the highest trust is used.
 */
export function buildTrustNetwork(friends: readonly ForwardedTaste[], ownId?: string): TrustPath[] {
  const isDirect = ({ via }: TrustPath): number => Number(via.length === 0);
  const paths = collectTrustPaths(friends, [], 1, ownId).sort((a, b) => isDirect(b) - isDirect(a) || b.trust - a.trust);
  const pathByUserId = new Map<string, TrustPath>();
  // A path through a stale copy of a contact is ignored: the contact's own file takes precedence.
  const isReachable = ({ via }: TrustPath): boolean =>
    via.every((intermediary) => pathByUserId.get(intermediary.id)?.taste === intermediary);
  for (const path of paths)
    if (!pathByUserId.has(path.taste.id) && isReachable(path)) pathByUserId.set(path.taste.id, path);
  return [...pathByUserId.values()];
}
