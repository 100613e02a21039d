import { TRAINING_JOBS } from '../../src/jobs/training-jobs.ts';
import { exposeJobGroup } from '../../src/rpc/expose-job.ts';

exposeJobGroup(TRAINING_JOBS);
