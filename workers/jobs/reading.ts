import { READING_JOBS } from '../../src/jobs/reading-jobs.ts';
import { exposeJobGroup } from '../../src/rpc/expose-job.ts';

exposeJobGroup(READING_JOBS);
