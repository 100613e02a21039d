/** The sentence encoder's repository on the Hugging Face hub. Vectors from different models are not comparable. */
export const ENCODER_REPOSITORY = 'Xenova/all-MiniLM-L6-v2';
export const VECTOR_WIDTH = 384;

export interface PinnedFile {
  /** Relative to the model's repository. */
  path: string;
  bytes: number;
  sha256: string;
}

export const MODEL_FILES = {
  weights: {
    path: 'onnx/model_quantized.onnx',
    bytes: 22_972_370,
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
  tokenizer: {
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
} satisfies Record<string, PinnedFile>;

/** The model's files, and the WebAssembly binary of ONNX Runtime. */
export type EncoderFiles = Record<keyof typeof MODEL_FILES | 'runtime', Uint8Array>;

/** Returns the unit vector of `text`, with `VECTOR_WIDTH` values. */
export type EncodeText = (text: string) => Promise<Float32Array>;

export const MODEL_BYTES = MODEL_FILES.weights.bytes + MODEL_FILES.tokenizer.bytes;

/** The directory of a site that holds `MODEL_FILES`, relative to the app's base URL. */
export const HOSTED_MODEL_DIRECTORY = 'encoder/';

/** Vectors keyed by the hash of their text, so that they are valid in any catalog. Row r is its `codes` times `scales[r]`. */
export interface TextVectors {
  hashes: BigUint64Array;
  codes: Int8Array;
  scales: Float32Array;
}

/** How many of a catalog's items have a text to embed, and how many of those have a vector. */
export interface VectorCoverage {
  describedCount: number;
  embeddedCount: number;
}
