<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { onDestroy } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import Button from '../../components/Button.svelte';
  import CatalogNote from '../../components/CatalogNote.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import KindSwitch from '../../components/KindSwitch.svelte';
  import Link from '../../components/Link.svelte';
  import { waitForNextFrame } from '../../components/next-frame.ts';
  import Page from '../../components/Page.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import RandomItemButton from '../../components/recommendations/RandomItemButton.svelte';
  import RecommendationGrid from '../../components/recommendations/RecommendationGrid.svelte';
  import { useServices } from '../../services/context.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import { formatCount } from '../../services/format.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import Slot from '../../shell/Slot.svelte';
  import { ForYouList } from './for-you-list.svelte.ts';
  import { ImpressionTracker } from './impression-tracker.ts';
  import ListMetrics from './ListMetrics.svelte';
  import ListSummary from './ListSummary.svelte';
  import { countUsableRatings, TARGET_RATING_COUNT } from './rating-count.ts';
  import RerankSliders from './RerankSliders.svelte';

  const wideViewport = new MediaQuery('min-width: 60rem');
  const forYou = new ForYouList(useServices().router, () => !wideViewport.current);
  const list = $derived(forYou.recommendations);
  const impressionTracker = new ImpressionTracker();
  const attachTile = $derived(forYou.override ? undefined : impressionTracker.createAttachment);
  let isFamousItemsDialogOpen = $state(false);
  onDestroy(() => impressionTracker.stop());

  const subtitle = $derived.by(() => {
    const ratingCount = countUsableRatings();
    if (ratingCount === 0) return `Rate any ${selectedKind.vocabulary.item}, and this list starts to become yours.`;
    const sourceText = `From your ${formatCount(ratingCount, 'rating')}, worked out on this device.`;
    return ratingCount < TARGET_RATING_COUNT ? `${sourceText} A few more will sharpen it.` : sourceText;
  });

  /** The first frame records the shelf's height, so that scroll positions do not depend on an estimate. */
  function skipRenderingOffscreen(shelf: HTMLElement): void {
    void waitForNextFrame().then(() => (shelf.style.contentVisibility = 'auto'));
  }
</script>

{#snippet rerankControls()}
  <RerankSliders bind:weights={forYou.rerankWeights} />
  {#if list?.items.length}
    <hr />
    {#if wideViewport.current}<ListSummary {list} />{/if}
    <ListMetrics {list} />
  {/if}
{/snippet}

<Page title="For you" subtitle={forYou.override?.subtitle ?? subtitle}>
  {#snippet actions()}
    <RandomItemButton items={list?.items ?? []} />
    <Link to="sharpen" variant="secondary">Sharpen my picks</Link>
    <Link to="rank" variant="secondary">Rank a list</Link>
  {/snippet}

  <div class="columns">
    {#if wideViewport.current}<section class="rerank-controls stack" aria-label="Tune this list">
        <h2 class="overline">Tune this list</h2>
        {@render rerankControls()}
        <hr />
        <CatalogNote />
      </section>{/if}

    <div class="recommendations stack">
      <div class="toolbar stack">
        <div class="list-header cluster spread">
          <KindSwitch />
          {#if !wideViewport.current}
            <Disclosure summary="Tune this list"><div class="stack">{@render rerankControls()}</div></Disclosure>
          {/if}
        </div>
        <div class="controls cluster">
          {#each forYou.controls as Control (Control)}
            <Control setListOverride={(override) => forYou.setListOverride(Control, override)} />
          {/each}
          {#if !forYou.override && engine.info?.raterCount}
            <Button small variant="quiet" icon={Check} onclick={() => (isFamousItemsDialogOpen = true)}>
              Already {selectedKind.vocabulary.seen}?
            </Button>
          {/if}
        </div>
      </div>
      {#if !wideViewport.current && list?.items.length}<ListSummary {list} showFigures />{/if}
      {#if forYou.override?.view}{@render forYou.override.view(forYou.query)}{:else}
        <QueryResult query={forYou.list} loadingLabel="Finding your picks">
          {#snippet children(fetchedList)}
            {#if fetchedList.items.length > 0}
              <RecommendationGrid
                label="Your picks"
                items={fetchedList.items}
                caption={fetchedList.caption}
                briefQuery={'briefQuery' in fetchedList ? fetchedList.briefQuery : undefined}
                {attachTile}
                onpreview={forYou.prefetchList}
              />
              <div class="cluster">
                {#if forYou.hasMore}<Button small onclick={() => forYou.showMore()}>Show more</Button>{/if}
                {#if list}<Slot name="for-you-footer" props={{ list, isDefaultList: !forYou.override }} />{/if}
              </div>
            {:else}
              <EmptyState title="Nothing left to offer">
                {forYou.override?.emptyMessage ??
                  `Every ${selectedKind.vocabulary.item} in this catalog is in your library or ruled out by a filter.`}
              </EmptyState>
            {/if}
            {#each forYou.override ? [] : forYou.shelves as { name, items } (name)}
              <section class="shelf stack" {@attach skipRenderingOffscreen}>
                <h2>{name}</h2>
                <RecommendationGrid
                  label={name}
                  {items}
                  briefQuery={forYou.query}
                  {attachTile}
                  onpreview={forYou.prefetchList}
                />
              </section>
            {/each}
          {/snippet}
        </QueryResult>{/if}
      {#if !wideViewport.current}<CatalogNote />{/if}
    </div>
  </div>
</Page>

{#if isFamousItemsDialogOpen}
  {#await import('../elicitation/FamousItemsDialog.svelte') then { default: FamousItemsDialog }}
    <FamousItemsDialog query={forYou.query} onclose={() => (isFamousItemsDialogOpen = false)} />
  {/await}
{/if}

<style>
  .columns {
    display: grid;
    gap: var(--space-4) 2.5rem;
  }

  .recommendations {
    --gap: var(--space-4);
  }

  .controls {
    --gap: var(--space-1);
  }

  .toolbar {
    --gap: var(--space-2);
    margin-bottom: calc(-1 * var(--space-2));
  }

  .controls > :global(.quiet:first-child:not([aria-pressed='true'])) {
    margin-left: calc(-1 * var(--space-3));
  }

  .list-header > :global([open]) {
    width: 100%;
  }

  .list-header:not(:has(:global(*))),
  .controls:not(:has(:global(*))) {
    display: none;
  }

  .controls > :global(:not(.button, dialog)) {
    flex-basis: 100%;
    order: 1;
  }

  /* `content-visibility` clips at the padding, which must have room for shadows and focus outlines. */
  .shelf {
    contain-intrinsic-block-size: auto 35rem;
    margin: var(--space-4) calc(-1 * var(--space-2)) calc(-1 * var(--space-2));
    padding: 0 var(--space-2) var(--space-2);
  }

  .shelf h2 {
    padding-top: var(--space-6);
    border-top: 1px solid var(--line);
  }

  hr {
    width: 100%;
    margin: 0;
    border: 0;
    border-top: 1px solid var(--line);
  }

  @media (min-width: 60rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 18.5rem;
      align-items: start;
    }

    .recommendations {
      --gap: var(--space-5);
    }

    .toolbar {
      --gap: var(--space-5);
      flex-direction: row;
      align-items: flex-start;
    }

    .list-header {
      flex: none;
    }

    .controls {
      flex: 1;
      padding-top: 3px;
    }

    .rerank-controls {
      --gap: var(--space-4);
      position: sticky;
      top: var(--space-4);
      order: 1;
      max-height: calc(100vh - var(--space-6));
      padding: 1.25rem;
      overflow-y: auto;
      border: 1px solid var(--line);
      border-radius: var(--radius-lg);
      background: var(--surface);
    }
  }
</style>
