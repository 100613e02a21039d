import { untrack } from 'svelte';
import type { VectorCoverage } from '../../../../domain/encoder.ts';
import { startEncoder } from '../../../../rpc/encoder-client.ts';
import { fetchCatalogListing } from '../../../../rpc/hosted-catalogs.ts';
import { deleteEncoderDatabase, hasEncoderFiles } from '../../../../storage/encoder-database.ts';
import { getErrorMessage } from '../../../../util/errors.ts';
import { engine } from '../../../services/engine.svelte.ts';
import { loadHostedVectors, loadStoredVectors, storeVectorUpdate } from './catalog-vectors.ts';
import { loadEncoderFiles } from './encoder-files.ts';

/** The number of texts between two updates of the progress and the stored vectors: about two seconds of work. */
const BATCH_SIZE = 64;

const { semantic: semanticClient } = engine.queries;

export type SemanticSearchStatus =
  /** Also the final status for a catalog without descriptions. */
  | { name: 'checking' }
  /** `downloadBytes` is undefined if the site does not offer the model. */
  | { name: 'keywords'; downloadBytes?: number; errorMessage?: string }
  | { name: 'downloading'; fraction: number }
  | ({ name: 'ready' } & VectorCoverage);

/** Connects the encoder and the vectors to the engine, again whenever a catalog opens. */
export class SemanticSearchState {
  status = $state.raw<SemanticSearchStatus>({ name: 'checking' });
  /** Texts without a vector are embedded only while this is true. */
  isEmbeddingAllowed = $state(false);
  #controller = new AbortController();
  #catalogId = '';
  #isEmbedding = $state(false);

  constructor() {
    $effect(() => {
      if (engine.info) untrack(() => this.#runTask((signal) => this.#open(signal)));
    });
    $effect(() => {
      const { status } = this;
      const isIncomplete = status.name === 'ready' && status.embeddedCount < status.describedCount;
      if (isIncomplete && this.isEmbeddingAllowed && !this.#isEmbedding) untrack(() => void this.#embedBatch());
    });
  }

  /** Downloads the model, with the consent that the caller has obtained. */
  enable(): void {
    const { status } = this;
    if (status.name === 'keywords') this.#runTask((signal) => this.#load(signal, status.downloadBytes));
  }

  /** Stops a download or the encoder, and deletes the model and the vectors from this device. */
  disable(): void {
    this.#runTask(async (signal) => {
      await deleteEncoderDatabase();
      await this.#useKeywords(signal);
    });
  }

  /** Aborts the previous task, which stops its encoder. */
  #runTask(task: (signal: AbortSignal) => Promise<void>): void {
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    this.status = { name: 'checking' };
    task(signal).catch((error: unknown) => this.#fail(error, signal));
  }

  #fail(error: unknown, failedSignal: AbortSignal): void {
    if (failedSignal.aborted) return;
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    // This rejects only if the engine has failed, which the shell reports.
    this.#useKeywords(signal, getErrorMessage(error)).catch(() => undefined);
  }

  async #open(signal: AbortSignal): Promise<void> {
    this.#catalogId = engine.catalogs.active?.id ?? '';
    if (!(await semanticClient.hasDescriptions())) return;
    await ((await hasEncoderFiles()) ? this.#load(signal) : this.#useKeywords(signal));
  }

  async #useKeywords(signal: AbortSignal, errorMessage?: string): Promise<void> {
    signal.throwIfAborted();
    await semanticClient.setEncoder(undefined);
    engine.revision++;
    const listing = await fetchCatalogListing();
    const vectorBytes = listing?.catalogs.find(({ id }) => id === this.#catalogId)?.vectors?.bytes ?? 0;
    const downloadBytes = listing?.encoderBytes && listing.encoderBytes + vectorBytes;
    this.#setStatus({ name: 'keywords', downloadBytes, errorMessage }, signal);
  }

  async #load(signal: AbortSignal, downloadBytes?: number): Promise<void> {
    const catalogId = this.#catalogId;
    let receivedBytes = 0;
    const reportChunk = (bytes: number): void => {
      receivedBytes += bytes;
      if (downloadBytes) this.#setStatus({ name: 'downloading', fraction: receivedBytes / downloadBytes }, signal);
    };
    reportChunk(0);
    const { files, storeFetchedFiles } = await loadEncoderFiles(reportChunk, signal);
    const { encodeText, whenLoaded } = await startEncoder(files, signal, (crash) => this.#fail(crash, signal));
    // The engine gets the encoder before the model has loaded, so that an early request waits for it.
    const [storedCoverage] = await Promise.all([
      loadStoredVectors(catalogId, files.starterVectors, signal),
      semanticClient.setEncoder(encodeText),
      whenLoaded,
    ]);
    signal.throwIfAborted();
    await storeFetchedFiles();
    const isComplete = storedCoverage.embeddedCount === storedCoverage.describedCount;
    const hostedCoverage = isComplete ? undefined : await loadHostedVectors(catalogId, signal);
    this.#setStatus({ name: 'ready', ...(hostedCoverage ?? storedCoverage) }, signal);
    engine.revision++;
  }

  async #embedBatch(): Promise<void> {
    const { signal } = this.#controller;
    this.#isEmbedding = true;
    try {
      const coverage = await storeVectorUpdate(this.#catalogId, await semanticClient.embedItems(BATCH_SIZE), signal);
      this.#setStatus({ name: 'ready', ...coverage }, signal);
      // Refreshing after every batch would reorder results under the pointer.
      if (coverage.embeddedCount === coverage.describedCount) engine.revision++;
    } catch (error) {
      this.#fail(error, signal);
    }
    this.#isEmbedding = false;
  }

  #setStatus(status: SemanticSearchStatus, signal: AbortSignal): void {
    if (!signal.aborted) this.status = status;
  }
}
