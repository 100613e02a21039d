<!-- @component Recommended items as tiles, each with its prediction, its strongest reason and feedback controls. -->
<script lang="ts">
  import { untrack, type ComponentProps, type Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import type { RecommendationQuery, RecommendedItem } from '../../../domain/recommendation.ts';
  import { getSynopsis } from '../../services/format-attributes.ts';
  import { formatTopReason } from '../../services/format.ts';
  import Button from '../Button.svelte';
  import FeedbackControls from '../FeedbackControls.svelte';
  import ItemMetadataLine from '../ItemMetadataLine.svelte';
  import ItemSummary from '../ItemSummary.svelte';
  import ItemTile from '../ItemTile.svelte';
  import { manageListFocus } from '../focus.ts';
  import { createListTransition } from '../list-transition.svelte.ts';
  import PredictedRating from './PredictedRating.svelte';

  interface Props {
    label: string;
    items: RecommendedItem[];
    /** Set if `items` have only their first reasons: the query from which "Why?" gets the others. */
    briefQuery?: RecommendationQuery;
    /** Omits the reasons, for a list that is not personalized. */
    hideReasons?: boolean;
    /** Replaces the prediction and the reasons. */
    caption?: Snippet<[RecommendedItem]>;
    /** Returns an attachment for the tile of `item`. It is called once per tile. */
    attachTile?: (item: RecommendedItem) => Attachment;
    onpreview?: ComponentProps<typeof FeedbackControls>['onpreview'];
  }

  const { label, items, briefQuery, hideReasons = false, caption, attachTile, onpreview }: Props = $props();
  const listTransition = createListTransition(() => items);
  let explainedItem = $state.raw<RecommendedItem>();
</script>

<ul
  class={['tiles', { wide: items.some(getSynopsis) }]}
  aria-label={label}
  {@attach manageListFocus}
  {@attach listTransition}
>
  {#each items as item (item.id)}
    {const { id, work } = $derived(item)}
    <li {@attach attachTile?.(untrack(() => item))}>
      <ItemTile {work} {id}>
        <ItemSummary card={item} />
        <div class="caption">
          <ItemMetadataLine card={item} />
          {#if caption}{@render caption(item)}{:else}
            {#if item.prediction}<PredictedRating prediction={item.prediction} />{/if}
            {#if !hideReasons}<p class="reason">{formatTopReason(item)}</p>{/if}{/if}
        </div>
        <FeedbackControls {work} {id} {onpreview}>
          {#if !hideReasons && !caption}
            <span class="explanation-button">
              <Button
                small
                variant="quiet"
                aria-label="Why {work.title}?"
                data-control="why"
                onclick={() => (explainedItem = item)}
              >
                Why?
              </Button>
            </span>
          {/if}
        </FeedbackControls>
      </ItemTile>
    </li>
  {/each}
</ul>

{#if explainedItem}
  {#await import('./ExplanationDialog.svelte') then { default: ExplanationDialog }}
    <ExplanationDialog
      item={explainedItem}
      {briefQuery}
      latestItem={items.find(({ id }) => id === explainedItem?.id)}
      onclose={() => (explainedItem = undefined)}
    />
  {/await}
{/if}

<style>
  /* A rating reorders the tiles, and the page would follow one that is its scroll anchor. */
  li {
    overflow-anchor: none;
  }

  .caption {
    flex: 1;
  }

  .reason {
    display: -webkit-box;
    overflow: hidden;
    margin-top: 2px;
    font-size: var(--text-sm);
    line-height: 1.35;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  .explanation-button {
    margin-inline: auto calc(-1 * var(--space-1));
  }

  .explanation-button > :global(.button.compact) {
    padding-inline: var(--space-1);
  }
</style>
