<!-- @component The list's novelty, diversity and serendipity, against those of the most popular items. -->
<script lang="ts">
  import type { Recommendations } from '../../../domain/recommendation.ts';
  import Disclosure from '../../components/Disclosure.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import { formatPercent } from '../../services/format.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import { formatNovelty } from './format-novelty.ts';

  const { list }: { list: Recommendations } = $props();
  const { stats, popularStats } = $derived(list);
  const { item, items } = $derived(selectedKind.vocabulary);

  /** Full scale of the bar: the self-information of an item rated by one user in a thousand. */
  const MAX_NOVELTY_BITS = 10;

  const metrics = $derived([
    {
      key: 'novelty',
      name: 'Novelty',
      description: `How few people know a typical ${item} here.`,
      toFraction: (bits: number) => Math.min(1, bits / Math.max(MAX_NOVELTY_BITS, stats.novelty)),
      formatValue: formatNovelty,
    } as const,
    {
      key: 'diversity',
      name: 'Diversity',
      description: 'How unlike each other these picks are.',
      toFraction: Number,
      formatValue: formatPercent,
    } as const,
    {
      key: 'serendipity',
      name: 'Serendipity',
      description: 'How many you should like, and would not have guessed.',
      toFraction: Number,
      formatValue: formatPercent,
    } as const,
  ]);
  const hasRatings = $derived(Boolean(engine.info?.raterCount));
</script>

<div class="stack">
  {#each metrics.filter(({ key }) => hasRatings || key === 'diversity') as { key, name, description, toFraction, formatValue } (key)}
    <div role="group" aria-label={name}>
      <h3>{name}</h3>
      <p class="sentence muted">{description}</p>
      <dl>
        {#each [['Your list', stats[key]] as const, [hasRatings ? 'Most popular' : 'Unranked', popularStats[key]] as const] as [label, value], index (index)}
          <dt>{label}</dt>
          <dd class={{ 'user-value': index === 0 }}>
            <span class="track"><span style:translate={formatPercent(toFraction(value) - 1)}></span></span>
            <span class="figure">{formatValue(value)}</span>
          </dd>
        {/each}
      </dl>
    </div>
  {/each}
  <Disclosure summary="How these are measured">
    {#if hasRatings}<p class="small muted">
        <strong>Novelty</strong> is the mean of −log₂ of the share of raters who know each {item}:
        {stats.novelty.toFixed(1)} bits for your list, {popularStats.novelty.toFixed(1)} for the popular one.
      </p>{/if}
    <p class="small muted">
      <strong>Diversity</strong> is 1 minus the mean cosine similarity of every pair, by their attributes.
    </p>
    {#if hasRatings}<p class="small muted">
        <strong>Serendipity</strong> is the share of the list that you are predicted to give 3.5 stars or more, and that neither
        popularity nor matching your attributes alone would have offered.
      </p>
      <p class="small muted">
        The list to compare with holds as many of the best-liked {items} that are new to you.
      </p>{/if}
  </Disclosure>
</div>

<style>
  h3 {
    font-size: 1.0625rem;
  }

  .sentence {
    margin-block: 2px var(--space-2);
    font-size: 0.8125rem;
    line-height: 1.35;
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0 var(--space-2);
    color: var(--muted);
    font-size: var(--text-xs);
  }

  dd {
    display: flex;
    align-items: center;
  }

  .track {
    display: flex;
    flex: 1;
    height: 0.375rem;
    overflow: hidden;
    border-radius: 1rem;
    background: var(--sunken);
  }

  /* It slides, since a change of width would lay the page out again in every frame. */
  .track span {
    flex: 1;
    border-radius: inherit;
    background: var(--chart-crowd);
    transition: translate var(--quick);
  }

  .figure {
    width: 3.75rem;
    white-space: nowrap;
    text-align: end;
    font-variant-numeric: tabular-nums;
  }

  .user-value {
    color: var(--ink);
    font-weight: 600;
  }

  .user-value .track span {
    background: var(--chart-1);
  }
</style>
