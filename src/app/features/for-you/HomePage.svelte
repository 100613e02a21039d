<!-- @component Shows onboarding on a first visit, until the user leaves it, and recommendations otherwise. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import Loading from '../../components/Loading.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import { loadSlot } from '../../shell/load-slot.ts';
  import RouteError from '../../shell/RouteError.svelte';

  const { router } = useServices();

  async function loadPage(): Promise<{ default: Component }> {
    // Once the app is cached this downloads nothing, and it overlaps with loading the library.
    if (navigator.serviceWorker?.controller)
      void Promise.allSettled([import('./ForYouPage.svelte'), loadSlot('for-you-control')]);
    await library.whenReady;
    const welcome = router.state.welcome ?? library.entries.length === 0;
    router.updateState({ welcome });
    const pageModule = await (welcome ? import('./OnboardingPage.svelte') : import('./ForYouPage.svelte'));
    // Yield, or evaluating the module and rendering it would be one long task.
    await new Promise((resolve) => setTimeout(resolve));
    return pageModule;
  }
</script>

{#await loadPage()}<Loading />{:then { default: Content }}<Content />{:catch error}<RouteError {error} />{/await}
