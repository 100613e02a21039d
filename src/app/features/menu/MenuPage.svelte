<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import { useServices } from '../../services/context.ts';
  import { getRoutesInSection } from '../../shell/route.ts';
  import { MENU_ICONS } from './menu-icons.ts';

  const { router } = useServices();
</script>

<Page title="More" narrow>
  <ul class="plain-list">
    {#each getRoutesInSection(router.routes, 'more') as { path, label, nav } (path)}
      {const IconComponent = $derived(MENU_ICONS[path])}
      <li>
        <Link to={path}>
          {#if IconComponent}<span class="icon"><IconComponent size={20} strokeWidth={1.75} /></span>{/if}
          <span class="content">
            <span class="label">{label}</span> <span class="small muted">{nav?.summary}</span>
          </span>
          <ChevronRight size={18} />
        </Link>
      </li>
    {/each}
  </ul>
</Page>

<style>
  li :global(a) {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    padding-block: var(--space-4);
    border-bottom: 1px solid var(--line);
    color: inherit;
    text-decoration: none;
  }

  li :global(a:hover) {
    color: var(--accent);
  }

  .icon {
    display: flex;
    padding: var(--space-3);
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
  }

  .content {
    display: grid;
    flex: 1;
  }

  .label {
    font: 500 1.25rem/1.3 var(--serif);
  }
</style>
