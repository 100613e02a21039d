import { untrack } from 'svelte';
import type { ElicitationCard } from '../../../domain/recommendation.ts';
import { LiveQuery } from '../../services/live-query.svelte.ts';
import { findEntryByItemId, recommendationClient } from '../../services/recommendations.ts';
import { selectedKind } from '../../services/selected-kind.ts';
import { getEligibilityRules } from '../find/eligibility-rules.svelte.ts';
import { getSkippedItemKey, skippedItems } from './skipped-items.ts';

/**
 * The items that the user is asked to rate. An answered item's slot gets the next best candidate, of the same era if
 * there is one, and the other slots do not change. Each slot retains its previous item, so that undoing an answer
 * restores it.
 */
export class ElicitationGrid {
  readonly query: LiveQuery<ElicitationCard[]>;
  #slots = $state.raw<ElicitationCard[][]>([]);
  readonly #skippedKeys = $derived(skippedItems.works.map(getSkippedItemKey));

  /** Updated only when a result arrives, so that no slot is empty while the query is pending. */
  cards = $state.raw<ElicitationCard[]>([]);

  constructor(slotCount: number) {
    this.#slots = Array.from({ length: slotCount }, () => []);
    this.query = new LiveQuery(() =>
      recommendationClient.selectElicitationItems(
        slotCount,
        skippedItems.works,
        selectedKind.name,
        getEligibilityRules(),
      ),
    );
    $effect(() => {
      const candidates = this.query.value;
      if (candidates) untrack(() => this.#assignSlots(candidates));
    });
  }

  #assignSlots(candidates: ElicitationCard[]): void {
    const isUnanswered = ({ id, work }: ElicitationCard): boolean =>
      work.kind === candidates[0]?.work.kind &&
      !findEntryByItemId(id) &&
      !this.#skippedKeys.includes(getSkippedItemKey(work));
    const visibleCards = this.#slots.map((slot) => slot.find(isUnanswered));
    const queuedCards = candidates.filter(
      (card) => isUnanswered(card) && !visibleCards.some((visibleCard) => visibleCard?.id === card.id),
    );
    const takeQueuedCard = (eraIndex?: number): ElicitationCard | undefined => {
      const sameEraIndex = queuedCards.findIndex((card) => card.eraIndex === eraIndex);
      return queuedCards.splice(Math.max(sameEraIndex, 0), 1).at(0);
    };
    this.#slots = this.#slots.map((slot, index) => {
      const next = visibleCards[index] ?? takeQueuedCard(slot.at(-1)?.eraIndex);
      return [...slot.filter((card) => !isUnanswered(card)).slice(-1), ...(next ? [next] : [])];
    });
    this.cards = this.#slots.flatMap((slot) => slot.find(isUnanswered) ?? []);
  }
}
