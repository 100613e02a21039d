import fmaShared from '../../dist/kernels/fma-shared.wasm?url';
import fma from '../../dist/kernels/fma.wasm?url';
import plainShared from '../../dist/kernels/plain-shared.wasm?url';
import plain from '../../dist/kernels/plain.wasm?url';
import type { PoolModules } from '../jobs/browser-kernel-pool.ts';

async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Part of the app could not be loaded (${response.status}). Reload the page.`);
  return response.arrayBuffer();
}

/** The FMA variant fails validation in a browser without relaxed SIMD. */
async function compileSupportedVariant(fmaUrl: string, fallbackUrl: string): Promise<WebAssembly.Module> {
  const fmaBytes = await fetchBytes(fmaUrl);
  return WebAssembly.compile(WebAssembly.validate(fmaBytes) ? fmaBytes : await fetchBytes(fallbackUrl));
}

/** Some browsers report cross-origin isolation but cannot clone a `SharedArrayBuffer`, so the clone is attempted. */
function createSharedFlag(): Int32Array | undefined {
  try {
    return structuredClone(new Int32Array(new SharedArrayBuffer(4)));
  } catch {
    return undefined;
  }
}

/** Blob workers cannot fetch files, so the main thread compiles the module and posts it for `new Kernels(module)`. */
export function compileKernels(): Promise<WebAssembly.Module> {
  return compileSupportedVariant(fma, plain);
}

/**
 * Compiles the modules for one job. Aborting `signal` stops its pool workers immediately, which terminating their
 * parent would not.
 */
export async function compilePoolModules(signal?: AbortSignal): Promise<PoolModules> {
  const singleThreaded = await compileKernels();
  const cancelled = createSharedFlag();
  if (!cancelled) return { singleThreaded };
  signal?.addEventListener('abort', () => Atomics.store(cancelled, 0, 1), { once: true });
  return { singleThreaded, shared: { module: await compileSupportedVariant(fmaShared, plainShared), cancelled } };
}
