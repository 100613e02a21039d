<script lang="ts">
  import ArrowUpRight from '@lucide/svelte/icons/arrow-up-right';
  import type { Snippet } from 'svelte';

  const { href, children }: { href: string; children: Snippet } = $props();
</script>

<a {href} target="_blank" rel="noopener noreferrer" referrerpolicy="no-referrer">
  {@render children()}<span class="arrow">&NoBreak;<ArrowUpRight size={14} /></span><span class="visually-hidden">
    (opens another site)
  </span>
</a>

<style>
  .arrow {
    white-space: nowrap;
  }

  a :global(svg) {
    margin-left: 0.1em;
    vertical-align: -0.1em;
  }
</style>
