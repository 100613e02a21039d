import type { Component, Snippet } from 'svelte';
import type { ItemCard, ItemMetadata } from '../../domain/items.ts';
import type { Entry } from '../../domain/profile.ts';
import type { RecommendationQuery, Recommendations, RecommendedItem } from '../../domain/recommendation.ts';

/** `card` is undefined for an item that is not in the catalog, and `entry` for one that is not in the library. */
interface ItemProps {
  work: ItemMetadata;
  card?: ItemCard;
  entry?: Entry;
}

/** Content that a feature shows on For you instead of the default list. */
export interface ListOverride {
  /** The sentence under the title. */
  subtitle?: string;
  /**
   * An alternative source of recommendations, rendered like the default. It reruns when any state that it reads
   * changes.
   */
  fetchList?: (query: RecommendationQuery) => Promise<Recommendations>;
  /** Shown when the list is empty. */
  emptyMessage?: string;
  /** Rendered under each item instead of its prediction, its reason and "Why?". */
  caption?: Snippet<[RecommendedItem]>;
  /** Replaces the whole list area, for content that is not a list of recommendations. */
  view?: Snippet<[RecommendationQuery]>;
}

/** The slots that a feature can extend in `app/extensions.ts`, and their props. */
export interface SlotProps {
  /** Above every screen: notices. */
  shell: Record<never, never>;
  /** One small `quiet` button in the row above the list. Any other content goes on a line under the row. */
  'for-you-control': {
    /** Undefined restores the default list. If two features set an override, the later one applies. */
    setListOverride: (override: ListOverride | undefined) => void;
  };
  /** `isDefaultList` is false while an override is active. */
  'for-you-footer': { list: Recommendations; isDefaultList: boolean };
  'item-action': ItemProps;
  'item-panel': ItemProps;
  /** Beside the library's title, with the entries that are listed. */
  'library-action': { entries: readonly Entry[] };
  settings: Record<never, never>;
}

export type SlotExtension<Name extends keyof SlotProps> = Component<SlotProps[Name]>;

/** An extension that uses none of its slot's props declares none. */
export type SlotLoaders = {
  [Name in keyof SlotProps]: (() => Promise<{ default: SlotExtension<Name> | Component<Record<string, never>> }>)[];
};
