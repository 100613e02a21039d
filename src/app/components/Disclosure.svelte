<!-- @component Collapsible details, such as a formula or a chart's table. `children` is rendered only while `open`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { summary, open = $bindable(false), children }: { summary: string; open?: boolean; children: Snippet } = $props();
</script>

<details bind:open>
  <summary>{summary}</summary>
  {#if open}<div class="stack">{@render children()}</div>{/if}
</details>

<style>
  summary {
    width: fit-content;
    padding-block: 0.125rem;
    color: var(--accent);
    font-size: var(--text-sm);
    font-weight: 500;
  }

  div {
    --gap: var(--space-3);
    padding-top: var(--space-3);
  }
</style>
