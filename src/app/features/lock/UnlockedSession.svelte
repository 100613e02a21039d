<!-- @component Mounted while the tab has the key: Lock now, and everything else that locks the library again. -->
<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import Button from '../../components/Button.svelte';
  import { library } from '../../services/library-instance.ts';
  import { backupManager } from '../backup/backup-services.ts';
  import { disableFormPersistence } from './form-persistence.ts';
  import { DEFAULT_IDLE_TIMEOUT_MINUTES, startIdleTimer } from './idle-timer.ts';

  const lockAllTabs = (): void => library.database.lockAllTabs();

  function getTimeoutMs(): number {
    return (backupManager.device?.idleTimeoutMinutes ?? DEFAULT_IDLE_TIMEOUT_MINUTES) * 60_000 || Infinity;
  }

  $effect(() => startIdleTimer(getTimeoutMs, lockAllTabs));
  $effect(disableFormPersistence);
</script>

<!-- A page in the back/forward cache retains its key, and misses the other tabs' messages. -->
<svelte:window onpageshow={({ persisted }) => persisted && lockAllTabs()} />

<Button variant="quiet" icon={Lock} small aria-label="Lock now" onclick={lockAllTabs}>Lock</Button>
