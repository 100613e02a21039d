<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import Button from '../../components/Button.svelte';
  import Link from '../../components/Link.svelte';
  import Panel from '../../components/Panel.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import { automaticBackup, backupManager } from './backup-services.ts';

  const { toasts } = useServices();
  const directory = $derived(backupManager.device?.backupFolder);
</script>

<Panel title="Automatic backup">
  {#if !automaticBackup.isSupported}
    <p>This browser does not let a site keep a file up to date, so Hushpick will remind you when changes pile up.</p>
  {:else if directory}
    <p>
      Hushpick updates {#if directory.file}<strong>{directory.file.name}</strong>{:else}a backup{/if} in the folder
      <strong>{directory.handle.name}</strong> a few seconds after each change. It starts a new file each day and after each
      import or restore, and keeps the last 30. If your library shrinks by more than a twentieth, it keeps the file from before
      for good.
    </p>
    <div class="cluster">
      <Button onclick={() => automaticBackup.start()}>Choose another folder</Button>
      <Button variant="quiet" onclick={() => automaticBackup.stop().catch((error) => toasts.showError(error))}>
        Turn off
      </Button>
    </div>
  {:else}
    <p>
      Make a folder for it, and Hushpick will keep a backup there up to date.
      {#if library.lockStatus === 'unlocked'}
        It is encrypted like your library, and so are any earlier automatic backups in that folder.
      {:else}
        Unless you <Link to="lock">lock your library</Link>, the file has no passphrase, so a cloud service that syncs
        the folder can read it.
      {/if}
    </p>
    <div class="cluster">
      <Button icon={FolderSync} onclick={() => automaticBackup.start()}>Choose a folder</Button>
    </div>
  {/if}
</Panel>
