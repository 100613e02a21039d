<script lang="ts">
  import { isUserCatalog, type StoredCatalog } from '../../../domain/catalog-registry.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';

  const { catalog, onclose, ondelete }: { catalog: StoredCatalog; onclose: () => void; ondelete: () => void } =
    $props();

  function confirmDelete(): void {
    ondelete();
    onclose();
  }
</script>

<Dialog title="Delete {catalog.info.name}?" {onclose}>
  <p>
    Your ratings stay in your library.
    {isUserCatalog(catalog)
      ? 'To get the catalog back you will need its files, or an export of it.'
      : 'The catalog can be fetched again for as long as this site offers it.'}
  </p>
  {#snippet actions()}
    <Button onclick={onclose}>Keep it</Button>
    <Button variant="danger" onclick={confirmDelete}>Delete</Button>
  {/snippet}
</Dialog>
