<script lang="ts">
  import { getErrorMessage } from '../../../util/errors.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Notice from '../../components/Notice.svelte';
  import { library } from '../../services/library-instance.ts';
  import BackupButton from '../backup/BackupButton.svelte';
  import { eraseAllData } from './stored-data.ts';

  const { onclose }: { onclose: () => void } = $props();
  let erasePromise = $state<Promise<void>>();
</script>

<Dialog title="Erase everything?" {onclose}>
  <p>
    Every profile’s ratings, lists and settings will go, with any catalogs that you added.
    <strong>This cannot be undone.</strong> Backups and exports that you saved as files are left alone.
  </p>
  {#await erasePromise catch error}<Notice severity="error">{getErrorMessage(error)}</Notice>{/await}
  {#snippet actions()}
    <Button variant="quiet" onclick={onclose}>Cancel</Button>
    {#if library.lockStatus !== 'locked'}<BackupButton />{/if}
    <Button variant="danger" onclick={() => (erasePromise = eraseAllData(library.database))}>Erase for good</Button>
  {/snippet}
</Dialog>
