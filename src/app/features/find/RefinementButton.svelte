<!-- @component A button that refines the search. `count` is the number of items that would match afterwards. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Button from '../../components/Button.svelte';

  const { text, count, ...rest }: HTMLButtonAttributes & { text: string; count: number } = $props();
</script>

<Button small {...rest}>
  <span class="text">{text}</span> <span class="count">{count.toLocaleString('en')}</span>
</Button>

<style>
  .text {
    text-align: start;
    overflow-wrap: anywhere;
  }

  .count {
    flex: none;
    margin-inline-end: calc(-1 * var(--space-1));
    padding: 0.0625rem 0.4rem;
    border-radius: 1rem;
    background: var(--sunken);
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 400;
    font-variant-numeric: tabular-nums;
  }
</style>
