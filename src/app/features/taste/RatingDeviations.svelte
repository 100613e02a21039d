<script lang="ts">
  import type { RatingDeviation } from '../../../recommender/taste/taste-types.ts';
  import ItemRow from '../../components/ItemRow.svelte';
  import Panel from '../../components/Panel.svelte';

  const { title, items }: { title: string; items: RatingDeviation[] } = $props();
</script>

{#if items.length > 0}
  <Panel {title}>
    <ul class="plain-list">
      {#each items as { id, work, rating, globalRating: meanRating } (id)}
        <li>
          <ItemRow {id} {work}>
            {#snippet actions()}
              <p class="small muted">You <strong>{rating.toFixed(1)}</strong>, others {meanRating.toFixed(1)}</p>
            {/snippet}
          </ItemRow>
        </li>
      {/each}
    </ul>
  </Panel>
{/if}

<style>
  strong {
    color: var(--ink);
  }

  li:last-child :global(article) {
    border: 0;
  }
</style>
