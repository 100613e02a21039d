<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** A sentence under the title. */
    subtitle?: string;
    /** Uses a narrow column, for text and forms, instead of the full width. */
    narrow?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, subtitle, narrow = false, actions, children }: Props = $props();
</script>

<div class={['page stack', { narrow }]}>
  <header class="cluster spread">
    <div>
      <h1 tabindex="-1">{title}</h1>
      {#if subtitle}<p class="muted">{subtitle}</p>{/if}
    </div>
    {#if actions}<div class="actions cluster">{@render actions()}</div>{/if}
  </header>
  {@render children()}
</div>

<style>
  .page {
    --gap: var(--space-5);
  }

  .narrow {
    max-width: 48rem;
    margin-inline: auto;
  }

  header {
    --gap: var(--space-4);
    align-items: flex-end;
  }

  p {
    max-width: 42rem;
    margin-top: var(--space-2);
    text-wrap: pretty;
  }

  @media (width < 30rem) {
    header {
      --gap: var(--space-3);
    }

    p {
      margin-top: var(--space-1);
      font-size: var(--text-sm);
    }

    .actions :global(.button) {
      padding-inline: 0.625rem;
      font-size: 0.8125rem;
    }
  }
</style>
