<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import Link from '../components/Link.svelte';
  import { useServices } from '../services/context.ts';
  import { library } from '../services/library-instance.ts';
  import { isTextInputEvent } from './keyboard.ts';
  import { ROUTE_ICONS } from './route-icons.ts';
  import { getRoutesInSection } from './route.ts';

  const { router } = useServices();
  const mainRoutes = getRoutesInSection(router.routes, 'main');
  const activePath = $derived(
    router.route?.nav?.section === 'more' ? 'more' : (router.route?.parentPath ?? router.path),
  );

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== '/' || isTextInputEvent(event) || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    router.navigate('search');
  }
</script>

<svelte:window {onkeydown} />

<header>
  <Link to="" class="wordmark"><i>hush</i>pick</Link>
  <nav aria-label="Main">
    {#each mainRoutes as { path, label } (path)}
      {const IconComponent = $derived(ROUTE_ICONS[path])}
      <Link to={path} aria-current={path === activePath ? 'page' : undefined}>
        {#if IconComponent}<IconComponent size={20} strokeWidth={1.75} />{/if}{label}
      </Link>
    {/each}
  </nav>
  <Link to="search" variant="secondary" aria-keyshortcuts="/"><Search size={16} />Search</Link>
  {#if library.lockStatus === 'unlocked'}
    {#await import('../features/lock/UnlockedSession.svelte') then { default: UnlockedSession }}<UnlockedSession
      />{/await}
  {/if}
</header>

<style>
  header {
    display: flex;
    align-items: center;
    gap: var(--space-5);
    height: 4.25rem;
    border-bottom: 1px solid var(--line);
  }

  header :global(.wordmark) {
    margin-right: auto;
    color: var(--ink);
    font: 620 1.625rem/1 var(--serif);
    letter-spacing: -0.025em;
    text-decoration: none;
  }

  header > :global(.button) {
    min-height: 2.25rem;
  }

  i {
    color: var(--accent);
    font-weight: 340;
  }

  nav {
    display: flex;
    align-self: stretch;
    gap: var(--space-6);
  }

  nav :global(a) {
    display: flex;
    align-items: center;
    color: var(--muted);
    font-size: 0.9375rem;
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
  }

  nav :global(a:hover) {
    color: var(--ink);
  }

  nav :global(a[aria-current]) {
    color: var(--accent);
    box-shadow: 0 2px 0 var(--accent);
  }

  @media (width >= 48rem) {
    nav :global(svg) {
      display: none;
    }
  }

  @media (width < 48rem) {
    header {
      gap: var(--space-2);
      height: 3.25rem;
    }

    nav {
      position: fixed;
      inset: auto 0 0;
      z-index: 10;
      gap: 0;
      height: var(--tab-bar);
      padding-bottom: env(safe-area-inset-bottom);
      border-top: 1px solid var(--line);
      background: var(--surface);
    }

    nav :global(a) {
      flex: 1;
      flex-direction: column;
      justify-content: center;
      gap: 2px;
      font-size: var(--text-xs);
      outline-offset: -3px;
    }

    nav :global(a[aria-current]) {
      box-shadow: 0 -2px 0 var(--accent);
    }
  }
</style>
