import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { VECTOR_WIDTH, type EncoderFiles, type EncodeText } from '../domain/encoder.ts';

/** The sequence length that the model was trained on. Longer texts are truncated. */
const MAX_TOKEN_COUNT = 128;
/** Bounds the tokenizer's work on a text that will be truncated anyway. */
const MAX_TEXT_LENGTH = 2000;

/** Returns the normalized mean of the token vectors in `hiddenStates`. */
function poolTokens(hiddenStates: Float32Array): Float32Array {
  const sums = new Float32Array(VECTOR_WIDTH);
  for (let index = 0; index < hiddenStates.length; index++) sums[index % VECTOR_WIDTH] += hiddenStates[index];
  const norm = Math.hypot(...sums);
  return sums.map((sum) => sum / norm);
}

/**
 * Loads the model on the calling thread. Texts are never batched: the model quantizes its activations per input tensor,
 * so a vector would depend on the other texts of its batch.
 */
export async function createSentenceEncoder({ runtime, weights, tokenizer }: EncoderFiles): Promise<EncodeText> {
  env.wasm.wasmBinary = runtime;
  env.wasm.numThreads = 1;
  const wordPieces = new Tokenizer(JSON.parse(new TextDecoder().decode(tokenizer)), {});
  const session = await InferenceSession.create(weights);
  return async (text) => {
    const { ids } = wordPieces.encode(text.slice(0, MAX_TEXT_LENGTH));
    // The last token is the separator, which truncation retains.
    const tokenIds = BigInt64Array.from(ids.toSpliced(MAX_TOKEN_COUNT - 1, ids.length - MAX_TOKEN_COUNT), BigInt);
    const toTensor = (values: BigInt64Array): Tensor => new Tensor('int64', values, [1, values.length]);
    const output = await session.run({
      input_ids: toTensor(tokenIds),
      attention_mask: toTensor(tokenIds.map(() => 1n)),
      token_type_ids: toTensor(tokenIds.map(() => 0n)),
    });
    return poolTokens(output.last_hidden_state.data as Float32Array);
  };
}
