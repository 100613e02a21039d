<script lang="ts">
  import { untrack } from 'svelte';
  import UnreadableRecordsNotice from '../components/UnreadableRecordsNotice.svelte';
  import { provideServices, type Services } from '../services/context.ts';
  import { library } from '../services/library-instance.ts';
  import { preferences } from '../services/preferences.ts';
  import AppHeader from './AppHeader.svelte';
  import DropOverlay from './DropOverlay.svelte';
  import EngineErrorNotice from './EngineErrorNotice.svelte';
  import RouteError from './RouteError.svelte';
  import RouteOutlet from './RouteOutlet.svelte';
  import { restoreScrollPosition } from './scroll-restoration.ts';
  import Slot from './Slot.svelte';
  import ToastBar from './ToastBar.svelte';

  const { services }: { services: Services } = $props();
  const { router } = provideServices(untrack(() => services));
  let main: HTMLElement | undefined = $state();

  $effect(() => {
    if (router.navigationId === 0) return;
    untrack(() => main)?.focus({ preventScroll: true });
    return restoreScrollPosition(untrack(() => router.savedScrollY) ?? 0);
  });

  $effect(() => {
    document.documentElement.dataset.theme = preferences.theme.value;
  });
</script>

<!-- The browser stores window titles in its history, so they never name an item. -->
<svelte:head><title>{router.path && router.route ? `${router.route.label} · ` : ''}Hushpick</title></svelte:head>

{#if library.lockStatus === 'locked'}
  {#await import('../features/lock/LockScreen.svelte') then { default: LockScreen }}<LockScreen
    />{:catch error}<RouteError {error} />{/await}
{:else}
  <div class="frame">
    <AppHeader />
    <main tabindex="-1" aria-label={router.route?.label} bind:this={main}>
      <div class="notices stack"><EngineErrorNotice /><UnreadableRecordsNotice /><Slot name="shell" props={{}} /></div>
      {#key router.navigationId}<RouteOutlet />{/key}
    </main>
  </div>
  <ToastBar />
  <DropOverlay />
{/if}

<style>
  .frame {
    max-width: 84rem;
    margin-inline: auto;
    padding-inline: clamp(var(--space-4), 4vw, var(--space-7));
  }

  main {
    padding-block: clamp(var(--space-5), 3vw, 2.5rem) calc(var(--tab-bar) + 6rem);
  }

  .notices {
    --gap: var(--space-2);
  }

  .notices:has(:global(*)) {
    margin-bottom: var(--space-5);
  }
</style>
