<!-- @component The most informative items to rate, with a search for any other item, and `toolbar` beside the
     search box. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import type { Snippet } from 'svelte';
  import type { ItemMetadata } from '../../../domain/items.ts';
  import Button from '../../components/Button.svelte';
  import CatalogNote from '../../components/CatalogNote.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import FeedbackControls from '../../components/FeedbackControls.svelte';
  import ItemMetadataLine from '../../components/ItemMetadataLine.svelte';
  import ItemTile from '../../components/ItemTile.svelte';
  import { manageListFocus } from '../../components/focus.ts';
  import KindSwitch from '../../components/KindSwitch.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatCount } from '../../services/format.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import TitleSearch from '../search/TitleSearch.svelte';
  import { ElicitationGrid } from './elicitation-grid.svelte.ts';
  import { skippedItems } from './skipped-items.ts';

  const { toolbar }: { toolbar: Snippet } = $props();
  const { toasts } = useServices();
  const grid = new ElicitationGrid(12);
  const { seen } = $derived(selectedKind.vocabulary);

  function skipItems(works: ItemMetadata[]): void {
    const description =
      works.length === 1 ? works[0].title : `those ${formatCount(works.length, selectedKind.vocabulary)}`;
    void toasts.showOutcome(`You won't be asked about ${description} again`, skippedItems.add(works), () =>
      skippedItems.remove(works),
    );
  }
</script>

<TitleSearch {toolbar}>
  <KindSwitch />
  <QueryResult query={grid.query} loadingLabel="Opening the catalog">
    {#snippet children(candidates)}
      {#if candidates.length > 0}
        <ul class="tiles" aria-label="{selectedKind.vocabulary.items} to rate" {@attach manageListFocus}>
          {#each grid.cards as card (card.id)}
            {const { id, work } = $derived(card)}
            <li>
              <ItemTile {id} {work}>
                <ItemMetadataLine {card} />
                <div class="feedback">
                  <FeedbackControls {id} {work}>
                    {#snippet skipButton()}
                      <Button
                        small
                        variant="quiet"
                        icon={EyeOff}
                        aria-label="Haven't {seen} it: {work.title}"
                        data-control="skip"
                        onclick={() => skipItems([work])}
                      >
                        Haven't {seen} it
                      </Button>{/snippet}
                  </FeedbackControls>
                </div>
              </ItemTile>
            </li>
          {/each}
        </ul>
        <div class="footer cluster spread">
          <Button onclick={() => skipItems(grid.cards.map(({ work }) => work))}>I haven't {seen} any of these</Button>
          <CatalogNote />
        </div>
      {:else}
        <EmptyState title="No questions left">
          You have answered for every {selectedKind.vocabulary.item} in this catalog.
        </EmptyState>
      {/if}
    {/snippet}
  </QueryResult>
</TitleSearch>

<style>
  li {
    animation: arrive 260ms ease-out;
  }

  @keyframes arrive {
    from {
      translate: 0 0.5rem;
    }
  }

  .feedback {
    margin-top: auto;
  }

  .footer {
    --gap: var(--space-4);
    margin-top: var(--space-5);
  }

  @media (width >= 64rem) {
    .tiles {
      grid-template-columns: repeat(6, 1fr);
    }
  }
</style>
