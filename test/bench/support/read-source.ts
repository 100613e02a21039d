import { collectInputFiles } from '../../../src/cli/input-files.ts';
import { readSources } from '../../../src/formats/sources/read-sources.ts';

export async function readSource(paths: string[]) {
  return readSources(await collectInputFiles(paths));
}
