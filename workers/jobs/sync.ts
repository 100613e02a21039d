import { SYNC_JOBS } from '../../src/jobs/sync.ts';
import { exposeJobGroup } from '../../src/rpc/expose-job.ts';

exposeJobGroup(SYNC_JOBS);
