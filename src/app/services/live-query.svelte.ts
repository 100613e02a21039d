import { untrack } from 'svelte';
import { getErrorMessage } from '../../util/errors.ts';
import { engine } from './engine.svelte.ts';

/**
 * A reactive engine query. It reruns when the state that `runQuery` reads, the entries or the catalog change. At most
 * one request is in flight and reruns are coalesced, so dragging a slider builds no queue. Construct it during
 * component initialization or inside `$effect.root`. `runQuery` returns undefined to skip the request.
 */
export class LiveQuery<Result> {
  /** The last result, retained while the next request is pending. */
  value = $state.raw<Result>();
  error = $state<string>();
  pending = $state(true);

  #rerunCount = $state(0);
  #isInFlight = false;
  #isStale = false;

  constructor(runQuery: () => Promise<Result> | undefined) {
    $effect(() => {
      void [this.#rerunCount, engine.revision];
      if (this.#isInFlight) {
        this.#isStale = true;
        return;
      }
      const response = runQuery();
      untrack(() => void this.#handleResponse(response));
    });
  }

  async #handleResponse(response: Promise<Result> | undefined): Promise<void> {
    this.pending = this.#isInFlight = response !== undefined;
    try {
      this.value = response && (await response);
      this.error = undefined;
    } catch (error) {
      if (!this.#isStale) this.error = getErrorMessage(error);
    }
    this.#isInFlight = false;
    this.pending = this.#isStale;
    if (this.#isStale) this.#rerunCount++;
    this.#isStale = false;
  }
}
