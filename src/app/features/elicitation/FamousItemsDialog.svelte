<!-- @component Batches of the famous items that rank highest for `query`. A tap marks an item as seen, a second tap
     retracts that, and the toast's undo retracts the whole batch. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { ItemCard } from '../../../domain/items.ts';
  import type { RecommendationQuery } from '../../../domain/recommendation.ts';
  import Button from '../../components/Button.svelte';
  import CoverArt from '../../components/cover-art/CoverArt.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Loading from '../../components/Loading.svelte';
  import { useServices } from '../../services/context.ts';
  import { capitalizeFirst, formatCount } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { findEntryByItemId, recommendationClient } from '../../services/recommendations.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import { SeenBatch } from './seen-batch.ts';
  import { skippedItems } from './skipped-items.ts';

  /** Two rows of six, or three rows of three. */
  const batchSize = new MediaQuery('min-width: 40rem').current ? 12 : 9;

  const { query, onclose }: { query: RecommendationQuery; onclose: () => void } = $props();
  const { toasts } = useServices();
  const { vocabulary } = $derived(selectedKind);
  const shownIds: string[] = [];
  /** Not a live query, so that no cover moves while the user taps. */
  let batch = $state.raw<SeenBatch>();

  async function loadBatch(): Promise<void> {
    try {
      const batchQuery = { ...query, topN: batchSize };
      const cards = await recommendationClient.selectFamousItems(batchQuery, shownIds, skippedItems.works);
      shownIds.push(...cards.map(({ id }) => id));
      batch = new SeenBatch(library, cards);
    } catch (error) {
      onclose();
      toasts.showError(error);
    }
  }

  async function toggleSeen(currentBatch: SeenBatch, card: ItemCard): Promise<void> {
    try {
      // An entry that this batch did not create, as from another tab, must not be overwritten.
      const markedCount = await currentBatch.toggleSeen(card, findEntryByItemId(card.id) !== undefined);
      if (markedCount === 0) toasts.dismiss();
      else
        toasts.show(`${formatCount(markedCount, vocabulary)} marked as ${vocabulary.seen}`, () =>
          currentBatch.undoAll(),
        );
    } catch (error) {
      toasts.showError(error);
    }
  }

  untrack(() => void loadBatch());
</script>

<Dialog title="Already {vocabulary.seen} these?" wide {onclose}>
  {#if !batch}
    <Loading />
  {:else}
    {const currentBatch = $derived(batch)}
    <div class="header cluster spread">
      <p class="small muted">
        {batch.cards.length > 0
          ? `Tap those you have ${vocabulary.seen} to clear them.`
          : `No more famous ${vocabulary.items} to ask about.`}
      </p>
      <div class="cluster">
        <Button small disabled={batch.cards.length < batchSize} onclick={loadBatch}>Show others</Button>
        <Button small variant="primary" onclick={onclose}>Done</Button>
      </div>
    </div>
    <ul class="plain-list" aria-label="Famous {vocabulary.items}">
      {#each batch.cards as card (card.id)}
        {const isMarked = $derived(findEntryByItemId(card.id) !== undefined)}
        <li>
          <button
            type="button"
            aria-pressed={isMarked}
            onclick={({ detail }) => detail <= 1 && toggleSeen(currentBatch, card)}
          >
            <CoverArt work={card.work} />
            {#if isMarked}<span class="badge"><Check size={14} />{capitalizeFirst(vocabulary.seen)}</span>{/if}
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  .header {
    margin-top: calc(-1 * var(--space-2));
  }

  ul {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--space-2);
  }

  @media (width >= 40rem) {
    ul {
      grid-template-columns: repeat(6, minmax(0, 1fr));
      gap: var(--space-3);
    }
  }

  button {
    position: relative;
    display: block;
    width: 100%;
    padding: 0;
    border: 0;
    background: none;
    touch-action: manipulation;
  }

  [aria-pressed='true'] :global(.cover-art svg) {
    opacity: 0.25;
  }

  .badge {
    position: absolute;
    top: var(--space-2);
    left: 50%;
    display: flex;
    align-items: center;
    gap: var(--space-1);
    padding: 2px var(--space-2);
    border-radius: 1rem;
    background: var(--accent);
    color: var(--on-accent);
    font-size: var(--text-xs);
    font-weight: 600;
    translate: -50%;
  }
</style>
