<script lang="ts">
  import FolderSync from '@lucide/svelte/icons/folder-sync';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Button from '../../components/Button.svelte';
  import Panel from '../../components/Panel.svelte';
  import { useServices } from '../../services/context.ts';
  import SkippedFiles from './SkippedFiles.svelte';
  import { pickSyncDirectory } from './sync-directory.ts';
  import { syncService } from './sync-service.svelte.ts';

  const { toasts } = useServices();

  function selectDirectory(): void {
    pickSyncDirectory().then(
      (directory) => directory && syncService.setDirectory(directory),
      (error) => toasts.showError(error),
    );
  }
</script>

<Panel title="Through a folder">
  {#if syncService.directory}
    <p>
      Hushpick writes this device’s file to <strong>{syncService.directory.name}</strong> a few seconds after each change,
      and merges the others’ whenever you come back to it.
    </p>
    <SkippedFiles outcomes={syncService.directoryOutcomes} />
    <div class="cluster">
      <Button icon={RefreshCw} aria-busy={syncService.isBusy} onclick={() => syncService.resume()}>
        {syncService.isBusy ? 'Syncing…' : 'Sync now'}
      </Button>
      <Button variant="quiet" onclick={selectDirectory}>Choose another folder</Button>
    </div>
  {:else}
    <p>With a folder that reaches your other devices, this one syncs by itself.</p>
    <div class="cluster"><Button icon={FolderSync} onclick={selectDirectory}>Choose a folder</Button></div>
  {/if}
</Panel>
