<!-- @component Names the active catalog, with its size and its rater count if it is the starter catalog. -->
<script lang="ts">
  import { engine } from '../services/engine.svelte.ts';
  import { formatCount, getVocabulary } from '../services/format.ts';
  import Link from './Link.svelte';

  const { info } = $derived(engine);
  const year = $derived(info?.dataUntil?.slice(0, 4));
</script>

{#if info}
  <p class="small muted">
    {#if engine.catalogs.active?.origin === 'starter'}
      From the starter catalog: {formatCount(info.itemCount, getVocabulary())}, with ratings by
      {info.raterCount.toLocaleString('en')} people.
      <Link to="catalogs">Get a bigger one</Link>
    {:else}
      From {info.name}: {formatCount(info.itemCount, getVocabulary())}{year ? `, up to ${year}` : ''}.
      <Link to="catalogs">Change catalog</Link>
    {/if}
  </p>
{/if}
