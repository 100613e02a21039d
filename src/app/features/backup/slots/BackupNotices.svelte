<!-- @component Storage errors and backup reminders. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { STORAGE_ERROR_MESSAGES } from '../../../../storage/storage-error.ts';
  import Button from '../../../components/Button.svelte';
  import Disclosure from '../../../components/Disclosure.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatCount } from '../../../services/format.ts';
  import { library } from '../../../services/library-instance.ts';
  import { automaticBackup, backupManager, storagePersistence } from '../backup-services.ts';
  import BackupButton from '../BackupButton.svelte';
  import StorageExpiryWarning from '../StorageExpiryWarning.svelte';

  const { router } = useServices();
  const directory = $derived(backupManager.device?.backupFolder);
  const canRemind = $derived(
    backupManager.device !== undefined && router.path !== 'backup' && library.entries.length > 0,
  );
</script>

{#snippet expiryWarning()}
  <Disclosure summary="Safari may erase your ratings"><StorageExpiryWarning /></Disclosure>
{/snippet}

{#snippet changeCount()}{formatCount(backupManager.unsavedChangeCount, 'change')} that no backup holds{/snippet}

{#snippet reminder(message: Snippet, ondismiss: () => void)}
  <div class="reminder muted" role="status">
    <div>{@render message()}</div>
    <BackupButton quiet />
    <Button variant="quiet" small icon={X} label="Dismiss" onclick={ondismiss} />
  </div>
{/snippet}

{#if library.storageError}
  <Notice severity="error">
    {STORAGE_ERROR_MESSAGES[library.storageError]}
    {#snippet actions()}
      {#if library.storageError === 'full'}
        <BackupButton small />
      {:else if library.storageError !== 'blocked'}
        <Button small onclick={() => location.reload()}>Reload</Button>
      {/if}
    {/snippet}
  </Notice>
{:else if automaticBackup.errorMessage}
  <Notice severity="warning" title="The automatic backup could not be written">
    {automaticBackup.errorMessage}
    {#snippet actions()}<Button small onclick={() => automaticBackup.start()}>Choose a folder</Button>{/snippet}
  </Notice>
{:else if directory && automaticBackup.needsPermission}
  <Notice severity="warning">
    Automatic backups are paused until you let Hushpick write to “{directory.handle.name}” again.
    {#snippet actions()}<Button small onclick={() => automaticBackup.resume(directory)}>Resume</Button>{/snippet}
  </Notice>
{:else if canRemind && storagePersistence.expiresInSevenDays && !backupManager.device?.toldOfSevenDays}
  {@render reminder(expiryWarning, () => backupManager.updateDeviceState({ toldOfSevenDays: true }))}
{:else if canRemind && !directory && backupManager.isReminderDue}
  {@render reminder(changeCount, () => backupManager.snoozeReminder())}
{/if}

<!-- Importing this component starts the sync service. -->
{#if backupManager.device?.syncDirectory}
  {#await import('../../sync/SyncNotices.svelte') then { default: SyncNotices }}<SyncNotices />{/await}
{/if}

<style>
  .reminder {
    display: flex;
    align-items: flex-start;
    margin-block: calc(-1 * var(--space-5) + var(--space-1)) calc(-1 * var(--space-5) + var(--space-1));
    font-size: 0.8125rem;
  }

  .reminder:not(:last-child) {
    margin-bottom: 0;
  }

  .reminder:not(:first-child) {
    margin-top: 0;
  }

  .reminder > div {
    align-self: center;
  }

  .reminder > :global(.button:not(.icon-only)) {
    flex: none;
    margin-right: auto;
    padding-inline: var(--space-2);
    color: var(--accent);
    font-size: inherit;
  }

  .reminder :global(summary) {
    color: var(--warning);
    font-size: inherit;
  }
</style>
