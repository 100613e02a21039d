import { readFile } from 'node:fs/promises';
import type { EncodeText } from '../../domain/encoder.ts';
import { loadModelFiles, type ModelFlags } from './model-files.ts';
import { RUNTIME_PATH } from '../encoder-paths.ts';

/** Downloads the model if it is missing. */
export async function loadEncoder(flags: ModelFlags): Promise<EncodeText> {
  const [modelFiles, runtime, { createSentenceEncoder }] = await Promise.all([
    loadModelFiles(flags),
    readFile(RUNTIME_PATH),
    import('../../encoder/sentence-encoder.ts'),
  ]);
  return createSentenceEncoder({ ...modelFiles, runtime });
}
