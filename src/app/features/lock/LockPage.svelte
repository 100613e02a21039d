<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import Button from '../../components/Button.svelte';
  import Page from '../../components/Page.svelte';
  import Panel from '../../components/Panel.svelte';
  import { library } from '../../services/library-instance.ts';
  import { LOCK_CHANGES, type LockChange } from './lock-changes.ts';
  import LockChangeDialog from './LockChangeDialog.svelte';
  import LockSettings from './LockSettings.svelte';

  let change = $state.raw<LockChange>();
</script>

<Page narrow title="Lock" subtitle="Keep your library from anyone else who uses this device.">
  {#if library.lockStatus === 'unlocked'}
    <LockSettings onselect={(selected) => (change = selected)} />
  {:else}
    <Panel title="The lock is off">
      <p>
        With the lock on, every profile’s ratings, notes, searches and friends are encrypted, and so are your automatic
        backups, earlier ones included. Hushpick asks for your passphrase each time it opens.
      </p>
      <div class="cluster">
        <Button
          variant="primary"
          icon={Lock}
          disabled={library.lockStatus !== 'off'}
          onclick={() => (change = LOCK_CHANGES.turnOn)}
        >
          Choose a passphrase…
        </Button>
      </div>
    </Panel>
  {/if}
  <Panel title="What the lock leaves out">
    <p>
      Catalogs are not encrypted, even one built from a table of your own. Nor are exports, taste files, or backups that
      you saved by hand before. Traces from before the lock can stay on the disk for a while.
    </p>
  </Panel>
</Page>

{#if change}<LockChangeDialog {change} onclose={() => (change = undefined)} />{/if}
