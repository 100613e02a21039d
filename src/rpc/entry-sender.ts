import type { Entry, EntryMatch } from '../domain/profile.ts';
import { splitIntoChunks } from '../util/transfer.ts';
import type { EngineClient } from './engine-client.ts';

/**
 * Sends entries to the engine in order. A long list is sent in batches, because structured cloning blocks the main
 * thread.
 */
export class EntrySender {
  /**
   * Settles when all queued entries have been sent. Undefined if the queue is empty, so that a query can be sent
   * immediately.
   */
  backlog: Promise<unknown> | undefined;
  readonly #client: EngineClient;

  constructor(client: EngineClient) {
    this.#client = client;
  }

  send(entries: readonly Entry[], reset: boolean): Promise<EntryMatch[]> {
    const [firstBatch = [], ...remainingBatches] = splitIntoChunks(entries);
    if (!this.backlog && remainingBatches.length === 0)
      return this.#client.call((engine) => engine.updateEntries(firstBatch, reset));
    const sendPromise = this.#sendAfter(this.backlog, [firstBatch, ...remainingBatches], reset);
    const backlog = (this.backlog = Promise.allSettled([sendPromise]).then(() => {
      if (this.backlog === backlog) this.backlog = undefined;
    }));
    return sendPromise.then(async (responses) => (await Promise.all(responses)).flat());
  }

  /** Resolves once the last batch is sent. The worker has the next batch queued while it matches one. */
  async #sendAfter(
    previousSend: Promise<unknown> | undefined,
    batches: Entry[][],
    reset: boolean,
  ): Promise<Promise<EntryMatch[]>[]> {
    await previousSend;
    const responses: Promise<EntryMatch[]>[] = [];
    for (const [index, batch] of batches.entries()) {
      await responses.at(-2);
      const response = this.#client.call((engine) => engine.updateEntries(batch, reset && index === 0));
      // `send` reports the first rejection.
      response.catch(() => undefined);
      responses.push(response);
    }
    return responses;
  }
}
