import type { Entry } from '../../../domain/profile.ts';
import type { RecommendationQuery, RecommendedItem } from '../../../domain/recommendation.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { recommendationClient } from '../../services/recommendations.ts';

/**
 * Fetches the list that the library will have once its pending entries are committed. It caches the last response, so
 * that a list which was prefetched on hover is rendered in the task of the click.
 */
export class BriefListFetcher {
  #lastRequest?: { key: string; response: Promise<RecommendedItem[]> };
  #queuedEntries?: Entry[];

  /** `previewEntries` are treated as pending too. */
  fetchList(query: RecommendationQuery, previewEntries: Entry[] = []): Promise<RecommendedItem[]> {
    this.#queuedEntries = undefined;
    const entries = [...library.pendingEntries, ...previewEntries];
    // A preview and the edit that follows it differ only in `editedAt`.
    const key = JSON.stringify([engine.revision, query, entries.map((entry) => ({ ...entry, editedAt: 0 }))]);
    if (key !== this.#lastRequest?.key)
      this.#lastRequest = { key, response: recommendationClient.recommendBriefly(query, entries) };
    return this.#lastRequest.response;
  }

  /** Waits for the request in flight, and is cancelled by any later call, so that a moving pointer builds no queue. */
  async prefetchList(query: RecommendationQuery, previewEntries: Entry[]): Promise<void> {
    this.#queuedEntries = previewEntries;
    await Promise.allSettled([this.#lastRequest?.response]);
    // `fetchList` reports an error if the edit is made.
    if (this.#queuedEntries === previewEntries) await Promise.allSettled([this.fetchList(query, previewEntries)]);
  }
}
