<script lang="ts">
  import type { SyncPeer, SyncState } from '../../../domain/sync.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatDateTime } from '../../services/format.ts';
  import { validateName } from '../social/form-values.ts';
  import TextDialog from '../social/TextDialog.svelte';
  import { syncService } from './sync-service.svelte.ts';

  const { syncState }: { syncState: SyncState } = $props();
  const peers = $derived(syncState.peers.toSorted((a, b) => a.deviceName.localeCompare(b.deviceName)));
  let isRenaming = $state(false);
  let peerToRemove = $state.raw<SyncPeer>();

  function confirmRemoval(): void {
    if (peerToRemove) void syncService.removeDevice(peerToRemove.deviceId);
    peerToRemove = undefined;
  }
</script>

<Panel title="Your devices">
  <ul class="stack plain-list" aria-label="Devices">
    <li class="cluster spread">
      <div>
        <p><strong>{syncState.deviceName}</strong></p>
        <p class="small muted">This device</p>
      </div>
      <Button small variant="quiet" onclick={() => (isRenaming = true)}>Rename</Button>
    </li>
    {#each peers as peer (peer.deviceId)}
      <li class="cluster spread">
        <div>
          <p><strong>{peer.deviceName}</strong></p>
          <p class="small muted">Last merged {formatDateTime(peer.mergedAt)}</p>
        </div>
        <Button small variant="quiet" aria-label="Remove {peer.deviceName}" onclick={() => (peerToRemove = peer)}>
          Remove
        </Button>
      </li>
    {/each}
  </ul>
  {#if peers.length === 0 && !syncService.pendingPrompt}
    <p class="muted">
      No other device yet. Open Sync on it, and {syncService.directory
        ? 'choose the same folder'
        : 'open this device’s file'}.
    </p>
  {/if}
</Panel>

{#if isRenaming}
  <TextDialog
    title="Rename this device"
    label="Name"
    initialText={syncState.deviceName}
    onsave={async (name) => syncService.renameDevice(validateName(name))}
    onclose={() => (isRenaming = false)}
  />
{:else if peerToRemove}
  <Dialog title="Remove {peerToRemove.deviceName}?" onclose={() => (peerToRemove = undefined)}>
    <p>
      This takes it off the list{syncService.directory ? ' and deletes its file from the folder' : ''}. What you merged
      from it stays. It still knows the key, and comes back if it syncs again.
    </p>
    {#snippet actions()}
      <Button onclick={() => (peerToRemove = undefined)}>Keep it</Button>
      <Button variant="danger" onclick={confirmRemoval}>Remove the device</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  ul {
    overflow-wrap: anywhere;
  }
</style>
