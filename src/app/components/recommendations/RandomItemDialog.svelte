<!-- @component Samples `items` without replacement, weighted by expected rating, and repeats only after all have
     been shown. -->
<script lang="ts">
  import Dices from '@lucide/svelte/icons/dices';
  import { untrack } from 'svelte';
  import type { RecommendedItem } from '../../../domain/recommendation.ts';
  import { createItemDetailsQuery, findEntryByItemId } from '../../services/recommendations.ts';
  import Button from '../Button.svelte';
  import CoverArt from '../cover-art/CoverArt.svelte';
  import Dialog from '../Dialog.svelte';
  import ItemSummary from '../ItemSummary.svelte';
  import Link from '../Link.svelte';
  import PredictedRating from './PredictedRating.svelte';
  import { sampleDrawOrder } from './draw-order.ts';

  const { items, onclose }: { items: RecommendedItem[]; onclose: () => void } = $props();

  const samples = untrack(() => sampleDrawOrder(items, (id) => findEntryByItemId(id)?.rating));
  let sampleIndex = $state(0);
  const sampledItem = $derived(samples[sampleIndex % samples.length]);
  const details = createItemDetailsQuery(() => (sampledItem.reasons.length > 0 ? undefined : sampledItem.id));
  const { id, work, prediction, reasons } = $derived(
    details.value?.id === sampledItem.id ? details.value : sampledItem,
  );
</script>

<Dialog title="How about this one?" {onclose}>
  <div class="sampled-item" aria-live="polite">
    <CoverArt {work} />
    <div class="stack">
      <ItemSummary card={sampledItem} />
      {#each reasons.filter(({ weight }) => weight >= 0).slice(0, 2) as { text }, index (index)}<p>{text}.</p>{/each}
      {#if prediction}<PredictedRating {prediction} />{/if}
    </div>
  </div>
  {#snippet actions()}
    <Button repeatable icon={Dices} disabled={samples.length < 2} onclick={() => sampleIndex++}>Another</Button>
    <Link to="item" state={{ id, work }} variant="primary">Take a look</Link>
  {/snippet}
</Dialog>

<style>
  .sampled-item {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: center;
    gap: var(--space-5);
  }

  .stack {
    --gap: var(--space-3);
  }
</style>
