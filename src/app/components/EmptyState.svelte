<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './icon.ts';

  const {
    icon: IconComponent,
    title,
    actions,
    children,
  }: { icon?: Icon; title: string; actions?: Snippet; children?: Snippet } = $props();
</script>

<div class="empty stack">
  {#if IconComponent}<span class="glyph"><IconComponent size={26} strokeWidth={1.5} /></span>{/if}
  <h2>{title}</h2>
  {#if children}<div class="muted">{@render children()}</div>{/if}
  {#if actions}<div class="cluster">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    --gap: var(--space-3);
    align-items: center;
    max-width: 32rem;
    margin-inline: auto;
    padding-block: var(--space-7);
    text-align: center;
  }

  .glyph {
    display: flex;
    padding: var(--space-4);
    border-radius: 50%;
    background: var(--accent-wash);
    color: var(--accent);
  }

  .cluster {
    justify-content: center;
    margin-top: var(--space-2);
  }
</style>
