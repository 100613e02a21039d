<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import Button from '../../components/Button.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatCount, formatDateTime } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { backupManager } from './backup-services.ts';
  import BackupButton from './BackupButton.svelte';
  import PassphraseDialog from './PassphraseDialog.svelte';

  let isDialogOpen = $state(false);
  const lastBackup = $derived(backupManager.device?.lastBackup);
</script>

<Panel title="Back up" subtitle="One file with your ratings, lists, corrections and settings.">
  <p role="status">
    {#if backupManager.isBusy}
      Making the backup…
    {:else if lastBackup}
      Last backup: {formatDateTime(lastBackup.at)}.
      {#if backupManager.unsavedChangeCount > 0}<strong>
          {formatCount(backupManager.unsavedChangeCount, 'change')} since.
        </strong>{/if}
    {:else}
      No backup has been made in this browser yet.
    {/if}
  </p>
  {#if library.lockStatus === 'unlocked'}
    <p>Backups are encrypted like your library. Your passphrase or recovery key opens them on any device.</p>
  {/if}
  <div class="cluster">
    <BackupButton />
    <Button icon={Lock} disabled={backupManager.isBusy} onclick={() => (isDialogOpen = true)}>
      Back up with a passphrase
    </Button>
  </div>
</Panel>

{#if isDialogOpen}<PassphraseDialog onclose={() => (isDialogOpen = false)} />{/if}
