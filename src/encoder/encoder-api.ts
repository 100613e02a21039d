import type { EncoderFiles, EncodeText } from '../domain/encoder.ts';
import { createSentenceEncoder } from './sentence-encoder.ts';

/** The encoder worker's API. Call `load` before `encodeText`. */
export class EncoderApi {
  encodeText!: EncodeText;

  async load({ runtime, weights, tokenizer }: Record<keyof EncoderFiles, Blob>): Promise<void> {
    const readBytes = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
    this.encodeText = await createSentenceEncoder({
      runtime: await readBytes(runtime),
      weights: await readBytes(weights),
      tokenizer: await readBytes(tokenizer),
    });
  }
}
