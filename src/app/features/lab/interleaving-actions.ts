import type { ItemCard } from '../../../domain/items.ts';
import type { RecommendationQuery } from '../../../domain/recommendation.ts';
import { findEntryByItemId, recommendationClient } from '../../services/recommendations.ts';
import { getEligibilityRules } from '../find/eligibility-rules.svelte.ts';
import { interleavingTestRecords, type StoredInterleavingTest } from './experiment-records.ts';
import { PAIRS_PER_ROUND, type DisplayedItem, type InterleavingTest } from './online/interleaving-record.ts';
import { closeRound, getDisplayedIds, interleavePairs } from './online/interleaving.ts';
import { computeReward } from './online/reward.ts';

const matchesCard = (draftedItem: DisplayedItem, { id, work }: ItemCard): boolean =>
  id === draftedItem.id && work.title === draftedItem.title;

export function startInterleavingTest(models: InterleavingTest['models']): Promise<void> {
  return interleavingTestRecords.set({ models, ended: false, open: [], rounds: [] }, String(Date.now()));
}

/** Samples a round from both models' results for `query`, unless another tab already has. */
export async function drawRound({ key, value }: StoredInterleavingTest, query: RecommendationQuery): Promise<void> {
  const available = await recommendationClient.getModelNames();
  const missingModel = value.models.find((model) => !available.includes(model));
  if (missingModel)
    throw new Error(`This catalog has no “${missingModel}” model. Stop the test, or go back to its catalog.`);
  const displayedIds = getDisplayedIds(value);
  const topN = displayedIds.size + 2 * PAIRS_PER_ROUND;
  const lists = await Promise.all(
    value.models.map(async (model) => (await recommendationClient.recommend({ ...query, model, topN })).items),
  );
  const openPairs = interleavePairs(lists, displayedIds, Math.random);
  if (openPairs.length === 0) throw new Error('There is nothing left to show. Loosen your filters, or stop the test.');
  await interleavingTestRecords.update(
    (test) =>
      test?.open.length === 0 && test.rounds.length === value.rounds.length ? { ...test, open: openPairs } : test,
    key,
  );
}

/** The cards of the open round in display order, without the pairs that this catalog lacks or a rule excludes. */
export async function loadRoundCards({ open: openPairs }: InterleavingTest): Promise<ItemCard[]> {
  const candidateIds = openPairs.flatMap((pair) => pair.picks.map(({ id }) => id));
  const rankedItems = await recommendationClient.rankList(candidateIds, undefined, getEligibilityRules());
  // A dismissed item remains, because dismissing it is an answer in this round.
  const items = rankedItems.filter(({ satisfiesRules }) => satisfiesRules);
  return openPairs.flatMap(({ picks: pairItems, swapped }) => {
    const cards = pairItems.flatMap((draftedItem) => items.find((card) => matchesCard(draftedItem, card)) ?? []);
    return cards.length < 2 ? [] : swapped ? cards.reverse() : cards;
  });
}

/** Scores the round that was shown as `cards`. Returns whether the test has ended. */
export async function finishRound(
  { key }: StoredInterleavingTest,
  cards: readonly ItemCard[],
  shouldStop: boolean,
): Promise<boolean> {
  const getItemReward = (draftedItem: DisplayedItem): number =>
    cards.some((card) => matchesCard(draftedItem, card)) ? computeReward(findEntryByItemId(draftedItem.id)) : 0;
  await interleavingTestRecords.update((test) => {
    const updatedTest = test && closeRound(test, getItemReward);
    return updatedTest && { ...updatedTest, ended: updatedTest.ended || shouldStop };
  }, key);
  return interleavingTestRecords.get(key)?.ended ?? true;
}
