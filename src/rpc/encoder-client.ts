import { proxy } from 'comlink';
import runtimeUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import starterVectorsUrl from '../../data/vectors/starter.vectors?url';
import scriptUrl from '../../workers/encoder.ts?worker&url';
import { HOSTED_MODEL_DIRECTORY, MODEL_FILES, type EncodeText } from '../domain/encoder.ts';
import type { EncoderApi } from '../encoder/encoder-api.ts';
import { WorkerClient } from './worker-client.ts';

/** The files that search by meaning needs. Each URL changes with its file's content. */
export const ENCODER_FILE_URLS = {
  runtime: runtimeUrl,
  weights: `${HOSTED_MODEL_DIRECTORY}${MODEL_FILES.weights.path}?${MODEL_FILES.weights.sha256}`,
  tokenizer: `${HOSTED_MODEL_DIRECTORY}${MODEL_FILES.tokenizer.path}?${MODEL_FILES.tokenizer.sha256}`,
  starterVectors: starterVectorsUrl,
};

export type EncoderFileName = keyof typeof ENCODER_FILE_URLS;

export interface EncoderClient {
  /** Waits for the model to load. It can be passed to another worker. */
  encodeText: EncodeText;
  whenLoaded: Promise<void>;
}

/** Starts an encoder worker, which runs until `signal` is aborted. */
export async function startEncoder(
  files: Record<EncoderFileName, Blob>,
  signal: AbortSignal,
  onCrash: (crash: Error) => void,
): Promise<EncoderClient> {
  const client = await WorkerClient.start<EncoderApi>(scriptUrl, onCrash);
  signal.addEventListener('abort', () => client.terminate());
  if (signal.aborted) client.terminate();
  const whenLoaded = client.call((encoder) => encoder.load(files));
  const encodeText: EncodeText = (text) => whenLoaded.then(() => client.call((encoder) => encoder.encodeText(text)));
  return { encodeText: proxy(encodeText), whenLoaded };
}
