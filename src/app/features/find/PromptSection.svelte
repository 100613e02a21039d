<!-- @component Layout shared by the facet question, critique and repair panels. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, title, action, children }: { label: string; title: string; action?: Snippet; children: Snippet } =
    $props();
</script>

<section class="stack" aria-label={label}>
  <div class="cluster spread">
    <h2>{title}</h2>
    {@render action?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    --gap: var(--space-3);
    padding: var(--space-4) 1.25rem;
    border-radius: var(--radius-lg);
    background: var(--accent-wash);
  }

  div {
    flex-wrap: nowrap;

    > :global(.button) {
      flex: none;
    }
  }

  h2 {
    font-size: 1.25rem;
    overflow-wrap: anywhere;
  }

  section :global(.button.secondary:not(:hover)) {
    background: var(--surface);
  }

  /* On a phone each group of choices is one row to swipe, which keeps the results in reach. */
  @media (width < 48rem) {
    section :global(.scroll-row) {
      flex-wrap: nowrap;
      margin: calc(-1 * var(--space-1)) -1.25rem;
      padding: var(--space-1) 1.25rem;
      overflow-x: auto;
      scrollbar-width: none;
    }

    section :global(.scroll-row > *) {
      flex: none;
      max-width: 85%;
    }
  }
</style>
