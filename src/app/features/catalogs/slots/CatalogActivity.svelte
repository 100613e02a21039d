<script lang="ts">
  import { useServices } from '../../../services/context.ts';
  import { engine } from '../../../services/engine.svelte.ts';
  import { catalogBuild } from '../catalog-build.svelte.ts';

  const { router } = useServices();
  const { catalogs } = engine;
  const isBuilding = $derived(router.path !== 'catalogs' && Boolean(catalogBuild.progress ?? catalogBuild.outcome));
  // The starter catalog downloads too quickly to justify a progress bar, which would shift the layout.
  const isDownloading = $derived(catalogs.download !== undefined && !catalogs.download.catalog.starter);

  /**
   * Refreshes the list after `hushpick download`. Restricted to loopback, so that no remote host can observe window
   * focus.
   */
  function onfocus(): void {
    if (location.hostname === '127.0.0.1') void catalogs.refresh();
  }
</script>

<svelte:window {onfocus} />

{#if isBuilding || isDownloading || catalogs.notice || engine.hasRecovered}
  {#await import('../CatalogNotices.svelte') then { default: CatalogNotices }}<CatalogNotices
      {isBuilding}
      {isDownloading}
    />{/await}
{/if}
