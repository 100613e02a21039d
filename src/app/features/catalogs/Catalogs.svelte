<script lang="ts">
  import Page from '../../components/Page.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import BuildPanel from './BuildPanel.svelte';
  import CatalogCard from './CatalogCard.svelte';
  import DataSetLinks from './DataSetLinks.svelte';
  import FullCatalogPanel from './FullCatalogPanel.svelte';

  const { catalogs } = engine;
  void catalogs.refresh();
</script>

<Page
  title="Catalogs"
  subtitle="A catalog is what Hushpick picks from. Your ratings are kept apart from it, and follow you from one to the next."
>
  <div class="columns">
    <div class="stack">
      <ul class="plain-list stack" aria-label="Your catalogs">
        {#each catalogs.all as catalog (catalog.id)}<li><CatalogCard {catalog} /></li>{/each}
      </ul>
      <FullCatalogPanel />
      <BuildPanel />
    </div>
    <DataSetLinks />
  </div>
</Page>

<style>
  .columns {
    display: grid;
    align-items: start;
    gap: var(--space-6);
  }

  @media (width >= 60rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr) 23rem;
      gap: var(--space-7);
    }
  }
</style>
