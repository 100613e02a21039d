import url from '../../workers/jobs/reading.ts?worker&url';
import type { READING_JOBS } from '../jobs/reading-jobs.ts';
import { createJobGroupRunner } from './job-group.ts';

export const runReadingJob = createJobGroupRunner<typeof READING_JOBS>(url);
