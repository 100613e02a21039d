<script lang="ts">
  import type { ItemDetails } from '../../../engine/queries/recommendations.ts';
  import { formatCount, formatRating } from '../../services/format.ts';
  import { formatFacts } from './format-facts.ts';

  const { details }: { details: ItemDetails } = $props();
</script>

<dl>
  {#if details.ratingStats}
    <div>
      <dt class="overline">Others gave it</dt>
      <dd>{formatRating(details.ratingStats.meanRating)}, from {formatCount(details.ratingStats.count, 'rating')}</dd>
    </div>
  {/if}
  {#each formatFacts(details) as { label, text }, index (index)}
    <div class={{ long: text.length > 48 }}>
      <dt class="overline">{label}</dt>
      <dd>{text}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr));
    gap: var(--space-3) var(--space-5);
  }

  .long {
    grid-column: 1 / -1;
  }
</style>
