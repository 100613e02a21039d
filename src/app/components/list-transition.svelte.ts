import type { Attachment } from 'svelte/attachments';
import { prefersReducedMotion } from 'svelte/motion';
import { waitForNextFrame } from './next-frame.ts';

const TIMING = { duration: 240, easing: 'cubic-bezier(0.33, 1, 0.68, 1)' };
/** A row this close below the viewport may enter it, if the rows above it become shorter. */
const VIEWPORT_MARGIN_PX = 100;

const isInViewport = ({ top, bottom }: DOMRect): boolean => bottom > 0 && top < innerHeight;

/** Skips the style, layout and paint of the contents of `tiles` in the next frame. */
async function deferRendering(tiles: Element[]): Promise<void> {
  for (const tile of tiles) tile.classList.add('deferred');
  await waitForNextFrame();
  for (const tile of tiles) tile.classList.remove('deferred');
}

/**
 * When `getItems()` changes, lays out once the children of a `.tiles` list that can be in view, and animates them to
 * their new positions. Svelte's `animate:` lays out all of them three times. Call it during component initialization.
 */
export function createListTransition(getItems: () => readonly { id: string }[]): Attachment {
  const items = $derived(getItems());
  let renderedItems: readonly { id: string }[] = [];
  let list: Element | undefined;
  let startPositions: { tile: Element; from: DOMRect }[] = [];
  let animations: Animation[] = [];

  $effect.pre(() => {
    startPositions = [...(list?.children ?? [])].map((tile) => ({ tile, from: tile.getBoundingClientRect() }));
    // Removing the focused element would force a layout in the middle of the update.
    const focusedId = renderedItems[startPositions.findIndex(({ tile }) => tile.contains(document.activeElement))]?.id;
    if (focusedId !== undefined && items.every(({ id }) => id !== focusedId))
      (document.activeElement as HTMLElement).blur();
    for (const animation of animations) animation.cancel();
    renderedItems = items;
  });

  $effect(() => {
    void items;
    const leadingTiles = startPositions.flatMap(({ tile, from }) =>
      from.top < innerHeight + VIEWPORT_MARGIN_PX ? tile : [],
    );
    if (list && leadingTiles.length < startPositions.length)
      void deferRendering([...list.children].slice(leadingTiles.length).filter((tile) => !leadingTiles.includes(tile)));
    animations = startPositions
      .splice(0)
      .filter(({ tile }) => tile.isConnected && !prefersReducedMotion.current)
      .map(({ tile, from }) => ({ tile, from, to: tile.getBoundingClientRect() }))
      .filter(({ from, to }) => (from.x !== to.x || from.y !== to.y) && (isInViewport(from) || isInViewport(to)))
      .map(({ tile, from, to }) =>
        tile.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, '0 0'] }, TIMING),
      );
  });

  return (element) => void (list = element);
}
