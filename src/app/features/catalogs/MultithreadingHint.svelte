<!-- @component On a host without cross-origin isolation headers, shared memory is available only from the second
     page load. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import { appVersion } from '../updates/app-version.svelte.ts';
</script>

{#if appVersion.installedAfterLoad && !crossOriginIsolated && navigator.hardwareConcurrency > 1}
  <Notice>
    After one reload, a build can use all of this device's cores.
    {#snippet actions()}<Button small onclick={() => location.reload()}>Reload</Button>{/snippet}
  </Notice>
{/if}
