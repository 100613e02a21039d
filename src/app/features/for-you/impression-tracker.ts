import type { Attachment } from 'svelte/attachments';
import type { ItemCard, ItemMetadata } from '../../../domain/items.ts';
import { library } from '../../services/library-instance.ts';
import { recordImpressions } from './impression-records.ts';

/** A tile is in view if this fraction of its area is in the viewport of a visible page. */
const MIN_VISIBLE_RATIO = 0.6;
/** A tile counts as an impression if it is in view at two consecutive samples. */
const SAMPLE_INTERVAL_MS = 2000;

/** Records an impression for each attached tile that stays in view. */
export class ImpressionTracker {
  readonly #workByTile = new WeakMap<Element, ItemMetadata>();
  /** The tiles in view, each with whether it has been in view since the previous sample. */
  readonly #wasSampledByTile = new Map<Element, boolean>();
  readonly #timer = setInterval(() => this.#sampleTiles(), SAMPLE_INTERVAL_MS);
  readonly #observer = new IntersectionObserver(
    (changes) => {
      for (const { target, intersectionRatio } of changes) {
        if (intersectionRatio >= MIN_VISIBLE_RATIO && target.isConnected) this.#wasSampledByTile.set(target, false);
        else this.#wasSampledByTile.delete(target);
      }
    },
    { threshold: MIN_VISIBLE_RATIO },
  );

  readonly createAttachment =
    ({ work }: ItemCard): Attachment =>
    (tile) => {
      this.#workByTile.set(tile, work);
      this.#observer.observe(tile);
      return () => {
        this.#observer.unobserve(tile);
        this.#wasSampledByTile.delete(tile);
      };
    };

  stop(): void {
    clearInterval(this.#timer);
    this.#observer.disconnect();
  }

  #sampleTiles(): void {
    // A profile without entries stores nothing, and a modal dialog covers the tiles.
    const isCounting = library.entries.length > 0 && !document.hidden && !document.querySelector('dialog[open]');
    const works: ItemMetadata[] = [];
    for (const [tile, wasSampled] of this.#wasSampledByTile) {
      const work = this.#workByTile.get(tile);
      if (work && isCounting && wasSampled) works.push(work);
      this.#wasSampledByTile.set(tile, isCounting);
    }
    // `Library` reports a storage error.
    if (works.length > 0) recordImpressions(works).catch(() => undefined);
  }
}
