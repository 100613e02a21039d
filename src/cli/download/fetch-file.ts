import { open, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { iterateChunks } from '../../formats/files/input-file.ts';
import { getErrorMessage } from '../../util/errors.ts';

/** The largest of the public files is under 1 GB. */
const MAX_BYTES = 4e9;
const IDLE_TIMEOUT_MS = 60_000;

export type DownloadProgressCallback = (bytes: number, total: number | undefined) => void;

/** A failure that a retry would repeat. */
export class NonRetryableError extends Error {}

export function getFileSize(path: string): Promise<number> {
  return stat(path).then(
    ({ size }) => size,
    () => 0,
  );
}

/** Node's fetch reports only "fetch failed"; the reason is in `error.cause`. */
export function getFailureReason(error: unknown): string {
  return (error instanceof Error && getErrorMessage(error.cause ?? '')) || getErrorMessage(error);
}

const getVersionPath = (partialPath: string): string => `${partialPath}.version`;

export async function removePartialDownload(partialPath: string): Promise<void> {
  await Promise.all([partialPath, getVersionPath(partialPath)].map((path) => rm(path, { force: true })));
}

/** The byte offset at which the response body starts, and the total size of the file. */
function parseContentRange({ status, headers }: Response): { startOffset: number; totalBytes?: number } {
  const range = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers.get('content-range') ?? '');
  if (status === 206) return { startOffset: Number(range?.[1]), totalBytes: Number(range?.[2]) };
  return {
    startOffset: 0,
    totalBytes: headers.has('content-encoding') ? undefined : Number(headers.get('content-length')) || undefined,
  };
}

/**
 * Makes one attempt to complete `partialPath`. It resumes only if the server confirms through If-Range that the version
 * is unchanged, since IMDb's files change daily.
 */
export async function fetchRemainingBytes(
  url: string,
  partialPath: string,
  onBytes: DownloadProgressCallback,
): Promise<void> {
  const storedVersion = await readFile(getVersionPath(partialPath), 'utf8').catch(() => '');
  const downloadedBytes = storedVersion ? await getFileSize(partialPath) : 0;
  const abortController = new AbortController();
  const timer = setTimeout(() => abortController.abort(new Error('the server stopped answering')), IDLE_TIMEOUT_MS);
  try {
    const rangeHeaders: Record<string, string> =
      downloadedBytes > 0 ? { range: `bytes=${downloadedBytes}-`, 'if-range': storedVersion } : {};
    const response = await fetch(url, {
      headers: { 'accept-encoding': 'identity', ...rangeHeaders },
      signal: abortController.signal,
    });
    const { status, headers, body } = response;
    const { startOffset, totalBytes } = parseContentRange(response);
    // A weak ETag does not guarantee identical bytes.
    const responseVersion = headers.get('etag')?.replace(/^W\/.*/, '') || headers.get('last-modified') || '';
    if (
      status === 416 ||
      (status === 206 && (startOffset !== downloadedBytes || (responseVersion && responseVersion !== storedVersion)))
    ) {
      await removePartialDownload(partialPath);
      throw new Error('the server could not carry on from where it stopped');
    }
    if (!response.ok || !body)
      throw new (status < 500 && status !== 429 ? NonRetryableError : Error)(`the server answered ${status}`);

    const file = await open(partialPath, startOffset > 0 ? 'a' : 'w');
    try {
      if (startOffset === 0) await writeFile(getVersionPath(partialPath), responseVersion);
      let bytes = startOffset;
      for await (const chunk of iterateChunks(body)) {
        bytes += chunk.length;
        if (Math.max(bytes, totalBytes ?? 0) > MAX_BYTES)
          throw new NonRetryableError(`it is over the limit of ${MAX_BYTES / 1e9} GB`);
        await file.appendFile(chunk);
        timer.refresh();
        onBytes(bytes, totalBytes);
      }
      if (totalBytes && bytes < totalBytes) throw new Error('the connection closed early');
    } finally {
      await file.close();
    }
  } finally {
    clearTimeout(timer);
    abortController.abort();
  }
}
