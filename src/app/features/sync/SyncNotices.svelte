<!-- @component Shown above every screen while syncing needs the user. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Link from '../../components/Link.svelte';
  import Notice from '../../components/Notice.svelte';
  import { useServices } from '../../services/context.ts';
  import { syncService } from './sync-service.svelte.ts';

  const { router } = useServices();
  let isDismissed = $state(false);
  // Once another device has been merged, a foreign file is more likely someone else's.
  const hasBlockedDevice = $derived(
    syncService.directoryOutcomes.some(
      ({ status }) => status === 'newer' || (status === 'foreign' && syncService.state?.peers.length === 0),
    ),
  );
  const needsAttention = $derived(Boolean(syncService.errorMessage ?? syncService.pendingPrompt) || hasBlockedDevice);
</script>

{#if syncService.needsPermission}
  <Notice severity="warning">
    Sync is paused until you let Hushpick use “{syncService.directory?.name}” again.
    {#snippet actions()}<Button small onclick={() => syncService.resume()}>Resume sync</Button>{/snippet}
  </Notice>
{:else if needsAttention && !isDismissed && router.path !== 'sync'}
  <Notice severity="warning" ondismiss={() => (isDismissed = true)}>
    Your devices are not in sync. <Link to="sync">See why</Link>
  </Notice>
{/if}
