import url from '../../workers/jobs/csv.ts?worker&url';
import type { CsvJob } from '../domain/import.ts';
import type { writeCsv } from '../formats/lists/list-csv.ts';
import { runJob } from './run-job.ts';

export function writeCsvFiles(job: CsvJob): Promise<Blob[]> {
  return runJob<typeof writeCsv>(url, job);
}
