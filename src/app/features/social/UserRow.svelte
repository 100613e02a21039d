<script lang="ts">
  import type { Snippet } from 'svelte';

  const { name, badge, actions, children }: { name: string; badge?: string; actions?: Snippet; children?: Snippet } =
    $props();
</script>

<article aria-label={name}>
  <span class="initial" aria-hidden="true">{[...name][0]}</span>
  <div class="stack">
    <div class="header cluster spread">
      <p class="cluster">
        <strong>{name}</strong>{#if badge}<span class="chip">{badge}</span>{/if}
      </p>
      {#if actions}<div class="cluster">{@render actions()}</div>{/if}
    </div>
    {@render children?.()}
  </div>
</article>

<style>
  article {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-3);
    padding-block: var(--space-3);
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .initial {
    display: grid;
    place-items: center;
    width: 2.5rem;
    height: 2.5rem;
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
    font: 1.25rem var(--serif);
    text-transform: uppercase;
  }

  .header {
    min-height: 2.5rem;
  }

  .stack {
    --gap: var(--space-2);
  }
</style>
