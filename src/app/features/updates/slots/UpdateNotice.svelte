<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { appVersion } from '../app-version.svelte.ts';

  let dismissedStatus = $state<typeof appVersion.updateStatus>();
</script>

{#if appVersion.updateStatus !== undefined && appVersion.updateStatus !== dismissedStatus}
  <Notice ondismiss={() => (dismissedStatus = appVersion.updateStatus)}>
    {appVersion.updateStatus === 'waiting' ? 'A new version of Hushpick is ready.' : 'Hushpick has been updated.'}
    Your ratings and catalogs stay as they are.
    {#snippet actions()}
      <Button small variant="primary" onclick={() => appVersion.reload()}>Reload to update</Button>
    {/snippet}
  </Notice>
{/if}
