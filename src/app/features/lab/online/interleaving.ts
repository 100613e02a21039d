import type { ItemCard } from '../../../../domain/items.ts';
import {
  MAX_PAIR_COUNT,
  PAIRS_PER_ROUND,
  type DisplayedItem,
  type InterleavedPair,
  type InterleavingTest,
} from './interleaving-record.ts';
import { computeLikelihoodRatio, EVIDENCE_THRESHOLD, type OutcomeCounts } from './sequential-test.ts';

export function getDisplayedIds({ rounds }: Pick<InterleavingTest, 'rounds'>): Set<string> {
  return new Set(rounds.flat().flatMap(({ picks }) => picks.map(({ id }) => id)));
}

/**
 * Team-draft interleaving. For each pair, one random draw decides which model selects first, and another which item is
 * displayed first. For identical lists, the preferred item therefore belongs to either model with probability 0.5.
 */
export function interleavePairs(
  lists: readonly (readonly ItemCard[])[],
  displayedIds: ReadonlySet<string>,
  random: () => number,
): InterleavedPair[] {
  const usedIds = new Set(displayedIds);
  const takeNextItem = (listIndex: number): DisplayedItem | undefined => {
    const card = lists[listIndex].find(({ id }) => !usedIds.has(id));
    if (card) usedIds.add(card.id);
    return card && { id: card.id, title: card.work.title };
  };
  const pairs: InterleavedPair[] = [];
  while (pairs.length < PAIRS_PER_ROUND) {
    const [first, second] =
      random() < 0.5 ? [takeNextItem(0), takeNextItem(1)] : [takeNextItem(1), takeNextItem(0)].reverse();
    if (!first || !second) break;
    pairs.push({ picks: [first, second], swapped: random() < 0.5 });
  }
  return pairs;
}

/** Counts the first model's wins and losses. Pairs with equal rewards are ignored. */
export function countOutcomes(rounds: InterleavingTest['rounds']): OutcomeCounts {
  const differences = rounds.flat().map(({ worths: [first, second] }) => first - second);
  return {
    wins: differences.filter((difference) => difference > 0).length,
    losses: differences.filter((difference) => difference < 0).length,
  };
}

/** Returns the winner's index in `models`, if the evidence reaches `EVIDENCE_THRESHOLD`. */
export function findWinnerIndex(rounds: InterleavingTest['rounds']): number | undefined {
  const outcomes = countOutcomes(rounds);
  return computeLikelihoodRatio(0.5, outcomes) >= EVIDENCE_THRESHOLD
    ? Number(outcomes.losses > outcomes.wins)
    : undefined;
}

/**
 * Scores the open round with the current rewards. The test ends when there is a winner or `MAX_PAIR_COUNT` is reached.
 */
export function closeRound(test: InterleavingTest, getReward: (item: DisplayedItem) => number): InterleavingTest {
  if (test.open.length === 0) return test;
  const rounds: InterleavingTest['rounds'] = [
    ...test.rounds,
    test.open.map((pair) => ({ ...pair, worths: [getReward(pair.picks[0]), getReward(pair.picks[1])] })),
  ];
  return {
    ...test,
    rounds,
    open: [],
    ended: findWinnerIndex(rounds) !== undefined || rounds.flat().length >= MAX_PAIR_COUNT,
  };
}
