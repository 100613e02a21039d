<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ItemMetadata } from '../../domain/items.ts';
  import { formatKindLabel } from '../services/format.ts';
  import CoverArt from './cover-art/CoverArt.svelte';
  import Link from './Link.svelte';

  interface Props {
    work: ItemMetadata;
    /** The catalog item id. With this or `entryId`, the title links to the item page. */
    id?: string;
    entryId?: string;
    /** Controls at the end of the row. */
    actions?: Snippet;
    /** More lines under the title. */
    children?: Snippet;
  }

  const { work, id, entryId, actions, children }: Props = $props();
  const metadataParts = $derived(
    [formatKindLabel(work.kind), work.year, work.creators?.[0], work.genres?.slice(0, 3).join(', ')].filter(Boolean),
  );

  /** Until a new row has been laid out, WebKit reports a height of 0 to a virtual list, which then drops the row. */
  const forceLayout = (row: HTMLElement): void => void row.getBoundingClientRect();
</script>

<article aria-label={work.title} {@attach forceLayout}>
  <div class="cover"><CoverArt {work} thumbnail /></div>
  <div class="body cluster spread">
    <div class="content">
      <p class="title">
        {#if id === undefined && entryId === undefined}
          {work.title}
        {:else}
          <Link to="item" state={{ id, entryId, work }} data-control="open">{work.title}</Link>
        {/if}
      </p>
      {#if metadataParts.length > 0}<p class="small muted">{metadataParts.join(' · ')}</p>{/if}
      {@render children?.()}
    </div>
    {#if actions}<div class="actions cluster">{@render actions()}</div>{/if}
  </div>
</article>

<style>
  article {
    display: flex;
    align-items: flex-start;
    gap: var(--space-4);
    padding-block: var(--space-3);
    border-bottom: 1px solid var(--line);
  }

  .cover {
    flex: none;
    width: 2.5rem;
  }

  .body {
    --gap: var(--space-1) var(--space-4);
    flex: 1;
    min-width: 0;
    min-height: 3.33rem;
  }

  .content {
    flex: 1 1 14rem;
    min-width: 0;
  }

  .actions :global(.feedback-buttons) {
    flex: none;
  }

  /* Rows then align, whether they have one feedback button or three. */
  @media (width >= 48rem) {
    .actions :global(.feedback-buttons) {
      width: 11rem;
    }
  }

  .title {
    font: 500 var(--text-lg) / 1.35 var(--serif);
  }

  .title :global(a) {
    color: inherit;
    text-decoration: none;
  }

  .title :global(a:hover) {
    text-decoration: underline;
  }
</style>
