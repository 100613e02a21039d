import { onTestFinished } from 'vitest';
import { runStep } from '../../scripts/steps.js';
import { createPool, loadKernels } from '../../src/cli/kernels.ts';

runStep('kernels');

export const loadTestKernels = loadKernels;

/** If `threadCount` is greater than 1, call this inside a test: the pool is closed when that test finishes. */
export async function createTestPool(threadCount = 1) {
  const pool = await createPool(threadCount);
  if (threadCount > 1) onTestFinished(() => pool.close());
  return pool;
}
