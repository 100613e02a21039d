<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash';
  import { CATALOG_EXTENSION, type CatalogSummary, type StoredCatalog } from '../../../domain/catalog-registry.ts';
  import { readCatalogFile } from '../../../storage/catalog-database.ts';
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Panel from '../../components/Panel.svelte';
  import { useServices } from '../../services/context.ts';
  import { downloadFile } from '../../services/downloads.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import CatalogTerms from './CatalogTerms.svelte';
  import DeleteCatalogDialog from './DeleteCatalogDialog.svelte';
  import { formatCatalogContents, formatFileSize } from './format-catalog.ts';

  const ORIGIN_LABELS = {
    starter: 'Comes with Hushpick',
    hosted: 'From this site',
    built: 'Built here',
    opened: 'From a file',
  };

  const { catalog }: { catalog: CatalogSummary } = $props();
  const { catalogs } = engine;
  const { toasts } = useServices();
  const { id, info } = $derived(catalog);
  const storedCatalog = $derived(catalogs.getStored(id));
  const isActive = $derived(engine.status !== 'failed' && catalogs.active?.id === id);
  let isBusy = $state(false);
  let isDeleteDialogOpen = $state(false);

  async function runAction(action: Promise<unknown>, successMessage?: string): Promise<void> {
    isBusy = true;
    await action.then(
      () => successMessage && toasts.show(successMessage),
      (error) => toasts.showError(error),
    );
    isBusy = false;
  }

  async function exportCatalog({ id, info }: StoredCatalog): Promise<void> {
    // Without a MIME type the browser sniffs one from the content, and may append .zip to the name.
    const file = new Blob([await readCatalogFile(id)], { type: 'application/octet-stream' });
    downloadFile(file, info.name + CATALOG_EXTENSION);
  }
</script>

<Panel title={info.name} subtitle={formatCatalogContents(info)}>
  {#snippet actions()}
    {#if isActive}
      <span class="chip">In use</span>
    {:else}
      <Button small disabled={isBusy} onclick={() => runAction(catalogs.activate(id), `Now using ${info.name}`)}>
        Use this one
      </Button>
    {/if}
    {#if storedCatalog}
      <Button small variant="quiet" icon={Download} onclick={() => runAction(exportCatalog(storedCatalog))}>
        Export
      </Button>
      {#if catalogs.all.length > 1}
        <Button small variant="quiet" icon={Trash} disabled={isBusy} onclick={() => (isDeleteDialogOpen = true)}>
          Delete
        </Button>
      {/if}
    {/if}
  {/snippet}
  <div class="stack details">
    <p class="small muted">
      {#if storedCatalog}
        {ORIGIN_LABELS[storedCatalog.origin]} · added {new Date(storedCatalog.addedAt).toLocaleDateString('en-GB', {
          dateStyle: 'medium',
        })}
      {:else}
        On this site, not yet on this device
      {/if}
      · {formatFileSize(catalog.bytes)}
      {#if info.credits.some(({ mayHost }) => !mayHost)}· <strong>For your own use: do not pass it on</strong>{/if}
    </p>
    <Disclosure summary="Credit, terms and what was set aside"><CatalogTerms {info} /></Disclosure>
  </div>
</Panel>

{#if isDeleteDialogOpen && storedCatalog}
  <DeleteCatalogDialog
    catalog={storedCatalog}
    onclose={() => (isDeleteDialogOpen = false)}
    ondelete={() => runAction(catalogs.remove(id), `${info.name} deleted`)}
  />
{/if}

<style>
  .chip {
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 600;
  }

  .details {
    --gap: var(--space-1);
  }
</style>
