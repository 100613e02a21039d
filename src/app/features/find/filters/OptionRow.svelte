<!-- @component One facet value, drawn over a bar whose width is `count / maxCount`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    text: string;
    count: number;
    maxCount: number;
    isSelected: boolean;
    onclick: () => void;
    children?: Snippet;
  }

  const { text, count, maxCount, isSelected, onclick, children }: Props = $props();
</script>

<li>
  <button type="button" class="small" aria-pressed={isSelected} style:--share="{(100 * count) / maxCount}%" {onclick}>
    <span class="text">{text}</span> <span class="muted">{count.toLocaleString('en')}</span>
  </button>
  {@render children?.()}
</li>

<style>
  li,
  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  li {
    padding-block: 1px;
  }

  button {
    flex: 1;
    justify-content: space-between;
    min-height: 1.875rem;
    padding: 0 var(--space-2);
    border: 1px solid transparent;
    border-radius: 0.375rem;
    background: linear-gradient(to right, var(--sunken) var(--share), transparent 0) no-repeat;
    text-align: start;
    font-variant-numeric: tabular-nums;

    &:hover {
      border-color: var(--line-strong);
    }

    &[aria-pressed='true'] {
      border-color: var(--accent);
      background: var(--accent-wash);
      font-weight: 600;
    }
  }

  .text {
    overflow-wrap: anywhere;
  }
</style>
