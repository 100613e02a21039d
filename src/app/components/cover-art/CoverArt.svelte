<!-- @component An item's generated cover, as wide as its container. A `thumbnail` omits the text. -->
<script lang="ts">
  import type { ItemMetadata } from '../../../domain/items.ts';
  import { isScreenKind } from '../../../domain/kinds.ts';
  import { createCoverDesign } from './design.ts';
  import { computeTitleFontSize } from './title-size.ts';

  const { work, thumbnail = false }: { work: ItemMetadata; thumbnail?: boolean } = $props();
  // Each engine response contains new objects for the same items. Deriving primitives avoids rendering again.
  const { kind, title, year } = $derived(work);
  const genres = $derived(work.genres?.join());
  const design = $derived(createCoverDesign(title, year, genres));
  const fontSize = $derived(computeTitleFontSize(title));
</script>

<span
  class={['cover-art', design.era, { thumbnail, poster: isScreenKind(kind), book: kind === 'book' }]}
  style:--background={design.background}
  style:color={design.textColor}
>
  {#if !thumbnail}
    <span class="text-block">
      <span class="title" style:--size="{fontSize}cqw">{title}</span>
      <span class="creator">{[year, work.creators?.[0]].filter(Boolean).join(' · ')}</span>
    </span>
  {/if}
  <svg viewBox="0 0 100 64" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
    {#each design.shapes as { path, tone, width }, index (index)}
      <path d={path} fill={width ? 'none' : design[tone]} stroke={width ? design[tone] : 'none'} stroke-width={width} />
    {/each}
  </svg>
</span>

<style>
  .cover-art {
    container-type: inline-size;
    contain: strict;
    position: relative;
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    width: 100%;
    aspect-ratio: 3 / 4;
    overflow: hidden;
    border-radius: 3px;
    background: var(--background);
    box-shadow:
      0 1px 2px #0003,
      0 8px 14px -10px #0008;
  }

  .book {
    border-radius: 2px 6px 6px 2px;
  }

  /* The crease of a spine. */
  .book::after {
    content: '';
    position: absolute;
    inset: 0;
    border-radius: inherit;
    background: linear-gradient(90deg, #fff2, #0002 2.2%, #fff1 3%, transparent 5%);
    box-shadow: inset 0 0 0 1px #ffffff14;
  }

  .text-block {
    display: flex;
    flex-direction: column;
    gap: 3cqw;
    min-height: 0;
    padding: 9cqw 7cqw 0 9cqw;
  }

  .title {
    display: -webkit-box;
    padding-bottom: 0.12em;
    overflow: hidden;
    font: 520 var(--size) / 1.06 var(--serif);
    letter-spacing: -0.01em;
    text-wrap: balance;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 5;
    line-clamp: 5;
  }

  .creator {
    flex: none;
    overflow: hidden;
    font: 500 max(0.6875rem, 5cqw) / 1.2 var(--sans);
    letter-spacing: 0.06em;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  svg {
    width: 100%;
    stroke-linecap: round;
  }

  .thumbnail {
    justify-content: flex-end;
  }

  .thumbnail svg {
    height: 72%;
  }

  /* A poster has its art on top, and a dark billing block with centred text below. */
  .poster {
    flex-direction: column-reverse;
    border-radius: 0;
  }

  .poster svg {
    flex: 1 1 0;
    height: auto;
    min-height: 0;
  }

  .poster .text-block {
    justify-content: center;
    min-height: 44cqw;
    padding: 5cqw 7cqw;
    background: oklch(from var(--background) 0.2 calc(c / 2) h);
    color: oklch(from var(--background) 0.96 0.02 h);
    text-align: center;
  }

  .poster.thumbnail {
    padding-bottom: 30%;
    background: linear-gradient(transparent 77%, oklch(from var(--background) 0.2 calc(c / 2) h) 0) var(--background);
  }

  .title-card .text-block {
    padding-inline: 8cqw;
    text-align: center;
  }

  .title-card .title {
    font-size: calc(var(--size) * 0.76);
    font-weight: 480;
    line-height: 1.2;
    letter-spacing: 0.07em;
    text-transform: uppercase;
  }

  .script .title {
    font-style: italic;
    font-weight: 480;
  }

  .heavy .title {
    font-size: calc(var(--size) * 0.96);
    font-weight: 850;
    font-variation-settings: 'opsz' 14;
    line-height: 1;
    letter-spacing: -0.025em;
  }

  .current .title {
    font: 650 calc(var(--size) * 0.76) / 1.16 var(--sans);
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
</style>
