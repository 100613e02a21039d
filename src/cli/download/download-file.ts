import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Download } from '../../domain/sources.ts';
import {
  fetchRemainingBytes,
  getFailureReason,
  getFileSize,
  NonRetryableError,
  removePartialDownload,
  type DownloadProgressCallback,
} from './fetch-file.ts';
import { fetchPublishedMd5, verifyDownload } from './verify-file.ts';

/** Maximum consecutive attempts that download no additional bytes. */
const MAX_CONSECUTIVE_FAILURES = 4;
const MAX_CHECKSUM_FAILURES = 2;

export interface DownloadOptions {
  directory: string;
  /** Base URL that serves the same file names, used instead of the original URLs. */
  mirror?: string;
  onBytes: DownloadProgressCallback;
  onRetry: (reason: string) => void;
  /** Doubles after each consecutive failure. */
  retryDelayMs?: number;
}

/** Returns the path of the file, which is renamed from `.part` only when it is complete and verified. */
export async function downloadFile(
  { name, url: originalUrl, md5: pinnedMd5 }: Download,
  options: DownloadOptions,
): Promise<string> {
  const { directory, mirror, onBytes, onRetry, retryDelayMs = 1000 } = options;
  const url = mirror === undefined ? originalUrl : `${mirror.replace(/\/+$/, '')}/${name}`;
  const path = join(directory, name);
  const partialPath = `${path}.part`;
  if ((await getFileSize(path)) > 0 && (await verifyDownload(path, name, undefined))) return path;

  for (let failureCount = 0, checksumFailureCount = 0, maxDownloadedBytes = await getFileSize(partialPath); ;) {
    try {
      // A mirror may have repacked the archive, so it is held to the checksum that it publishes.
      const md5 = pinnedMd5 && mirror !== undefined ? await fetchPublishedMd5(url) : pinnedMd5;
      await fetchRemainingBytes(url, partialPath, onBytes);
      const isValid = await verifyDownload(partialPath, name, md5);
      if (isValid) await rename(partialPath, path);
      await removePartialDownload(partialPath);
      if (isValid) return path;
      throw new (++checksumFailureCount < MAX_CHECKSUM_FAILURES ? Error : NonRetryableError)(
        'it does not match its checksum',
      );
    } catch (error) {
      const size = await getFileSize(partialPath);
      failureCount = size > maxDownloadedBytes ? 0 : failureCount + 1;
      maxDownloadedBytes = Math.max(maxDownloadedBytes, size);
      if (error instanceof NonRetryableError || failureCount >= MAX_CONSECUTIVE_FAILURES) {
        const resumeHint = size > 0 ? ' Trying again carries on from where it stopped.' : '';
        const alternatives =
          'Name another source with --mirror URL, or get the file yourself and drop it on the Catalogs screen.';
        throw new Error(`Could not download ${url}: ${getFailureReason(error)}.${resumeHint} ${alternatives}`, {
          cause: error,
        });
      }
      onRetry(getFailureReason(error));
      await pause(retryDelayMs * 2 ** (failureCount - 1));
    }
  }
}
