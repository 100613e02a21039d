<script lang="ts">
  import { getErrorMessage } from '../../util/errors.ts';
  import Button from '../components/Button.svelte';
  import Notice from '../components/Notice.svelte';
  import Page from '../components/Page.svelte';

  const { error }: { error: unknown } = $props();
</script>

<Page title="This screen could not open" subtitle="Everything that you saved is still here." narrow>
  <Notice severity="error">
    {getErrorMessage(error)}
    {#snippet actions()}<Button small onclick={() => location.reload()}>Reload</Button>{/snippet}
  </Notice>
</Page>
