<!-- @component Builds a catalog from a selected or dropped CSV file, and makes it the active catalog. -->
<script lang="ts">
  import Table from '@lucide/svelte/icons/table';
  import { onMount } from 'svelte';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import DropZone from '../../components/DropZone.svelte';
  import Link from '../../components/Link.svelte';
  import { useServices } from '../../services/context.ts';

  const { fileDrops } = useServices();
  let isDialogOpen = $state(false);

  async function buildCatalogFromFiles(files: File[]): Promise<void> {
    isDialogOpen = false;
    const { catalogBuild } = await import('../catalogs/catalog-build.svelte.ts');
    await catalogBuild.run(files);
  }

  onMount(() => fileDrops.subscribe(buildCatalogFromFiles));
</script>

<Button icon={Table} onclick={() => (isDialogOpen = true)}>Use your own table</Button>

{#if isDialogOpen}
  <Dialog title="Search your own table" onclose={() => (isDialogOpen = false)}>
    <p>Homes, laptops, anything: one thing a row, under a row of headings. Units, prices and blanks are understood.</p>
    <DropZone
      label="Drop a CSV here"
      hint="It stays on this device."
      accept=".csv,.tsv,.txt"
      onfiles={buildCatalogFromFiles}
    />
    <p class="small muted">
      Your present catalog and library are kept. Switch back, or correct how a column is read, under
      <Link to="catalogs">Catalogs</Link>.
    </p>
  </Dialog>
{/if}
