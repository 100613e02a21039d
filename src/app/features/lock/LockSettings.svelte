<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import Panel from '../../components/Panel.svelte';
  import { library } from '../../services/library-instance.ts';
  import { backupManager } from '../backup/backup-services.ts';
  import { DEFAULT_IDLE_TIMEOUT_MINUTES } from './idle-timer.ts';
  import { LOCK_CHANGES, type LockChange } from './lock-changes.ts';

  const IDLE_TIMEOUTS = [
    [1, 'After 1 minute'],
    [5, 'After 5 minutes'],
    [15, 'After 15 minutes'],
    [60, 'After 1 hour'],
    [0, 'Only when I close or reload it'],
  ] as const;
  /** WebAuthn requires a domain name. */
  const IP_ADDRESS = /^[\d.]+$|^\[/;

  const { onselect }: { onselect: (change: LockChange) => void } = $props();
  // Every lock change is counted as a bulk write.
  const bulkWriteCount = $derived(backupManager.device?.tally?.bulkWrites);
  const headerPromise = $derived((void bulkWriteCount, library.database.readLockHeader()));

  async function isPasskeySupported(): Promise<boolean> {
    if (IP_ADDRESS.test(location.hostname)) return false;
    return (await globalThis.PublicKeyCredential?.getClientCapabilities?.())?.['extension:prf'] === true;
  }
</script>

{#snippet changeButton(change: LockChange)}<Button onclick={() => onselect(change)}>{change.title}…</Button>{/snippet}

<Panel title="The lock is on" subtitle="Every profile is encrypted on this device, and so are new backups.">
  <Field label="Lock when I am away">
    <select
      value={backupManager.device?.idleTimeoutMinutes ?? DEFAULT_IDLE_TIMEOUT_MINUTES}
      onchange={({ currentTarget }) => backupManager.updateDeviceState({ idleTimeoutMinutes: +currentTarget.value })}
    >
      {#each IDLE_TIMEOUTS as [minutes, label] (minutes)}<option value={minutes}>{label}</option>{/each}
    </select>
  </Field>
  <div class="cluster">
    <Button variant="primary" onclick={() => library.database.lockAllTabs()}>Lock every tab now</Button>
  </div>
</Panel>
<Panel title="Ways to unlock">
  <div class="cluster">
    {@render changeButton(LOCK_CHANGES.changePassphrase)}
    {@render changeButton(LOCK_CHANGES.replaceRecoveryKey)}
    {#await Promise.all([headerPromise, isPasskeySupported()]) then [header, isSupported]}
      {#if header?.passkey}
        {@render changeButton(LOCK_CHANGES.removePasskey)}
      {:else if isSupported}
        {@render changeButton(LOCK_CHANGES.addPasskey)}
      {/if}
    {/await}
    {@render changeButton(LOCK_CHANGES.turnOff)}
  </div>
</Panel>
