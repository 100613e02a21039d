<!-- @component Catalog and engine status notices, displayed above every screen. -->
<script lang="ts">
  import Notice from '../../components/Notice.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import BuildStatus from './BuildStatus.svelte';
  import { formatFileSize } from './format-catalog.ts';

  const { isBuilding, isDownloading }: { isBuilding: boolean; isDownloading: boolean } = $props();
  const { catalogs } = engine;
</script>

{#if engine.hasRecovered}
  <Notice severity="warning" ondismiss={() => (engine.hasRecovered = false)}>
    The part that works out your picks stopped unexpectedly, and has been started again. Your ratings are safe.
  </Notice>
{/if}
{#if catalogs.notice}<Notice ondismiss={() => (catalogs.notice = undefined)}>{catalogs.notice}</Notice>{/if}
{#if isDownloading && catalogs.download}
  {const { catalog, fraction } = $derived(catalogs.download)}
  <ProgressBar label="Fetching {catalog.info.name}, {formatFileSize(catalog.bytes)}, just this once" {fraction} />
{/if}
{#if isBuilding}<BuildStatus />{/if}
