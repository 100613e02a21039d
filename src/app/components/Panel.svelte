<script lang="ts">
  import type { Snippet } from 'svelte';

  const {
    title,
    subtitle,
    actions,
    children,
  }: { title?: string; subtitle?: string; actions?: Snippet; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  {#if title}
    <header class="cluster spread">
      <div>
        <h2>{title}</h2>
        {#if subtitle}<p class="small muted">{subtitle}</p>{/if}
      </div>
      {#if actions}<div class="cluster">{@render actions()}</div>{/if}
    </header>
  {/if}
  {@render children()}
</section>

<style>
  section {
    padding: clamp(var(--space-4), 3vw, var(--space-5));
    border: 1px solid var(--line);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  h2 {
    font-size: 1.25rem;
  }

  p {
    margin-top: var(--space-1);
  }
</style>
