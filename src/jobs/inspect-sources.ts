import type { TableInspection } from '../domain/sources.ts';
import { inspectSources } from '../formats/sources/read-sources.ts';
import { toReadableInputFiles, type SelectedSources } from './selected-files.ts';

export async function runInspectionJob({ files, settings }: SelectedSources): Promise<TableInspection | undefined> {
  return inspectSources(await toReadableInputFiles(files), settings);
}
