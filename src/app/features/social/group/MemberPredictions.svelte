<script lang="ts">
  import type { GroupRecommendedItem } from '../../../../domain/social.ts';
  import { formatPercent } from '../../../services/format.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';

  const { item }: { item: GroupRecommendedItem } = $props();
</script>

<ul class="plain-list small" aria-label="Predicted stars">
  {#each item.members as { name, prediction, seen }, index (index)}
    <li>
      <span class="name">{name}</span>
      {#if seen}<span class="muted">{selectedKind.vocabulary.seen}</span>{/if}
      {#if prediction}
        <span class="bar" aria-hidden="true" style:--fill-width={formatPercent(prediction.rating / 5)}></span>
        <strong>{prediction.rating.toFixed(1)}</strong>
      {/if}
    </li>
  {/each}
</ul>
<p class="small muted">{item.reasons[0].text}</p>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  .name {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .bar {
    flex: 0 0 28%;
    height: 0.25rem;
    border-radius: 1rem;
    background: linear-gradient(90deg, var(--star) var(--fill-width), var(--line) 0);
  }

  strong {
    font-variant-numeric: tabular-nums;
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
