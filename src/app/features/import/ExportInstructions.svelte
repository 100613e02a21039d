<script lang="ts">
  import ExternalLink from '../../components/ExternalLink.svelte';
  import Panel from '../../components/Panel.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { EXPORT_GUIDES } from './export-guides.ts';

  const options = EXPORT_GUIDES.map(({ service }, value) => ({ value, label: service }));
  let selectedIndex = $state(0);
  const guide = $derived(EXPORT_GUIDES[selectedIndex]);
</script>

<Panel title="How to get your export">
  <SegmentedControl label="Service" {options} bind:value={selectedIndex} />
  <div class="stack guide" aria-live="polite">
    <p>{guide.steps}</p>
    <p class="small muted">It brings {guide.importedData}.</p>
    <p class="cluster links">
      {#each guide.links as { label, href } (href)}<ExternalLink {href}>{label}</ExternalLink>{/each}
    </p>
  </div>
</Panel>

<style>
  .guide {
    --gap: var(--space-2);
  }

  .links {
    --gap: var(--space-4);
  }
</style>
