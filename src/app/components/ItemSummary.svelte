<!-- @component An item's genres, length and synopsis. Renders nothing for an item without any. -->
<script lang="ts">
  import type { ItemCard } from '../../domain/items.ts';
  import { formatRuntime, getSynopsis } from '../services/format-attributes.ts';

  const MAX_GENRE_COUNT = 2;

  const { card }: { card: ItemCard } = $props();
  const facts = $derived([card.work.genres?.slice(0, MAX_GENRE_COUNT).join(', '), formatRuntime(card)].filter(Boolean));
  const synopsis = $derived(getSynopsis(card));
</script>

{#if facts.length > 0 || synopsis}
  <div class="summary">
    {#if facts.length > 0}<p class="facts muted">{facts.join(' · ')}</p>{/if}
    {#if synopsis}<p class="synopsis">{synopsis}</p>{/if}
  </div>
{/if}

<style>
  .facts {
    font-size: var(--text-xs);
    line-height: 1.4;
  }

  .synopsis {
    margin-top: 2px;
    font: 400 0.9375rem/1.3 var(--serif);
    overflow-wrap: anywhere;
  }
</style>
