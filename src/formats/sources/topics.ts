import type { TopicTable } from '../../domain/items.ts';
import { buildIndptr } from '../../math/csr-matrix.ts';
import type { ItemLinker, ItemReference } from './item-linker.ts';

export interface TopicDescription {
  /** The topic's name, followed by other ways to ask for it. */
  phrasings: string[];
  /** The best answers come first. */
  references: ItemReference[];
}

/** Resolves the references of `topics` to items. A title that the catalog lacks is dropped, as is a topic without any. */
export function buildTopicTable(topics: readonly TopicDescription[], linker: ItemLinker): TopicTable {
  const linkedTopics = topics
    .map(({ phrasings, references }) => ({
      phrasings,
      items: [...new Set(references.flatMap((reference) => linker.findByTitle(reference) ?? []))],
    }))
    .filter(({ items }) => items.length > 0);
  return {
    phrasings: linkedTopics.map(({ phrasings }) => phrasings),
    indptr: buildIndptr(linkedTopics.map(({ items }) => items.length)),
    indices: Uint32Array.from(linkedTopics.flatMap(({ items }) => items)),
  };
}
