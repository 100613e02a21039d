<script lang="ts">
  import Share from '@lucide/svelte/icons/share';
  import { untrack } from 'svelte';
  import Button from '../../components/Button.svelte';
  import DropZone from '../../components/DropZone.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatOutcome, isProblem } from './format-outcome.ts';
  import { sendFile } from './send-file.ts';
  import SkippedFiles from './SkippedFiles.svelte';
  import { syncService } from './sync-service.svelte.ts';

  const isPromptPending = $derived(syncService.pendingPrompt !== undefined);
  let fileToSend = $state.raw<File>();

  // The file is created in advance, because the share sheet opens only within the user's gesture.
  $effect(() => {
    void syncService.revision;
    fileToSend = undefined;
    if (isPromptPending) return;
    let isCurrent = true;
    void untrack(() => syncService.createFileToSend()).then((file) => isCurrent && (fileToSend = file));
    return () => (isCurrent = false);
  });
</script>

<Panel
  title="By sending a file"
  subtitle="For a device with no folder access. Send one each way to share both libraries."
>
  <div class="cluster">
    <Button
      variant={syncService.directory ? 'secondary' : 'primary'}
      icon={Share}
      disabled={!fileToSend}
      onclick={() => fileToSend && sendFile(fileToSend)}
    >
      Send this device’s file
    </Button>
  </div>
  <DropZone multiple label="Open a file from another device" onfiles={(files) => syncService.openFiles(files)} />
  {#each syncService.openedOutcomes as outcome, index (index)}
    {#if !isProblem(outcome.status) && outcome.status !== 'prompt'}
      <Notice severity={outcome.status === 'merged' ? 'success' : 'info'}>{formatOutcome(outcome)}</Notice>
    {/if}
  {/each}
  <SkippedFiles outcomes={syncService.openedOutcomes} />
</Panel>
