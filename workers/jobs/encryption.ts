import { ENCRYPTION_JOBS } from '../../src/jobs/encryption-jobs.ts';
import { exposeJobGroup } from '../../src/rpc/expose-job.ts';

exposeJobGroup(ENCRYPTION_JOBS);
