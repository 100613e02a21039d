<script lang="ts">
  import Button from '../components/Button.svelte';
  import Link from '../components/Link.svelte';
  import Notice from '../components/Notice.svelte';
  import { engine } from '../services/engine.svelte.ts';
</script>

{#if engine.status === 'failed'}
  <Notice severity="error" title="Hushpick cannot make picks just now">
    {engine.errorMessage}
    {#snippet actions()}
      <Button small onclick={() => engine.restart()}>Restart</Button>
      <Link to="catalogs">Catalogs</Link>
    {/snippet}
  </Notice>
{/if}
