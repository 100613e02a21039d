<!-- @component Offers to undo the last restore, until another one replaces it. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatDateTime } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { backupManager } from './backup-services.ts';
  import { undoRestore } from './restore-actions.ts';

  const { onundo }: { onundo: () => void } = $props();
  const { toasts } = useServices();
  const writeCount = $derived(backupManager.device?.tally?.writes);
  const journalPromise = $derived(
    writeCount ? library.database.read((reader) => reader.getRestoreJournal()).catch(() => undefined) : undefined,
  );
  let isDialogOpen = $state(false);

  function confirmUndo(): void {
    isDialogOpen = false;
    void toasts.showOutcome('The restore was undone', undoRestore(library).then(onundo));
  }
</script>

{#await journalPromise then journal}
  {#if journal}
    <div class="cluster spread">
      <p class="small muted">Last restore: {formatDateTime(journal.restoredAt)}</p>
      <Button small onclick={() => (isDialogOpen = true)}>Undo this restore</Button>
    </div>
  {/if}
{/await}
{#if isDialogOpen}
  <Dialog title="Undo this restore?" onclose={() => (isDialogOpen = false)}>
    <p>
      This takes back what the backup brought, and returns what it changed or removed. Whatever you have rated or
      changed here since then stays.
    </p>
    {#if backupManager.device?.sync}
      <p>If another device has synced since the restore, it keeps what the backup brought, and will bring it back.</p>
    {/if}
    {#snippet actions()}
      <Button onclick={() => (isDialogOpen = false)}>Keep it</Button>
      <Button variant="danger" onclick={confirmUndo}>Undo the restore</Button>
    {/snippet}
  </Dialog>
{/if}
