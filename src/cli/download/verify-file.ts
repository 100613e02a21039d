import { createHash } from 'node:crypto';
import { expandFiles } from '../../formats/files/expand-files.ts';
import { iterateChunks } from '../../formats/files/input-file.ts';
import { SOURCE_LIMITS } from '../../formats/sources/limits.ts';
import { InputError } from '../../util/errors.ts';
import { collectInputFiles } from '../input-files.ts';

/** Returns undefined on status 404, since a mirror may not have the checksum file. */
export async function fetchPublishedMd5(url: string): Promise<string | undefined> {
  const response = await fetch(`${url}.md5`, { signal: AbortSignal.timeout(60_000) });
  if (response.status === 404) return undefined;
  const md5 = response.ok ? /\b[\da-f]{32}\b/i.exec(await response.text())?.[0] : undefined;
  if (!md5) throw new Error(`the server gave no checksum (status ${response.status})`);
  return md5.toLowerCase();
}

/** Verifies the file against `md5` or, if that is undefined, against the CRCs embedded in zip and gzip files. */
export async function verifyDownload(path: string, name: string, md5: string | undefined): Promise<boolean> {
  const [file] = await collectInputFiles([path]);
  if (md5) {
    const hash = createHash('md5');
    for await (const chunk of iterateChunks(file.stream())) hash.update(chunk);
    return hash.digest('hex') === md5;
  }
  try {
    for (const archiveEntry of await expandFiles([{ ...file, path: name }], SOURCE_LIMITS)) {
      await archiveEntry.stream().pipeTo(new WritableStream());
    }
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
