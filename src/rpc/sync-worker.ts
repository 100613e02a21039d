import url from '../../workers/jobs/sync.ts?worker&url';
import type { SYNC_JOBS } from '../jobs/sync.ts';
import { createJobGroupRunner } from './job-group.ts';

export const runSyncJob = createJobGroupRunner<typeof SYNC_JOBS>(url);
