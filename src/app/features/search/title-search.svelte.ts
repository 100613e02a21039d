import type { TitleSearchResult } from '../../../engine/queries/title-search.ts';
import { LiveQuery } from '../../services/live-query.svelte.ts';
import { titleSearchClient } from '../../services/recommendations.ts';

const MAX_RESULT_COUNT = 20;
/**
 * The index is built in short steps, so that a keystroke waits for one at most. Results refresh after this many steps.
 */
const INDEX_STEPS_PER_BATCH = 9;

/** A live query for the typed text. `getText` returns undefined until the user starts to search. */
export function createTitleSearchQuery(
  getText: () => string | undefined,
): LiveQuery<TitleSearchResult & { text: string }> {
  let batchCount = $state(0);
  let isIndexing = false;

  async function indexNextBatch(): Promise<void> {
    isIndexing = true;
    // An error here also fails the next search, which reports it.
    for (let step = 0; step < INDEX_STEPS_PER_BATCH; step++)
      if (await titleSearchClient.indexNextBatch().catch(() => true)) break;
    isIndexing = false;
    batchCount++;
  }

  return new LiveQuery(() => {
    const queryText = getText();
    void batchCount;
    if (queryText === undefined) return undefined;
    return titleSearchClient.search(queryText, MAX_RESULT_COUNT).then((response) => {
      if (!response.isComplete && !isIndexing) void indexNextBatch();
      return { ...response, text: queryText };
    });
  });
}
