import type { ImportJob, ParsedExport, PromptRequest } from '../domain/import.ts';
import type { JsonBlob } from '../util/transfer.ts';
import { runReadingJob } from './reading-worker.ts';
import type { JobOptions } from './run-job.ts';

export function readExportsInWorker(
  job: ImportJob,
  options: JobOptions,
): Promise<JsonBlob<ParsedExport> | PromptRequest> {
  return runReadingJob('readExports', job, options);
}
