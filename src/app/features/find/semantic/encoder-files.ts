import { ENCODER_FILE_URLS, type EncoderFileName } from '../../../../rpc/encoder-client.ts';
import { fetchBlob } from '../../../../rpc/fetch-blob.ts';
import { readEncoderFile, writeEncoderFile, type StoredFile } from '../../../../storage/encoder-database.ts';

export interface LoadedEncoderFiles {
  files: Record<EncoderFileName, Blob>;
  /** Stores the files that were fetched. Call it once they have proved usable. */
  storeFetchedFiles(): Promise<void>;
}

/** Reads each file from this device, or fetches it from this site if it is missing or an update has changed it. */
export async function loadEncoderFiles(
  onChunk: (bytes: number) => void,
  signal: AbortSignal,
): Promise<LoadedEncoderFiles> {
  const fetchedFiles = new Map<string, StoredFile>();
  const loadFile = async ([name, url]: [string, string]): Promise<[string, Blob]> => {
    const stored = await readEncoderFile(name);
    if (stored?.url === url) return [name, stored.content];
    try {
      const content = await fetchBlob(url, onChunk, signal);
      fetchedFiles.set(name, { url, content });
      return [name, content];
    } catch (cause) {
      // Older vectors remain valid for every description that is unchanged.
      if (stored && name === ('starterVectors' satisfies EncoderFileName)) return [name, stored.content];
      throw new Error('The model could not be downloaded. Check the connection and try again.', { cause });
    }
  };
  const entries = await Promise.all(Object.entries(ENCODER_FILE_URLS).map(loadFile));
  return {
    files: Object.fromEntries(entries) as LoadedEncoderFiles['files'],
    async storeFetchedFiles() {
      for (const [name, file] of fetchedFiles) await writeEncoderFile(name, file);
    },
  };
}
