<!-- @component Cover art with `children` below it. Put tiles in `<ul class="tiles">`, each in an `<li>`.
     In `tiles wide`, a narrow screen has one tile per row, with `children` beside the cover. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ItemMetadata } from '../../domain/items.ts';
  import CoverArt from './cover-art/CoverArt.svelte';
  import Link from './Link.svelte';

  interface Props {
    work: ItemMetadata;
    /** The catalog item id. If defined, the cover links to the item page. */
    id?: string;
    children?: Snippet;
  }

  const { work, id, children }: Props = $props();
</script>

<article class="stack" aria-label={work.title}>
  {#if id === undefined}
    <CoverArt {work} />
  {:else}
    <Link to="item" state={{ id, work }} data-control="open"><CoverArt {work} /></Link>
  {/if}
  <div class="body stack">{@render children?.()}</div>
</article>

<style>
  article {
    --gap: var(--space-2);
    height: 100%;
  }

  .body {
    --gap: var(--space-2);
    flex: 1;
  }

  @media (width < 34rem) {
    :global(.tiles.wide) article {
      --stars-width: 9.5rem;
      display: grid;
      grid-template-columns: 36% minmax(0, 1fr);
      align-items: start;
      gap: var(--space-4);
    }
  }

  article > :global(a) {
    border-radius: 4px;
    text-decoration: none;
    transition: translate var(--quick);
  }

  article > :global(a:hover) {
    translate: 0 -3px;
  }
</style>
