<script lang="ts">
  import type { CatalogInfo } from '../../../domain/catalog.ts';
  import BuildNotes from './BuildNotes.svelte';

  const { info }: { info: CatalogInfo } = $props();
</script>

{#each info.credits as { source, credit, terms }, index (index)}
  <div class="small">
    <h3 class="overline">{source}</h3>
    <p>{credit}</p>
    <p class="muted">{terms}</p>
  </div>
{/each}
<div>
  <h3 class="overline">Set aside or assumed</h3>
  {#if info.notes?.length}<BuildNotes notes={info.notes} />{:else}<p class="small muted">Nothing.</p>{/if}
</div>
