<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { syncService } from './sync-service.svelte.ts';

  let isDialogOpen = $state(false);
</script>

<div class="cluster"><Button variant="quiet" onclick={() => (isDialogOpen = true)}>Stop syncing…</Button></div>
{#if isDialogOpen}
  <Dialog title="Stop syncing this device?" onclose={() => (isDialogOpen = false)}>
    <p>
      Its library stays as it is, and your other devices carry on. Its encrypted files stay where they are. To sync
      again, you will need the passphrase.
    </p>
    {#snippet actions()}
      <Button onclick={() => (isDialogOpen = false)}>Keep syncing</Button>
      <Button variant="danger" onclick={() => syncService.stop()}>Stop syncing</Button>
    {/snippet}
  </Dialog>
{/if}
