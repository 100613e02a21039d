// A new title's average elsewhere comes first from its own fans, and is sometimes promoted, so a very high one is suspect.
import { max, quantile } from 'd3-array';
import { findNumberAttributeByRole, type ItemTable } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';

/** A fraction of the highest vote count, from which the voters are more than a title's fans. */
export const WELL_KNOWN_VOTE_FRACTION = 0.02;
const CREDIBLE_QUANTILE = 0.9;

/** Returns the average that few well-known titles exceed, or Infinity if acclaim is given in levels, not as averages. */
export const getMaxCredibleAcclaim = memoizeWeak((items: ItemTable): number => {
  const [acclaim, votes] = (['acclaim', 'votes'] as const).map(
    (role) => findNumberAttributeByRole(items, role)?.values,
  );
  if (!votes || !acclaim?.some((value) => value % 1 > 0)) return Infinity;
  const minVotes = WELL_KNOWN_VOTE_FRACTION * (max(votes) ?? 0);
  const wellKnownAcclaim = acclaim.filter((_, item) => votes[item] >= minVotes);
  return quantile(wellKnownAcclaim, CREDIBLE_QUANTILE) ?? Infinity;
});
