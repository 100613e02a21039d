<script lang="ts">
  import type { RecommendedItem } from '../../../domain/recommendation.ts';
  import FeedbackControls from '../../components/FeedbackControls.svelte';
  import ItemMetadataLine from '../../components/ItemMetadataLine.svelte';
  import ItemRow from '../../components/ItemRow.svelte';
  import PredictedRating from '../../components/recommendations/PredictedRating.svelte';
  import { formatTopReason } from '../../services/format.ts';
  import { createItemDetailsQuery, findEntryByItemId } from '../../services/recommendations.ts';

  const { item, rank }: { item: RecommendedItem; rank: number } = $props();
  const { id, work, prediction } = $derived(item);
  const details = createItemDetailsQuery(() => id);
</script>

<div role="listitem">
  <span class="rank">{rank.toLocaleString('en')}</span>
  <ItemRow {id} {work}>
    <ItemMetadataLine card={item} />
    <p class="small">{details.value && formatTopReason(details.value)}&nbsp;</p>
    {#if prediction && findEntryByItemId(id)?.state !== 'rated'}<PredictedRating {prediction} />{/if}
    {#snippet actions()}<FeedbackControls {id} {work} />{/snippet}
  </ItemRow>
</div>

<style>
  div {
    --stars-width: 8.5rem;
    display: grid;
    grid-template-columns: minmax(2.25rem, auto) minmax(0, 1fr);
  }

  .rank {
    padding: var(--space-5) var(--space-2) 0 0;
    color: var(--muted);
    font: italic 1.25rem var(--serif);
  }
</style>
