import type { ItemCard } from '../../../domain/items.ts';
import type { Library, Undo } from '../../services/library.svelte.ts';

/** Marks some of `cards` as seen. Each edit is committed immediately, and all can be undone together. */
export class SeenBatch {
  readonly cards: readonly ItemCard[];
  readonly #library: Library;
  readonly #undoById = new Map<string, Promise<Undo>>();

  constructor(library: Library, cards: readonly ItemCard[]) {
    this.#library = library;
    this.cards = cards;
  }

  /**
   * Retracts this batch's edit of the item, or else marks it as seen unless it already `hasEntry`. Returns the number of
   * marked items.
   */
  async toggleSeen({ id, work }: ItemCard, hasEntry: boolean): Promise<number> {
    if (this.#undoById.has(id)) await this.#undoEdit(id);
    else if (!hasEntry) {
      const edit = this.#library.setFeedback(work, { state: 'seen' });
      this.#undoById.set(id, edit);
      await edit.catch((error: unknown) => {
        this.#undoById.delete(id);
        throw error;
      });
    }
    return this.#undoById.size;
  }

  async undoAll(): Promise<void> {
    await Promise.all(Array.from(this.#undoById.keys(), (id) => this.#undoEdit(id)));
  }

  async #undoEdit(id: string): Promise<void> {
    const undo = await this.#undoById.get(id);
    await undo?.();
    this.#undoById.delete(id);
  }
}
