import { fileURLToPath } from 'node:url';

// These relative paths resolve from both src/cli and the bundle in dist/cli.
const RELATIVE_RUNTIME_PATH = '../../dist/cli/onnx-runtime.wasm';
const RELATIVE_STARTER_VECTORS_PATH = '../../data/vectors/starter.vectors';

export const RUNTIME_PATH = fileURLToPath(new URL(RELATIVE_RUNTIME_PATH, import.meta.url));
export const STARTER_VECTORS_PATH = fileURLToPath(new URL(RELATIVE_STARTER_VECTORS_PATH, import.meta.url));

/** Returns the path of the file beside a catalog that holds the vectors that the starter's file lacks. */
export function getVectorFilePath(catalogPath: string): string {
  return `${catalogPath}.vectors`;
}
