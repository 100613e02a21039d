<!-- @component Renders the current route inside an error boundary, so that navigation still works after an error. -->
<script lang="ts">
  import Link from '../components/Link.svelte';
  import Loading from '../components/Loading.svelte';
  import Page from '../components/Page.svelte';
  import { useServices } from '../services/context.ts';
  import RouteError from './RouteError.svelte';

  const { router } = useServices();
  const { route } = router;
</script>

{#snippet failed(error: unknown)}<RouteError {error} />{/snippet}

{#if route}
  {#await route.load()}
    <Loading />
  {:then { default: Content }}
    <svelte:boundary {failed} onerror={(error) => reportError(error)}><Content /></svelte:boundary>
  {:catch error}
    {@render failed(error)}
  {/await}
{:else}
  <Page title="There is no such page" narrow><p><Link to="">Go to your picks</Link></p></Page>
{/if}
