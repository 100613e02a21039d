import type { CsvJob } from '../../domain/import.ts';
import { cloneAsJson, formatLocalDate } from '../../profile/entry-edits.ts';
import { writeCsvFiles } from '../../rpc/csv-job.ts';

/** The browser may still be reading the blob while its "save as" dialog is open. */
const OBJECT_URL_TTL_MS = 120_000;

export function downloadFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_TTL_MS);
}

/** Downloads `hushpick-NAME-DATE.csv`, split into parts if necessary. Returns the file count. */
export async function downloadCsv(name: string, job: CsvJob): Promise<number> {
  const files = await writeCsvFiles(cloneAsJson(job));
  const stem = `hushpick-${name}${job.format.startsWith('letterboxd') ? '-for-letterboxd' : ''}-${formatLocalDate(Date.now())}`;
  files.forEach((file, index) =>
    downloadFile(file, files.length > 1 ? `${stem}-part-${index + 1}.csv` : `${stem}.csv`),
  );
  return files.length;
}
