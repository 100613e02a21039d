import { classifyFiles } from '../formats/classify-files.ts';
import { runImportJob } from './import.ts';
import { runInspectionJob } from './inspect-sources.ts';

export const READING_JOBS = { classifyFiles, readExports: runImportJob, inspectSources: runInspectionJob };
