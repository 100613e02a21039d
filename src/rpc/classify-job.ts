import type { FileKind } from '../domain/file-kind.ts';
import { runReadingJob } from './reading-worker.ts';

export function classifyFilesInWorker(files: File[]): Promise<FileKind> {
  return runReadingJob('classifyFiles', files);
}
