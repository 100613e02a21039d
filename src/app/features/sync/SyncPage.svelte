<script lang="ts" module>
  declare global {
    interface Window {
      launchQueue?: { setConsumer(consumer: (parameters: { files: FileSystemFileHandle[] }) => void): void };
    }
  }
</script>

<script lang="ts">
  import { onMount } from 'svelte';
  import Notice from '../../components/Notice.svelte';
  import Page from '../../components/Page.svelte';
  import { useServices } from '../../services/context.ts';
  import DevicesPanel from './DevicesPanel.svelte';
  import DirectoryPanel from './DirectoryPanel.svelte';
  import PromptPanel from './PromptPanel.svelte';
  import SetupPanels from './SetupPanels.svelte';
  import StopButton from './StopButton.svelte';
  import { syncService } from './sync-service.svelte.ts';
  import TransferPanel from './TransferPanel.svelte';

  const { fileDrops, toasts } = useServices();
  const pendingPrompt = $derived(syncService.pendingPrompt);

  // The manifest's file handler opens this screen. The browser queues the files until there is a consumer.
  onMount(async () => {
    await syncService.whenLoaded;
    window.launchQueue?.setConsumer(({ files }) => {
      if (files.length === 0) return;
      Promise.all(files.map((handle) => handle.getFile()))
        .then((launchedFiles) => fileDrops.dispatch(launchedFiles))
        .catch((error) => toasts.showError(error));
    });
  });
</script>

<Page narrow title="Sync" subtitle="One library on all your devices, through encrypted files. There is no account.">
  {#if syncService.errorMessage}
    <Notice severity="error" title="Sync could not finish">{syncService.errorMessage}</Notice>
  {/if}
  {#if syncService.state}
    {#if pendingPrompt}
      {#key JSON.stringify([pendingPrompt.name, pendingPrompt.prompt])}
        <PromptPanel
          fileName={pendingPrompt.name}
          deviceName={pendingPrompt.deviceName}
          prompt={pendingPrompt.prompt}
        />
      {/key}
    {/if}
    <DevicesPanel syncState={syncService.state} />
    {#if 'showDirectoryPicker' in window}<DirectoryPanel />{/if}
    <TransferPanel />
    <StopButton />
  {:else if syncService.isLoaded}
    <SetupPanels />
  {/if}
</Page>
