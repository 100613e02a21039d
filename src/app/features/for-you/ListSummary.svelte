<!-- @component One plain sentence about the list's novelty, diversity and serendipity, and optionally their values. -->
<script lang="ts">
  import type { Recommendations } from '../../../domain/recommendation.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import { formatPercent } from '../../services/format.ts';
  import { formatNovelty } from './format-novelty.ts';

  const { list, showFigures = false }: { list: Recommendations; showFigures?: boolean } = $props();
  const { items, stats, popularStats } = $derived(list);
  const extraNoveltyBits = $derived(stats.novelty - popularStats.novelty);
  const familiarity = $derived(
    extraNoveltyBits > 2 ? 'Off the beaten track' : extraNoveltyBits > 0.7 ? 'Less obvious' : 'Mostly well known',
  );
  const variety = $derived(stats.diversity < popularStats.diversity - 0.08 ? 'much alike' : 'varied');
  const surpriseCount = $derived(Math.round(stats.serendipity * items.length));
  const hasRatings = $derived(Boolean(engine.info?.raterCount));
</script>

{#if hasRatings || showFigures}
  <section class={{ compact: showFigures }} aria-label="About this list">
    {#if hasRatings}<p class="small">
        {familiarity} and {variety}, with {surpriseCount || 'no'}
        {surpriseCount === 1 ? 'surprise' : 'surprises'}.
      </p>{/if}
    {#if showFigures}
      <p class="figures cluster muted">
        {#if hasRatings}<span>Novelty <b>{formatNovelty(stats.novelty)}</b></span>{/if}
        <span>Diversity <b>{formatPercent(stats.diversity)}</b></span>
        {#if hasRatings}<span>Serendipity <b>{formatPercent(stats.serendipity)}</b></span>{/if}
      </p>
    {/if}
  </section>
{/if}

<style>
  .compact {
    padding-block: var(--space-2);
    border-block: 1px solid var(--line);
  }

  .figures {
    --gap: 0 var(--space-4);
    font-size: var(--text-xs);
  }

  b {
    color: var(--ink);
    font-weight: 600;
  }
</style>
