import { fileURLToPath } from 'node:url';
import { downloadModelFiles } from '../../src/cli/encoder/model-files.ts';

/** Returns a directory with the real model, which the first call in a checkout downloads from the hub. */
export async function getModelDirectory(): Promise<string> {
  const directory = fileURLToPath(new URL('../../.cache/encoder', import.meta.url));
  await downloadModelFiles(directory);
  return directory;
}
