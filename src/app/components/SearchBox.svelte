<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { HTMLInputAttributes } from 'svelte/elements';

  let { label, value = $bindable(''), ...rest }: HTMLInputAttributes & { label: string; value: string } = $props();
</script>

<div>
  <Search size={18} />
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    maxlength="200"
    autocomplete="off"
    spellcheck="false"
    bind:value
    {...rest}
  />
</div>

<style>
  div {
    position: relative;
    display: flex;
    align-items: center;
    color: var(--muted);
  }

  div :global(svg) {
    position: absolute;
    left: var(--space-4);
    pointer-events: none;
  }

  input {
    width: 100%;
    min-height: 2.75rem;
    padding-left: 2.75rem;
    border-radius: 1.5rem;
    color: var(--ink);
  }
</style>
