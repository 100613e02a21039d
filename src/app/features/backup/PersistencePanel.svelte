<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import { storagePersistence } from './backup-services.ts';
  import StorageExpiryWarning from './StorageExpiryWarning.svelte';

  const STATUS_MESSAGES = {
    granted: 'The browser has agreed to keep your library when space runs low. Clearing site data still erases it.',
    off: 'The browser has not promised to keep your library. If the device runs low on space, it may clear it.',
    refused:
      'The browser said no, so it may clear your library if the device runs low on space. It often says yes once Hushpick is installed or bookmarked.',
    unsupported: 'This browser makes no promise to keep your library, so backups matter all the more.',
  };
</script>

<Panel title="Protection from clean-ups">
  {#if storagePersistence.status}<p role="status">{STATUS_MESSAGES[storagePersistence.status]}</p>{/if}
  {#if storagePersistence.status === 'off' || storagePersistence.status === 'refused'}
    <div class="cluster"><Button onclick={() => storagePersistence.request()}>Ask the browser to keep it</Button></div>
  {/if}
  {#if storagePersistence.expiresInSevenDays}<Notice severity="warning"><StorageExpiryWarning /></Notice>{/if}
</Panel>
